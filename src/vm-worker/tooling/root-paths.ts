import type * as api from "../../agents/api/index.ts";
import { objectBytes } from "../memory/heap.ts";
import { forEachReferenceIn } from "../memory/heap-walk.ts";
import { ObjectLayout, type Ref } from "../memory/layout.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Context } from "./mirrors.ts";
import { ObjectMirror } from "./object-mirror.ts";
import { Reachability, type Root } from "./reachability.ts";

/** A longer path loses its middle. */
const MOST_STEPS = 40;
/** A longer run of objects of one class, such as a linked list's nodes, is shown by its ends. */
const LONGEST_RUN = 4;

/** Says why objects are alive, as agents are told it. It is good until the program runs again. */
export class RootPaths {
  private readonly context: Context;
  private readonly reached: Reachability;

  constructor(context: Context) {
    this.context = context;
    this.reached = new Reachability(context.vm);
  }

  pathTo(object: Ref): api.RootPath | undefined {
    const place = this.reached.placeOf(object);
    return place < 0 ? undefined : this.pathAt(place);
  }

  instancesByRoot(type: JavaClass, mostPaths: number): api.HeldInstances[] {
    const { i32 } = this.context.vm.memory;
    const { objects, roots, count } = this.reached;
    const rootPlaces = this.reached.rootPlaces();
    const keys = roots.map((root) => this.groupOf(root));
    const groups = new Map<unknown, { count: number; bytes: number; places: number[] }>();
    for (let place = 0; place < count; place++) {
      if (i32[objects[place] >> 2] !== type.mirror) continue;
      const key = keys[rootPlaces[place]];
      const group = groups.get(key) ?? { count: 0, bytes: 0, places: [] };
      if (group.count++ === 0) groups.set(key, group);
      group.bytes += objectBytes(i32, objects[place]);
      if (group.places.length < mostPaths) group.places.push(place);
    }
    // Up to half of the paths go to the groups, one each. The larger groups get most of the rest.
    const withPaths = Math.min(groups.size, Math.ceil(mostPaths / 2));
    let spare = mostPaths - withPaths;
    return [...groups.values()]
      .sort((a, b) => b.bytes - a.bytes)
      .map(({ count, bytes, places }, rank) => {
        const more = Math.min(places.length - 1, Math.ceil(spare / 2));
        spare -= more;
        const shown = rank < withPaths ? places.slice(0, 1 + more) : [];
        return { count, bytes, paths: shown.map((place) => this.pathAt(place)) };
      });
  }

  /** All of a class's constants count as one root, as do the VM's own tables. */
  private groupOf(root: Root): unknown {
    const { holder, slot = 0 } = root;
    if (holder.kind !== "class") return holder.kind === "vm" ? holder.kind : root;
    const { staticReferenceOffsets } = this.context.vm.classes.shapeOf(holder.type);
    return staticReferenceOffsets.includes(slot - holder.type.mirror) ? root : holder.type;
  }

  private pathAt(place: number): api.RootPath {
    const { context, reached } = this;
    const { i32 } = context.vm.memory;
    const chain = reached.chainTo(place);
    const objectAt = (index: number): Ref => reached.objects[chain[index]] as Ref;
    const shown = shownSteps(chain.length, (index) => i32[objectAt(index) >> 2]);
    const steps = shown.map((index, at) => ({
      object: new ObjectMirror(context, objectAt(index)),
      via: index === 0 ? undefined : this.linkBetween(objectAt(index - 1), objectAt(index)),
      skipped: at === 0 ? 0 : index - shown[at - 1] - 1,
    }));
    return { root: this.describe(reached.roots[chain[0]]), steps };
  }

  private linkBetween(from: Ref, to: Ref): api.PathStep["via"] {
    const { vm } = this.context;
    if (!vm.objects.classOf(from).component) return this.fieldOf(from, (slot) => vm.memory.reference(slot) === to);
    const first = (from + ObjectLayout.elements) >> 2;
    const index = vm.memory.i32.subarray(first, first + vm.arrays.length(from)).indexOf(to);
    return index < 0 ? undefined : index;
  }

  private fieldOf(object: Ref, isWanted: (slot: number) => boolean): api.JavaField | undefined {
    let found: Field | undefined;
    forEachReferenceIn(this.context.vm, object, (slot, via) => {
      if (typeof via !== "number" && isWanted(slot)) found ??= via;
    });
    return found && this.context.mirrors.ofField(found);
  }

  private describe({ slot, holder }: Root): api.GcRoot {
    const { mirrors } = this.context;
    if (holder.kind === "vm") return holder;
    if (holder.kind === "class") {
      const field = this.fieldOf(holder.type.mirror, (each) => each === slot);
      return field?.isStatic ? { kind: "static", field } : { kind: "class", class: mirrors.ofClass(holder.type) };
    }
    if (holder.kind !== "frame") return { kind: holder.kind, thread: mirrors.ofThread(holder.thread) };
    const { frame } = holder;
    const thread = mirrors.ofThread(frame.thread);
    if (!frame.method) return { kind: "thread", thread };
    const { isNative, headerSlot } = frame.method;
    const at = { method: mirrors.ofMethod(frame.method), bci: isNative ? -1 : frame.bci };
    const index = slot === undefined ? headerSlot : (slot - frame.fp) / 4;
    return { kind: "frame", thread, at, slot: isNative || index >= headerSlot ? undefined : index };
  }
}

/** The indices of the steps to show. */
function shownSteps(length: number, classAt: (index: number) => number): number[] {
  const shown: number[] = [];
  for (let start = 0, end = 1; start < length; start = end++) {
    while (end < length && classAt(end) === classAt(start)) end++;
    if (end - start > LONGEST_RUN) shown.push(start, start + 1, end - 1);
    else for (let index = start; index < end; index++) shown.push(index);
  }
  return shown.length > MOST_STEPS ? [...shown.slice(0, MOST_STEPS / 2), ...shown.slice(-MOST_STEPS / 2)] : shown;
}
