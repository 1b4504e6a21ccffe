/** Finds the last write of one field or element. */
import { u2At } from "../../classfile/cursor.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import type { Moment } from "../../protocol/index.ts";
import type { Handle } from "../memory/cells.ts";
import { forEachObject } from "../memory/heap-walk.ts";
import { HEAP_START, NULL, type Ref } from "../memory/layout.ts";
import { RegionKind, regionOf } from "../memory/regions.ts";
import type { JavaFrame } from "../runtime/frames.ts";
import type { Method } from "../runtime/method.ts";
import type { Slot } from "../tooling/tooling.ts";
import type { Vm } from "../vm.ts";
import { hasReached, isBefore, momentOf } from "./moment.ts";
import type { Replica, Window } from "./recording.ts";
import type { Journey, Replayer } from "./replayer.ts";
import { bytecodesOf, type Found } from "./step-search.ts";

/** `byUser` is a change at that moment, and not the program's doing. */
export type LastWrite = Found | { readonly moment: Moment; readonly byUser: true };

/** Writes that no trap sees, such as `System.arraycopy`'s and `Unsafe`'s, show as a change between two looks. */
const LOOK_EVERY_TICKS = 2000;

const ARRAY_STORES: Readonly<Record<string, number>> = {
  I: Opcode.iastore,
  J: Opcode.lastore,
  F: Opcode.fastore,
  D: Opcode.dastore,
  L: Opcode.aastore,
  "[": Opcode.aastore,
  B: Opcode.bastore,
  Z: Opcode.bastore,
  C: Opcode.castore,
  S: Opcode.sastore,
};

/** The slot as it moves with its object. */
class Target {
  readonly slot: Slot;
  readonly classId: number;
  /** By the number of collections so far. It is null before the object was made. */
  readonly addresses = new Map<number, Ref>();
  private readonly letter: string;

  constructor(vm: Vm, slot: Slot) {
    this.slot = slot;
    this.letter = slot.descriptor[0];
    this.classId = (this.isStatic ? vm.classes.ofMirror(slot.object) : vm.objects.classOf(slot.object)).id;
    this.addresses.set(vm.heap.state.collections, slot.object);
  }

  get isStatic(): boolean {
    return this.slot.object < HEAP_START;
  }

  /** Null while it does not exist. */
  objectIn(vm: Vm): Ref {
    if (this.isStatic) return vm.classes.findWithId(this.classId)?.mirror ?? NULL;
    const { heap } = vm;
    const object = this.addresses.get(heap.state.collections) ?? NULL;
    if (object === NULL) return NULL;
    heap.recordTop();
    const region = regionOf(object);
    return heap.regions.kinds[region] !== RegionKind.free && object < heap.regions.tops[region] ? object : NULL;
  }

  valueIn(vm: Vm): number | bigint {
    const object = this.objectIn(vm);
    const value = object === NULL ? 0 : vm.memory.read(this.letter, object + this.slot.offset);
    return value === 0n ? 0 : value;
  }

  /** The bytecodes that may write it. The library's array stores are too many to trap. */
  storesIn(method: Method): number[] {
    const { code, version, owner } = method;
    const { fieldName } = this.slot;
    if (!code || (fieldName === undefined && owner.isBoot)) return [];
    const put = this.isStatic ? Opcode.putstatic : Opcode.putfield;
    const opcode = fieldName === undefined ? ARRAY_STORES[this.letter] : put;
    if (!code.bytecode.includes(opcode)) return [];
    const names = (bci: number): boolean =>
      version.constantPool.member(u2At(code.bytecode, bci + 1)).name === fieldName;
    return bytecodesOf(method).filter(
      (bci) => code.bytecode[bci] === opcode && (fieldName === undefined || names(bci)),
    );
  }

  /** For a frame that stands at one of those. */
  isWrittenBy(vm: Vm, frame: JavaFrame): boolean {
    const { slot } = this;
    const object = this.objectIn(vm);
    const { code, version } = frame.method.original;
    if (object === NULL || !code) return false;
    const member = slot.fieldName && version.constantPool.member(u2At(code.bytecode, frame.bci + 1));
    if (member && member.descriptor !== slot.descriptor) return false;
    if (member && this.isStatic) {
      const owner = vm.classes.withId(this.classId);
      return vm.classes.subtypesOf(owner).some(({ name }) => name === member.className);
    }
    const below = frame.slotKinds().length - ("JD".includes(this.letter) ? 3 : 2);
    const operand = (index: number): number => vm.memory.word(frame.slotAddress(index));
    if (member) return operand(below) === object;
    return operand(below - 1) === object && vm.arrays.elementAddress(object, operand(below)) === object + slot.offset;
  }
}

/** Follows all objects of the target's class through the window's collections, and then the target's way back. */
function* traceMoves(replayer: Replayer<Replica>, replica: Replica, to: Moment, target: Target): Journey<void> {
  const { vm } = replica;
  const moves: { collections: number; from: Ref[]; to: Ref[] }[] = [];
  let handles: Handle[] = [];
  vm.hooks.collectionStart = () => {
    const mirror = vm.classes.findWithId(target.classId)?.mirror;
    const from: Ref[] = [];
    forEachObject(vm, (object) => void (vm.memory.word(object) === mirror && from.push(object)));
    handles = from.map((object) => vm.handles.create(object, true));
    moves.push({ collections: vm.heap.state.collections, from, to: [] });
  };
  vm.hooks.collectionFinish = () => {
    const move = moves[moves.length - 1];
    move.from = move.from.filter((_, index) => handles[index].reference !== NULL);
    move.to = handles.map(({ reference }) => reference).filter((object) => object !== NULL);
    for (const handle of handles) vm.handles.release(handle);
  };
  yield* replayer.advance(replica, to);
  replica.discard();
  for (const { collections, from, to: moved } of moves.reverse()) {
    const after = target.addresses.get(collections + 1) ?? NULL;
    target.addresses.set(collections, from[moved.indexOf(after)] ?? NULL);
  }
}

/** Calls `onChange` when a look finds another value. A collection changes a reference, but that is no write. */
function watchValue(vm: Vm, target: Target, onChange: () => void): () => void {
  let value = target.valueIn(vm);
  const look = (): void => {
    const before = value;
    value = target.valueIn(vm);
    if (!Object.is(value, before)) onChange();
  };
  vm.hooks.collectionStart = look;
  vm.hooks.collectionFinish = () => {
    value = target.valueIn(vm);
  };
  return look;
}

/** The last bytecode of the window that changes the value. */
function* findChange(replayer: Replayer<Replica>, window: Window<Replica>, target: Target): Journey<Found | undefined> {
  const replica = yield* replayer.reach(window.stretch, window.from);
  const { vm } = replica;
  let [latest, found]: (Found | undefined)[] = [];
  const look = watchValue(vm, target, () => {
    found = latest;
  });
  yield* replayer.stepUntil(replica, () => {
    look();
    const { current } = vm.scheduler;
    if (current) latest = { moment: momentOf(vm), thread: vm.threads.serialOf(current) };
    return hasReached(vm, window.to);
  });
  replica.discard();
  return found;
}

export function* findLastWrite(replayer: Replayer<Replica>, now: Vm, slot: Slot): Journey<LastWrite | undefined> {
  const target = new Target(now, slot);
  const stateOf = (vm: Vm) => ({ collections: vm.heap.state.collections, value: target.valueIn(vm) });
  let later = { ...stateOf(now), moment: momentOf(now) };
  for (const window of replayer.recording.windowsBefore(later.moment)) {
    const { stretch, from, to } = window;
    if (to === stretch.end) {
      const replica = yield* replayer.reach(stretch, to);
      const { collections, value } = stateOf(replica.vm);
      replica.discard();
      if (collections !== later.collections && !target.isStatic)
        throw new Error("The object cannot be followed back through a collection that was not the program's own.");
      if (collections === later.collections && !Object.is(value, later.value))
        return { moment: later.moment, byUser: true };
    }
    let replica = yield* replayer.reach(stretch, from);
    if (!target.isStatic && replica.vm.heap.state.collections !== later.collections) {
      yield* traceMoves(replayer, replica, to, target);
      replica = yield* replayer.reach(stretch, from);
    }
    const { vm } = replica;
    const existed = target.objectIn(vm) !== NULL;
    later = { ...stateOf(vm), moment: from };
    const seen: { store?: Found; change?: Window<Replica>; hasChanged?: boolean } = {};
    vm.probes.trapEverywhere((method) => target.storesIn(method));
    vm.hooks.breakpoint = (frame) => {
      if (target.isWrittenBy(vm, frame))
        seen.store = { moment: momentOf(vm), thread: vm.threads.serialOf(frame.thread) };
    };
    const look = watchValue(vm, target, () => {
      seen.hasChanged = true;
    });
    let looked = from;
    const afterSlice = (): void => {
      look();
      const moment = momentOf(vm);
      if (seen.hasChanged) seen.change = { stretch, from: looked, to: moment };
      seen.hasChanged = false;
      looked = moment;
    };
    yield* replayer.advance(replica, to, afterSlice, LOOK_EVERY_TICKS);
    replica.discard();
    const { store, change } = seen;
    const changed =
      change && !(store && isBefore(change.to, store.moment)) && (yield* findChange(replayer, change, target));
    if (changed && !(store && isBefore(changed.moment, store.moment))) return changed;
    if (store || !existed) return store;
  }
  return undefined;
}
