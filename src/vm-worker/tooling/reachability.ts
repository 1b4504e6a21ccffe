import { HEAP_START, NULL, ObjectLayout, type Ref } from "../memory/layout.ts";
import { forEachRoot, type RootHolder } from "../memory/roots.ts";
import { javaFramesOf } from "../runtime/frames.ts";
import type { Vm } from "../vm.ts";

export interface Root {
  readonly object: Ref;
  /** Missing for the class of a frame's method. */
  readonly slot: number | undefined;
  readonly holder: RootHolder;
}

/** Of two roots that are equally near, the one that says more about the program comes first. */
const ROOT_ORDER: readonly RootHolder["kind"][] = ["class", "frame", "monitor", "thread", "vm"];

/**
 * All that the program strongly reaches, nearest to the roots first, and by way of what. It is a breadth-first search that
 * writes nothing to the VM's memory, takes 8 bytes an object, and is good until the program runs again.
 */
export class Reachability {
  /** How many objects were reached. Each is known by its place in that order. */
  count = 0;
  /** Each holds the object in the same place. */
  readonly roots: Root[] = [];
  objects = new Int32Array(1 << 14);
  /** The place of the object that each was reached from, or -1 for a root's. */
  parents = new Int32Array(1 << 14);
  private readonly vm: Vm;
  /** A bit for each address at which an object can start. */
  private readonly seen: Uint8Array;
  /** What classes that can be unloaded, and their loaders, keep alive beside their fields. */
  private readonly kept = new Map<number, Ref[]>();

  constructor(vm: Vm) {
    this.vm = vm;
    this.seen = new Uint8Array(vm.memory.u8.length / 64);
    const roots = this.findRoots();
    for (const kind of ROOT_ORDER) {
      for (const root of roots) if (root.holder.kind === kind && this.reach(root.object, -1)) this.roots.push(root);
    }
    for (let place = 0; place < this.count; place++) this.explore(place);
  }

  /** Without the `Class` objects. */
  forEachInHeap(visit: (object: Ref) => void): void {
    for (let place = 0; place < this.count; place++)
      if (this.objects[place] >= HEAP_START) visit(this.objects[place] as Ref);
  }

  /** -1 if it was not reached. */
  placeOf(object: Ref): number {
    return this.objects.subarray(0, this.count).indexOf(object);
  }

  /** From the root's object to this one. */
  chainTo(place: number): number[] {
    const chain: number[] = [];
    for (let at = place; at >= 0; at = this.parents[at]) chain.push(at);
    return chain.reverse();
  }

  /** For each place, the place of the root that it was reached from. */
  rootPlaces(): Int32Array {
    const places = this.parents.slice(0, this.count);
    for (let place = 0; place < places.length; place++)
      places[place] = places[place] < 0 ? place : places[places[place]];
    return places;
  }

  private findRoots(): Root[] {
    const { vm, kept } = this;
    const { classes, loaders } = vm;
    const roots: Root[] = [];
    for (const type of classes.all) {
      if (type.isPermanent) continue;
      const needed = [type.superclass, ...type.interfaces, type.component].flatMap((each) => each?.mirror ?? []);
      kept.set(type.mirror, needed);
    }
    for (const loader of loaders.all().filter((each) => !loaders.isPermanent(each)))
      kept.set(
        loaders.objectOf(loader),
        loaders.keptBy(loader).map(({ mirror }) => mirror),
      );
    forEachRoot(vm, (slot, holder) => {
      const object = vm.memory.reference(slot);
      if (object === NULL) return;
      if (holder.kind === "class" && !holder.type.isPermanent) kept.get(holder.type.mirror)?.push(object);
      else roots.push({ object, slot, holder });
    });
    for (const frame of vm.threads.all().flatMap((thread) => [...javaFramesOf(vm, thread)])) {
      const { isPermanent, mirror } = frame.method.owner;
      if (!isPermanent) roots.push({ object: mirror, slot: undefined, holder: { kind: "frame", frame } });
    }
    return roots;
  }

  private explore(place: number): void {
    const { memory, classes, objects } = this.vm;
    const { i32 } = memory;
    const object = this.objects[place] as Ref;
    const type = objects.classOf(object);
    if (object < HEAP_START || type.isSubclassOf(classes.core.ClassLoader))
      for (const each of this.kept.get(object) ?? []) this.reach(each, place);
    if (object < HEAP_START) return;
    if (!type.isPermanent) this.reach(type.mirror, place);
    if (type.component === undefined) {
      for (const offset of classes.shapeOf(type).referenceOffsets) this.reach(i32[(object + offset) >> 2], place);
    } else if (!type.component.isPrimitive) {
      const first = (object + ObjectLayout.elements) >> 2;
      for (let at = first, end = first + i32[(object + ObjectLayout.length) >> 2]; at < end; at++)
        this.reach(i32[at], place);
    }
  }

  /** Says whether the object is new. */
  private reach(object: number, parent: number): boolean {
    const bit = 1 << ((object >> 3) & 7);
    if (object === NULL || this.seen[object >> 6] & bit) return false;
    this.seen[object >> 6] |= bit;
    if (this.count === this.objects.length) {
      this.objects = doubled(this.objects);
      this.parents = doubled(this.parents);
    }
    this.objects[this.count] = object;
    this.parents[this.count++] = parent;
    return true;
  }
}

function doubled(column: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(column.length * 2);
  larger.set(column);
  return larger;
}
