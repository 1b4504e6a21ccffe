import { ClassState } from "../runtime/class-table.ts";
import type { JavaClass, LoaderId } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import { type Cell, Holder } from "./cells.ts";
import { ClassLayout, type Ref } from "./layout.ts";
import type { Tracer } from "./references.ts";
import { forEachSlotOfClass } from "./roots.ts";

/**
 * The part of marking that lies outside the heap: what a class or a loader keeps alive. No barrier watches these, so
 * each pause that marks starts from all classes that have been reached.
 */
export class ClassReach {
  private readonly vm: Vm;
  private readonly keep: (slot: number) => void;
  private readonly tracer: Pick<Tracer, "isAlive">;
  private readonly unvisited: JavaClass[];
  /** By mirror, for the classes that are not yet reached. */
  private readonly cells = new Map<number, Cell[]>();
  private unreachedLoaders: LoaderId[];

  constructor(vm: Vm, keep: (slot: number) => void, tracer: Pick<Tracer, "isAlive">) {
    const { classes } = vm;
    this.vm = vm;
    this.keep = keep;
    this.tracer = tracer;
    this.unvisited = classes.all.filter((type) => tracer.isAlive(type.mirror));
    this.unreachedLoaders = vm.loaders.all().filter((loader) => !vm.loaders.isPermanent(loader));
    for (const type of classes.all) if (classes.stateOf(type) === ClassState.initializing) this.reach(type);
    vm.cells.forEach((cell, holder) => {
      if (holder === Holder.none) return;
      if (holder === Holder.vm || tracer.isAlive(holder as Ref)) keep(cell);
      else if (this.cells.get(holder)?.push(cell) === undefined) this.cells.set(holder, [cell]);
    });
  }

  reach(type: JavaClass): void {
    if (this.tracer.isAlive(type.mirror)) return;
    this.vm.memory.u8[type.mirror + ClassLayout.isReached] = 1;
    this.unvisited.push(type);
  }

  /** Visits the classes and loaders that have been reached since it last did. Says whether there were any. */
  advance(): boolean {
    const hadWork = this.unvisited.length > 0 || this.visitLoaders();
    for (let type = this.unvisited.pop(); type; type = this.unvisited.pop()) this.visit(type);
    return hadWork;
  }

  private visit(type: JavaClass): void {
    const { vm, keep } = this;
    forEachSlotOfClass(vm, type, keep);
    keep(type.mirror + ClassLayout.nestHost);
    if (type.isPermanent) return;
    for (const each of [type.superclass, ...type.interfaces, type.component]) if (each) this.reach(each);
    keep(type.mirror + ClassLayout.arrayClass);
    for (const cell of this.cells.get(type.mirror) ?? []) keep(cell);
  }

  private visitLoaders(): boolean {
    const { loaders, modules } = this.vm;
    const waiting = this.unreachedLoaders;
    this.unreachedLoaders = waiting.filter((loader) => {
      if (!this.tracer.isAlive(loaders.objectOf(loader))) return true;
      for (const type of loaders.keptBy(loader)) this.reach(type);
      for (const module of modules.ofLoader(loader)) this.keep(module.object);
      return false;
    });
    return this.unreachedLoaders.length < waiting.length;
  }
}
