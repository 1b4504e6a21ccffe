import { AgentError } from "../../agents/api/index.ts";
import { instructionLength } from "../../classfile/opcodes.ts";
import { Variant } from "../interpreter/code-writer.ts";
import type { FieldUse } from "../interpreter/probes.ts";
import type { NativeFunction } from "../natives/native.ts";
import { type JavaFrame, javaFramesOf } from "../runtime/frames.ts";
import type { Field } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { AgentState as Owner } from "./agent-state.ts";
import { isAlive } from "./mirrors.ts";

const NOBODY: readonly Owner[] = [];

/** Who asked for something at each place of each key. A list is replaced and never changed, so events can keep it. */
class Claims<Key, Place> {
  private readonly table = new Map<Key, Map<Place, readonly Owner[]>>();

  owners(key: Key, place: Place): readonly Owner[] {
    return this.table.get(key)?.get(place) ?? NOBODY;
  }

  /** False where the owner has it already. */
  add(owner: Owner, key: Key, place: Place): boolean {
    const owners = this.owners(key, place);
    if (!owners.includes(owner)) this.set(key, place, [...owners, owner]);
    return !owners.includes(owner);
  }

  /** Returns how many owners are left. `what` is for the error where this one had no such claim. */
  remove(owner: Owner, key: Key, place: Place, what: string): number {
    const owners = this.owners(key, place);
    if (!owners.includes(owner)) throw new AgentError("NOT_FOUND", `this agent has no ${what}`);
    this.set(
      key,
      place,
      owners.filter((each) => each !== owner),
    );
    return owners.length - 1;
  }

  take(key: Key, place: Place): readonly Owner[] {
    const owners = this.owners(key, place);
    this.set(key, place, NOBODY);
    return owners;
  }

  forget(key: Key): void {
    this.table.delete(key);
  }

  of(owner: Owner): [Key, Place][] {
    return [...this.table].flatMap(([key, places]) =>
      [...places].flatMap(([place, owners]): [Key, Place][] => (owners.includes(owner) ? [[key, place]] : [])),
    );
  }

  private set(key: Key, place: Place, owners: readonly Owner[]): void {
    const places = this.table.get(key) ?? new Map<Place, readonly Owner[]>();
    if (owners.length > 0) places.set(place, owners);
    else places.delete(place);
    if (places.size > 0) this.table.set(key, places);
    else this.table.delete(key);
  }
}

function startsInstruction(method: Method, bci: number): boolean {
  const bytecode = method.code?.bytecode ?? new Uint8Array();
  let at = 0;
  while (at < bci && at < bytecode.length) at += instructionLength(bytecode, at) || 1;
  return at === bci && at < bytecode.length;
}

/** A stack moves when it grows, so a frame is known by its distance from the bottom. */
const offsetOf = (frame: JavaFrame): number => frame.fp - frame.thread.stackStart;

/** The VM has one breakpoint a location, one watch a field, one mark a frame. This keeps who asked for each. */
export class Requests {
  private readonly vm: Vm;
  /** By lineage. */
  private readonly breakpoints = new Claims<number, number>();
  private readonly methodOfLineage = new Map<number, Method>();
  private readonly watches = new Claims<Field, FieldUse>();
  private readonly framePops = new Claims<JavaThread, number>();
  private readonly suspensions = new Claims<JavaThread | "all", 0>();
  private readonly natives = new Claims<string, string>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  setBreakpoint(owner: Owner, method: Method, bci: number): void {
    if (!startsInstruction(method, bci)) {
      throw new AgentError("INVALID_LOCATION", `${method.signature} has no instruction at ${bci}`);
    }
    if (!this.breakpoints.add(owner, method.lineage, bci)) {
      throw new AgentError("DUPLICATE", `${method.signature} has a breakpoint at ${bci}`);
    }
    this.methodOfLineage.set(method.lineage, method);
    this.vm.probes.setBreakpoint(method, bci);
  }

  clearBreakpoint(owner: Owner, method: Method, bci: number): void {
    const left = this.breakpoints.remove(owner, method.lineage, bci, `breakpoint in ${method.name} at ${bci}`);
    if (left === 0) this.vm.probes.clearBreakpoint(method, bci);
  }

  breakpointOwners(method: Method, bci: number): readonly Owner[] {
    return this.breakpoints.owners(method.lineage, bci);
  }

  /** The VM has dropped them, with the method's old code. */
  forgetBreakpoints({ lineage }: Method): void {
    this.breakpoints.forget(lineage);
    this.methodOfLineage.delete(lineage);
  }

  setWatch(owner: Owner, field: Field, use: FieldUse): void {
    if (!this.watches.add(owner, field, use)) throw new AgentError("DUPLICATE", `${field.name} has that watch`);
    this.vm.probes.watchField(field, use, true);
  }

  clearWatch(owner: Owner, field: Field, use: FieldUse): void {
    if (this.watches.remove(owner, field, use, `such watch on ${field.name}`) === 0)
      this.vm.probes.watchField(field, use, false);
  }

  watchOwners(field: Field, use: FieldUse): readonly Owner[] {
    return this.watches.owners(field, use);
  }

  notifyFramePop(owner: Owner, frame: JavaFrame): void {
    // A frame that was marked after its FramePop has left its claims to whichever frame lies there now.
    if (this.vm.code.variantAt(frame.pc) !== Variant.watched) this.takeFramePopOwners(frame);
    this.framePops.add(owner, frame.thread, offsetOf(frame));
    this.vm.probes.watchFrame(frame);
  }

  clearFramePop(owner: Owner, frame: JavaFrame): void {
    if (this.framePops.remove(owner, frame.thread, offsetOf(frame), "mark on that frame") === 0)
      this.vm.probes.unwatchFrame(frame);
  }

  takeFramePopOwners(frame: JavaFrame): readonly Owner[] {
    return this.framePops.take(frame.thread, offsetOf(frame));
  }

  suspend(owner: Owner, target: JavaThread | "all"): void {
    if (!this.suspensions.add(owner, target, 0))
      throw new AgentError("THREAD_SUSPENDED", "this agent has suspended it already");
    if (target === "all") this.vm.pause();
    else this.vm.control.suspend(target);
  }

  resume(owner: Owner, target: JavaThread | "all"): void {
    if (!this.suspensions.owners(target, 0).includes(owner)) {
      throw new AgentError("THREAD_NOT_SUSPENDED", "this agent has not suspended it");
    }
    const left = this.suspensions.remove(owner, target, 0, "suspension");
    if (target === "all") {
      if (left === 0) this.vm.resume();
    } else if (isAlive(this.vm, target)) {
      this.vm.control.resume(target);
    }
  }

  bindNative(owner: Owner, className: string, declaration: string, native: NativeFunction): void {
    if (this.natives.owners(className, declaration).some((each) => each !== owner)) {
      throw new AgentError("DUPLICATE", `another agent has bound ${className}.${declaration}`);
    }
    this.natives.add(owner, className, declaration);
    this.vm.nativeCalls.register(className, declaration, native);
  }

  withdraw(owner: Owner): void {
    for (const [lineage, bci] of this.breakpoints.of(owner))
      this.clearBreakpoint(owner, this.methodOfLineage.get(lineage) as Method, bci);
    for (const [field, use] of this.watches.of(owner)) this.clearWatch(owner, field, use);
    for (const thread of new Set(this.framePops.of(owner).map(([each]) => each))) {
      for (const frame of isAlive(this.vm, thread) ? javaFramesOf(this.vm, thread) : []) {
        if (this.framePops.owners(thread, offsetOf(frame)).includes(owner)) this.clearFramePop(owner, frame);
      }
    }
    for (const [target] of this.suspensions.of(owner)) this.resume(owner, target);
    for (const [className, declaration] of this.natives.of(owner)) {
      this.natives.take(className, declaration);
      this.vm.nativeCalls.register(className, declaration, undefined);
    }
  }
}
