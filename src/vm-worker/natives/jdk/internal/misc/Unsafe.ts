// The accesses, compare-and-set and the fences are intrinsics that cover every case, so they have no native here.

import { Access } from "../../../../../classfile/types.ts";
import { ClassLayout, NULL, ObjectLayout, type Ref } from "../../../../memory/layout.ts";
import { fieldOfReflected } from "../../../../runtime/reflection.ts";
import { langError, nonNull, Throw } from "../../../../runtime/requests.ts";
import { ThreadState } from "../../../../runtime/threads.ts";
import type { Vm } from "../../../../vm.ts";
import { classBytes, defineClass } from "../../../java/lang/ClassLoader.ts";
import { natives, nothingToDo } from "../../../native.ts";

function bytesAt({ memory }: Vm, base: Ref, offset: bigint, count: bigint): Uint8Array {
  const start = base + Number(offset);
  return memory.u8.subarray(start, start + Number(count));
}

function fieldOffset(vm: Vm, _: Ref, reflected: Ref): number {
  return fieldOfReflected(vm, nonNull(reflected)).offset;
}

/** A pinned virtual thread parks with its carrier's permit. */
function park({ thread, objects, scheduler, carriers, clock }: Vm, _: Ref, isAbsolute: boolean, time: bigint): void {
  const holder = carriers.beneath(thread);
  const hadPermit = holder.get("permit") !== 0;
  holder.set("permit", 0);
  if (hadPermit || objects.getBoolean(thread.object, "interrupted")) return;
  const timeoutMs = isAbsolute ? Number(time) - clock.wallMs() : time === 0n ? undefined : Number(time) / 1e6;
  if (timeoutMs === undefined || timeoutMs > 0) scheduler.block(ThreadState.parked, timeoutMs);
}

export const unsafeNatives = natives("jdk/internal/misc/Unsafe", {
  "static registerNatives()V": nothingToDo,
  "arrayBaseOffset0(Ljava/lang/Class;)I": () => ObjectLayout.elements,
  "arrayIndexScale0(Ljava/lang/Class;)I": ({ classes }, _, type) => 1 << classes.ofMirror(type).elementShift,
  "objectFieldOffset0(Ljava/lang/reflect/Field;)J": fieldOffset,
  "staticFieldOffset0(Ljava/lang/reflect/Field;)J": fieldOffset,
  "staticFieldBase0(Ljava/lang/reflect/Field;)Ljava/lang/Object;": (vm, _, field) =>
    fieldOfReflected(vm, field).owner.mirror,
  "objectFieldOffset1(Ljava/lang/Class;Ljava/lang/String;)J": ({ classes, strings }, _, type, nameObject) => {
    const name = strings.read(nameObject);
    const field = classes.shapeOf(classes.ofMirror(type)).fields.find((each) => each.name === name);
    if (field === undefined) throw langError("InternalError");
    return field.offset;
  },
  "shouldBeInitialized0(Ljava/lang/Class;)Z": ({ classes, initialization }, _, type) =>
    !initialization.isInitialized(classes.ofMirror(type)),
  "ensureClassInitialized0(Ljava/lang/Class;)V": ({ classes, initialization }, _, type) =>
    initialization.initialize(classes.ofMirror(type)),
  "allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;": (vm, _, mirror) => {
    const type = vm.classes.ofMirror(nonNull(mirror));
    if (type.accessFlags & Access.ABSTRACT) throw langError("InstantiationException", type.binaryName);
    if (type === vm.classes.core.Class) throw langError("IllegalAccessException", type.binaryName);
    vm.initialization.initialize(type);
    vm.collector.requireRoom(type.instanceBytes);
    if (vm.initialization.isInitialized(type)) vm.memory.u8[mirror + ClassLayout.isInstantiable] = 1;
    return vm.objects.newInstance(type);
  },
  "defineClass0(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;": (
    vm,
    _,
    name,
    array,
    offset,
    length,
    loader,
    domain,
  ) => defineClass(vm, loader, name, classBytes(vm, array, offset, length), domain, NULL),
  "throwException(Ljava/lang/Throwable;)V": (_, __, exception) => {
    throw new Throw(nonNull(exception));
  },
  "park(ZJ)V": park,
  "unpark(Ljava/lang/Object;)V": ({ threads, scheduler, carriers }, _, object) => {
    const thread = object === NULL ? undefined : threads.ofObject(object);
    if (thread === undefined || thread.isVirtual) return;
    const running = carriers.runningOn(thread);
    if (running.state === ThreadState.parked) scheduler.wake(running);
    else thread.set("permit", 1);
  },
  "allocateMemory0(J)J": ({ nativeMemory }, _, bytes) => nativeMemory.allocate(Number(bytes)),
  "reallocateMemory0(JJ)J": ({ nativeMemory }, _, address, bytes) =>
    nativeMemory.reallocate(Number(address), Number(bytes)),
  "freeMemory0(J)V": ({ nativeMemory }, _, address) => nativeMemory.free(Number(address)),
  "setMemory0(Ljava/lang/Object;JJB)V": (vm, _, base, offset, count, value) =>
    bytesAt(vm, base, offset, count).fill(value),
  "copyMemory0(Ljava/lang/Object;JLjava/lang/Object;JJ)V": (
    { memory },
    _,
    fromBase,
    fromOffset,
    toBase,
    toOffset,
    count,
  ) => {
    const from = fromBase + Number(fromOffset);
    memory.u8.copyWithin(toBase + Number(toOffset), from, from + Number(count));
  },
  "copySwapMemory0(Ljava/lang/Object;JLjava/lang/Object;JJJ)V": (
    vm,
    _,
    fromBase,
    fromOffset,
    toBase,
    toOffset,
    count,
    size,
  ) => {
    const last = Number(size) - 1;
    const swapped = bytesAt(vm, fromBase, fromOffset, count).map((_, index, bytes) => bytes[index ^ last]);
    bytesAt(vm, toBase, toOffset, count).set(swapped);
  },
  // The documented answer where the load average is unobtainable.
  "getLoadAverage0([DI)I": () => -1,
});
