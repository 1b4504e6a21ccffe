import type { ClassVersion } from "../runtime/class-version.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";
import type { WasmFunction } from "../wasm/module.ts";
import type { Compilation, Trap } from "./compilation.ts";
import { coolDown, enterAt, spotOf } from "./hot-spots.ts";
import { type CodeModule, Linker, MOST_SLOTS, makeModule } from "./linker.ts";
import { describeUnit } from "./log.ts";
import type { Drop, Unit } from "./types.ts";

/** The functions of one module, which takes its room until the last of them is dropped. */
interface Batch {
  readonly entries: Set<Entry>;
  readonly module: CodeModule;
}

/**
 * What code can rest on: a method's code or its version, a class's final statics, by its record that a method has no
 * override, or by its mirror that a class is loaded.
 */
export type Dependency = Method | ClassVersion | JavaClass | number;

export interface Entry {
  readonly unit: Unit;
  /** Its module exports it so. */
  readonly name: string;
  readonly slot: number;
  readonly traps: readonly Trap[];
  readonly dependencies: readonly Dependency[];
  readonly batch: Batch;
  trapCount: number;
}

/** The code of a checkpoint. */
export interface CodeLegacy {
  readonly entries: readonly Entry[];
  readonly unitCount: number;
}

export interface Result {
  readonly compilation: Compilation;
  readonly code: WasmFunction;
}

/** After code is dropped, its method or loop is reported again after this many entries. */
const ENTRIES_AFTER_DROP = 100;
/** Far more, or a cache that is too small for the hot code would leave no time to run it. */
const ENTRIES_AFTER_EVICTION = 50_000;

/** All compiled code, and what it rests on. */
export class CodeCache {
  usedBytes = 0;
  readonly bySlot = new Map<number, Entry>();
  private readonly vm: Vm;
  private readonly bySpot = new Map<number, Entry>();
  private readonly dependents = new Map<Dependency, Set<Entry>>();
  /** The oldest first. */
  private readonly batches = new Set<Batch>();
  private made: Linker | undefined;
  private unitCount: number;
  /** A checkpoint's code is linked when the VM turns out to need it, but for what has lost its grounds by then. */
  private inherited: readonly Entry[];
  private readonly lost = new Set<Dependency>();

  constructor(vm: Vm, legacy: CodeLegacy | undefined) {
    this.vm = vm;
    this.inherited = legacy?.entries ?? [];
    this.unitCount = legacy?.unitCount ?? 0;
  }

  get hasInherited(): boolean {
    return this.inherited.length > 0;
  }

  /** Without the code that rests on any of those. */
  legacy(unfit: Iterable<Dependency>): CodeLegacy {
    const left = new Set([...unfit].flatMap((each) => [...(this.dependents.get(each) ?? [])]));
    const entries = [...this.validInherited(), ...this.bySlot.values()].filter((entry) => !left.has(entry));
    return { entries, unitCount: this.unitCount };
  }

  linkInherited(): void {
    if (!this.hasInherited) return;
    this.made ??= new Linker(this.vm);
    const entries = this.validInherited();
    this.inherited = [];
    this.lost.clear();
    this.made.takeSlots(new Set(entries.map(({ slot }) => slot)));
    const byModule = new Map<CodeModule, Entry[]>();
    for (const entry of entries) byModule.set(entry.batch.module, [...(byModule.get(entry.batch.module) ?? []), entry]);
    for (const [module, codes] of byModule) this.add(module, codes);
    for (const { unit } of entries) this.vm.hooks.compiledMethodLoad?.(unit);
  }

  /** A short program never needs it. */
  get linker(): Linker {
    this.made ??= new Linker(this.vm);
    this.linkInherited();
    return this.made;
  }

  hasCodeAt(spot: number): boolean {
    return this.bySpot.has(spot);
  }

  /** Each compilation has taken its slot already. */
  install(results: readonly Result[]): void {
    const { vm } = this;
    const module = makeModule(
      results.map(({ code }) => code),
      results[0].compilation.place.seesTable,
    );
    const codes = results.map(({ compilation, code }) => {
      const { task, traps, inlining, dependencies, place } = compilation;
      const bytes = code.body.bytes.length;
      const unit = { ...task, id: ++this.unitCount, bytes, tick: vm.scheduler.state.ticks, inlining };
      return { unit, name: code.name, slot: place.slot, traps, dependencies: [...dependencies] };
    });
    const replaced = codes.flatMap(({ unit }) => this.bySpot.get(spotOf(unit)) ?? []);
    this.add(module, codes);
    // A hook may drop code, so all is in place before the first is called.
    for (const { unit } of codes) {
      if (vm.options.printCompilation) vm.print(1, `${describeUnit(vm, unit)}\n`);
      vm.hooks.compiledMethodLoad?.(unit);
    }
    for (const entry of replaced) this.drop(entry, { kind: "replaced", reason: "another level has replaced it" });
    this.makeRoom();
  }

  drop(entry: Entry, drop: Drop): void {
    const { vm } = this;
    const { unit, slot, batch } = entry;
    if (!batch.entries.delete(entry)) return;
    if (batch.entries.size === 0 && this.batches.delete(batch)) this.usedBytes -= batch.module.byteLength;
    if (this.bySpot.get(spotOf(unit)) === entry) {
      this.bySpot.delete(spotOf(unit));
      const soon = vm.options.compilation === "compiled" ? 0 : ENTRIES_AFTER_DROP;
      coolDown(vm.memory, spotOf(unit), drop.kind === "evicted" ? ENTRIES_AFTER_EVICTION : soon);
    }
    for (const each of entry.dependencies) {
      const dependents = this.dependents.get(each);
      if (dependents?.delete(entry) && dependents.size === 0) this.dependents.delete(each);
    }
    this.bySlot.delete(slot);
    this.linker.freeSlot(slot);
    vm.engine.isDisturbed = true;
    if (vm.options.printCompilation) vm.print(1, `${describeUnit(vm, unit)}   made not entrant\n`);
    vm.hooks.compiledMethodUnload?.(unit, drop);
  }

  dropDependents(dependency: Dependency, describe: () => Drop): void {
    if (this.hasInherited) this.lost.add(dependency);
    for (const entry of [...(this.dependents.get(dependency) ?? [])]) this.drop(entry, describe());
  }

  dropAll(drop: Drop): void {
    this.inherited = [];
    for (const entry of [...this.bySlot.values()]) this.drop(entry, drop);
  }

  private validInherited(): readonly Entry[] {
    return this.inherited.filter(({ dependencies }) => !dependencies.some((each) => this.lost.has(each)));
  }

  private add(module: CodeModule, codes: readonly Omit<Entry, "batch" | "trapCount">[]): void {
    this.linker.link(module, codes);
    const batch = { entries: new Set<Entry>(), module };
    for (const code of codes) {
      const { unit, slot, dependencies } = code;
      const entry = { ...code, batch, trapCount: 0 };
      batch.entries.add(entry);
      this.bySlot.set(slot, entry);
      this.bySpot.set(spotOf(unit), entry);
      for (const each of dependencies) this.dependents.set(each, (this.dependents.get(each) ?? new Set()).add(entry));
      enterAt(this.vm.memory, spotOf(unit), slot, unit.method);
    }
    this.batches.add(batch);
    this.usedBytes += module.byteLength;
  }

  /** What is still hot is compiled again. */
  private makeRoom(): void {
    for (const { entries } of this.batches) {
      if (this.usedBytes <= this.vm.options.codeCacheBytes && this.bySlot.size < MOST_SLOTS / 2) return;
      for (const entry of [...entries]) this.drop(entry, { kind: "evicted", reason: "the code cache is full" });
    }
  }
}
