// The heap in the format of HotSpot's dumps, "JAVA PROFILE 1.0.2". An object's id is its address.

import { forEachObject } from "../memory/heap-walk.ts";
import { CELLS, NULL, type Ref } from "../memory/layout.ts";
import { forEachRoot } from "../memory/roots.ts";
import { javaFramesOf } from "../runtime/frames.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { type ByteSink, HprofOutput, ID_BYTES } from "./hprof-output.ts";

const Tag = { text: 0x01, loadClass: 0x02, frame: 0x04, trace: 0x05, end: 0x2c } as const;
const Root = { global: 1, local: 2, frame: 3, stickyClass: 5, threadBlock: 6, monitor: 7, thread: 8 } as const;
const Entry = { class: 0x20, instance: 0x21, objectArray: 0x22, primitiveArray: 0x23 } as const;

/** The trace of every object, as nobody knows where it was allocated. A thread's is its serial number plus this. */
const EMPTY_TRACE = 1;
const NATIVE_LINE = -3;
const NO_FRAME = -1;
const MOST_STATICS = 0xffff;

/** `bytes` is 0 for a reference, which grows into an id. */
interface ValueType {
  readonly code: number;
  readonly bytes: number;
}

const REFERENCE: ValueType = { code: 2, bytes: 0 };
const PRIMITIVES: Readonly<Record<string, ValueType | undefined>> = {
  Z: { code: 4, bytes: 1 },
  C: { code: 5, bytes: 2 },
  F: { code: 6, bytes: 4 },
  D: { code: 7, bytes: 8 },
  B: { code: 8, bytes: 1 },
  S: { code: 9, bytes: 2 },
  I: { code: 10, bytes: 4 },
  J: { code: 11, bytes: 8 },
};

interface Slot extends ValueType {
  readonly name: string;
  readonly offset: number;
}

interface ClassPlan {
  readonly serial: number;
  readonly statics: readonly Slot[];
  readonly ownFields: readonly Slot[];
  /** Its own, then its superclass's. */
  readonly fields: readonly Slot[];
  readonly fieldBytes: number;
  readonly element: ValueType | undefined;
}

const valueType = (descriptor: string): ValueType => PRIMITIVES[descriptor] ?? REFERENCE;
const slotOf = ({ descriptor, offset }: Field, name: string): Slot => ({ ...valueType(descriptor), name, offset });
const dumpedBytes = (slots: readonly Slot[]): number => slots.reduce((sum, { bytes }) => sum + (bytes || ID_BYTES), 0);

/** Writes every object that has not been collected. It allocates nothing in the heap. */
export function writeHprof(vm: Vm, sink: ByteSink): void {
  new HprofWriter(vm, sink).write();
}

class HprofWriter {
  private readonly vm: Vm;
  private readonly out: HprofOutput;
  private readonly textIds = new Map<string, number>();
  /** By the class's record. */
  private readonly plans = new Map<number, ClassPlan>();
  private readonly threadSerials = new Map<JavaThread, number>();
  /** By frame pointer. */
  private readonly depths = new Map<number, number>();
  /** The cells that each class holds, as if they were static fields. */
  private readonly constants = new Map<JavaClass, Slot[]>();
  private readonly encoder = new TextEncoder();

  constructor(vm: Vm, sink: ByteSink) {
    this.vm = vm;
    this.out = new HprofOutput(vm.memory, sink);
  }

  write(): void {
    const { vm, out } = this;
    const now = Math.floor(vm.clock.wallMs());
    out.bytes(this.encoder.encode("JAVA PROFILE 1.0.2\0")).u4(ID_BYTES);
    out.u4(Math.floor(now / 2 ** 32)).u4(now);
    out.record(Tag.trace, 12).u4(EMPTY_TRACE).u4(0).u4(0);
    this.findConstants();
    // Readers take `int.class` and its kin for plain instances.
    const types = vm.classes.all.filter((type) => !type.isPrimitive);
    for (const type of types) this.declareClass(type);
    for (const thread of vm.threads.all()) this.writeTrace(thread);
    for (const type of types) this.writeClass(type);
    for (const type of vm.classes.all) if (type.isPrimitive) this.writeObject(type.mirror);
    forEachObject(vm, (object) => this.writeObject(object));
    this.writeRoots();
    out.record(Tag.end, 0).flush();
  }

  /** A text's first use writes a record, so it must not come inside another. */
  private text(text: string): number {
    let id = this.textIds.get(text);
    if (id === undefined) {
      id = this.textIds.size + 1;
      this.textIds.set(text, id);
      const bytes = this.encoder.encode(text);
      this.out.record(Tag.text, ID_BYTES + bytes.length).id(id);
      this.out.bytes(bytes);
    }
    return id;
  }

  private findConstants(): void {
    const { vm, constants } = this;
    forEachRoot(vm, (slot, holder) => {
      if (holder.kind !== "class" || slot >= CELLS.end || vm.memory.word(slot) === NULL) return;
      const slots = constants.get(holder.type) ?? [];
      slots.push({ ...REFERENCE, name: "<constant>", offset: slot - holder.type.mirror });
      constants.set(holder.type, slots);
    });
  }

  private planOf(type: JavaClass): ClassPlan {
    const known = this.plans.get(type.mirror);
    if (known) return known;
    const { classes, memory } = this.vm;
    const { fields, removedFields } = classes.shapeOf(type);
    const declared = (isStatic: boolean): Slot[] => [
      ...fields.filter((field) => field.isStatic === isStatic).map((field) => slotOf(field, field.name)),
      ...removedFields.filter((field) => field.isStatic === isStatic).map((field) => slotOf(field, `<${field.name}>`)),
    ];
    // The format has no place for the fields of a `Class` object, and what they hold would seem to have no root.
    const mirrorFields = classes.core.Class.fields
      .filter(({ isStatic, descriptor }) => !isStatic && valueType(descriptor) === REFERENCE)
      .filter(({ name, offset }) => name !== "classLoader" && memory.word(type.mirror + offset) !== NULL)
      .map((field) => slotOf(field, `<${field.name}>`));
    const ownFields = declared(false).reverse();
    const all = [...ownFields, ...(type.superclass ? this.planOf(type.superclass).fields : [])];
    const plan = {
      serial: this.plans.size + 1,
      statics: [...declared(true), ...mirrorFields, ...(this.constants.get(type) ?? [])].slice(0, MOST_STATICS),
      ownFields,
      fields: all,
      fieldBytes: dumpedBytes(all),
      element: type.component && valueType(type.component.descriptor),
    };
    this.plans.set(type.mirror, plan);
    return plan;
  }

  private declareClass(type: JavaClass): void {
    const { serial, statics, ownFields } = this.planOf(type);
    for (const { name } of [...statics, ...ownFields]) this.text(name);
    const name = this.text(type.name);
    this.out.record(Tag.loadClass, 8 + 2 * ID_BYTES);
    this.out.u4(serial).id(type.mirror).u4(EMPTY_TRACE).id(name);
  }

  private writeTrace(thread: JavaThread): void {
    const { out, depths } = this;
    const serial = this.threadSerials.size + 1;
    this.threadSerials.set(thread, serial);
    const frameIds = Array.from(javaFramesOf(this.vm, thread), ({ method, bci, fp }, depth) => {
      const { name, descriptor, owner } = method;
      const texts = [name, descriptor, owner.sourceFile ?? "Unknown Source"].map((text) => this.text(text));
      depths.set(fp, depth);
      out.record(Tag.frame, 4 * ID_BYTES + 8);
      for (const id of [depths.size, ...texts]) out.id(id);
      out.u4(this.planOf(owner).serial).u4(method.isNative ? NATIVE_LINE : method.lineAt(bci));
      return depths.size;
    });
    out.record(Tag.trace, 12 + frameIds.length * ID_BYTES).u4(EMPTY_TRACE + serial);
    out.u4(serial).u4(frameIds.length);
    for (const id of frameIds) out.id(id);
  }

  private writeClass(type: JavaClass): void {
    const { vm, out } = this;
    const { statics, ownFields, fieldBytes } = this.planOf(type);
    const names = (statics.length + ownFields.length) * (ID_BYTES + 1);
    out.entry(Entry.class, 7 * ID_BYTES + 14 + names + dumpedBytes(statics));
    out.id(type.mirror).u4(EMPTY_TRACE);
    out.id(type.superclass?.mirror ?? NULL);
    for (const name of ["classLoader", "signers", "protectionDomain"])
      out.id(vm.objects.getReference(type.mirror, name));
    // Two reserved ids, the size of an instance's entry, and an empty constant pool.
    out.id(0).id(0).u4(fieldBytes).u2(0);
    out.u2(statics.length);
    for (const { name, code, offset, bytes } of statics) {
      out.id(this.text(name)).u1(code);
      out.value(type.mirror + offset, bytes);
    }
    out.u2(ownFields.length);
    for (const { name, code } of ownFields) out.id(this.text(name)).u1(code);
  }

  private writeObject(object: Ref): void {
    const { vm, out } = this;
    const record = vm.memory.word(object);
    const { element, fields, fieldBytes } = this.plans.get(record) as ClassPlan;
    if (element === undefined) {
      const size = vm.classes.instanceBytes(vm.objects.classOf(object));
      out.entry(Entry.instance, 2 * ID_BYTES + 8 + fieldBytes);
      out.id(object).u4(EMPTY_TRACE).id(record).u4(fieldBytes);
      // A field that HotSwap has added has no room before the next collection. Address 0 holds zeros.
      for (const { offset, bytes } of fields) out.value(offset < size ? object + offset : 0, bytes);
      return;
    }
    const length = vm.arrays.length(object);
    if (element === REFERENCE) out.entry(Entry.objectArray, (2 + length) * ID_BYTES + 8);
    else out.entry(Entry.primitiveArray, ID_BYTES + 9 + length * element.bytes);
    out.id(object).u4(EMPTY_TRACE).u4(length);
    if (element === REFERENCE) out.id(record);
    else out.u1(element.code);
    out.elements(object, length, element.bytes);
  }

  private writeRoots(): void {
    const { vm, out, threadSerials } = this;
    const root = (tag: number, object: Ref, ...numbers: number[]): void => {
      if (object === NULL) return;
      out.entry(tag, ID_BYTES + 4 * numbers.length).id(object);
      for (const number of numbers) out.u4(number);
    };
    const serialOf = (thread: JavaThread): number => threadSerials.get(thread) as number;
    for (const [thread, serial] of threadSerials) root(Root.thread, thread.object, serial, EMPTY_TRACE + serial);
    for (const type of vm.classes.all) if (type.isPermanent) root(Root.stickyClass, type.mirror);
    for (const { reference, weak } of vm.handles.live) if (!weak) root(Root.global, reference, 0, 0);
    forEachRoot(vm, (slot, holder) => {
      const object = vm.memory.reference(slot);
      if (holder.kind === "vm") root(Root.global, object, 0, slot);
      else if (holder.kind === "monitor") root(Root.monitor, object);
      else if (holder.kind === "thread" && object !== holder.thread.object) {
        root(Root.threadBlock, object, serialOf(holder.thread));
      } else if (holder.kind === "frame") {
        const { method, thread, fp } = holder.frame;
        const depth = method ? (this.depths.get(fp) as number) : NO_FRAME;
        root(method?.isNative === false ? Root.frame : Root.local, object, serialOf(thread), depth);
      }
    });
  }
}
