import { Variant } from "../interpreter/code-writer.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { CODE, Register, WARM_HEAT } from "../memory/layout.ts";
import type { ClassVersion } from "../runtime/class-version.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { CodeCache, type CodeLegacy, type Entry, type Result } from "./code-cache.ts";
import { Compilation, type Place, type Trap } from "./compilation.ts";
import { CompilerControls } from "./controls.ts";
import { compileFunction } from "./function.ts";
import { coolDown, loopSpot, methodSpot, NEVER, spotOf } from "./hot-spots.ts";
import { Knowledge } from "./knowledge.ts";
import type { MethodCode } from "./method-code.ts";
import { isSteered, type Pace, PRICE, paceFor } from "./pace.ts";
import { countdownKey, type ProfileLegacy } from "./profile.ts";
import { Traps } from "./traps.ts";
import { type Drop, type Level, NORMAL_ENTRY, Refusal, type Task, type Unit } from "./types.ts";

const LONGEST_QUEUE = 40;
const LONGEST_WAIT_MS = 10;
/** A restored VM interprets this many ticks before it links its checkpoint's code, since many are not needed for longer. */
const TICKS_BEFORE_LINKING = 200_000;

/** What a checkpoint holds of the compiler, beside the counters in the memory. */
export interface CompilerLegacy {
  readonly code: CodeLegacy;
  readonly profiles: ProfileLegacy;
  readonly weight: number;
  readonly ticks: number;
}

/** Decides what is compiled when, and drops code whose grounds have gone. None of it changes what the program does. */
export class Compiler {
  /** Spent on compiling, by the VM's clock. */
  totalMs = 0;
  readonly controls: CompilerControls;
  private readonly vm: Vm;
  /** Neither `-Xcomp` nor `-XX:+DeoptimizeALot` hurries it. */
  private readonly isUnhurried: boolean;
  private readonly pace: Pace;
  private readonly knowledge: Knowledge;
  private readonly cache: CodeCache;
  /** By hot spot. */
  private readonly tasks = new Map<number, Task>();
  private readonly refused = new Map<Method, string>();
  private readonly traps: Traps;
  /** Of all that has been compiled. */
  private weight: number;
  private readonly linkingTick: number;
  /** When the queue was last empty. Only WhiteBox needs it. */
  private waitingSinceMs = 0;

  constructor(vm: Vm, legacy: CompilerLegacy | undefined) {
    const { compilation, deoptimizeALot } = vm.options;
    this.vm = vm;
    this.pace = paceFor(vm.options);
    this.isUnhurried = compilation === "mixed" && !deoptimizeALot;
    this.weight = legacy?.weight ?? 0;
    this.linkingTick = legacy && this.isUnhurried && !isSteered(vm.options) ? legacy.ticks + TICKS_BEFORE_LINKING : 0;
    this.knowledge = new Knowledge(vm, legacy?.profiles);
    this.cache = new CodeCache(vm, legacy?.code);
    this.traps = new Traps(vm, this.knowledge, this.cache, this.pace);
    this.controls = new CompilerControls(vm, this, this.knowledge, this.cache);
    // A checkpoint's code is not linked yet.
    vm.memory.setWord(Register.boundary, 0);
    for (const method of vm.classes.allMethods()) coolDown(vm.memory, methodSpot(method), this.firstFor(method));
  }

  /** Code that agents have had a hand in is left out, as their patches are. */
  legacy(): CompilerLegacy {
    const { probes, scheduler } = this.vm;
    const code = this.cache.legacy(probes.patchedMethods);
    return { code, profiles: this.knowledge.profiles.legacy(), weight: this.weight, ticks: scheduler.state.ticks };
  }

  units(): Unit[] {
    return Array.from(this.cache.bySlot.values(), ({ unit }) => unit);
  }

  get queue(): readonly Task[] {
    return [...this.tasks.values()];
  }

  /** The hot methods that run interpreted. */
  refusals(): { method: Method; reason: string }[] {
    return Array.from(this.refused, ([method, reason]) => ({ method, reason }));
  }

  get cacheUse(): { usedBytes: number; maxBytes: number } {
    return { usedBytes: this.cache.usedBytes, maxBytes: this.vm.options.codeCacheBytes };
  }

  get profileBytes(): number {
    return this.knowledge.profiles.usedBytes;
  }

  /** For code that has just been decoded. It may lie where other code has been. */
  prepare(method: Method, variant: Variant, entry: number, end: number): void {
    const { memory, classes } = this.vm;
    const first = this.firstFor(method);
    if (first === WARM_HEAT && method.version.isPermanent) return;
    for (let pc = entry; pc < end; pc += Instruction.size) coolDown(memory, loopSpot(pc), first);
    if (variant === Variant.fused && classes.current(method) === method) coolDown(memory, methodSpot(method), first);
  }

  /** Under `-Xcomp` even the first call runs compiled code, except in the library, most of which runs once. */
  beforeFirstCall(method: Method): void {
    if (!this.isImmediate(method)) return;
    this.cache.linkInherited();
    this.consider(method, NORMAL_ENTRY, this.vm.code.entry(method));
  }

  /** The thread has just entered a method or a loop that has no code. */
  onHot({ pc }: JavaThread, spot: number): void {
    const { code, memory, options, scheduler } = this.vm;
    const method = code.methodAt(pc);
    if (options.compilation === "interpreted") coolDown(memory, spot, NEVER);
    else if (scheduler.state.ticks < this.linkingTick) coolDown(memory, spot, this.pace.patience);
    else if (this.cache.hasInherited) this.cache.linkInherited();
    else if (!this.mayStartOn(spot)) coolDown(memory, spot, this.pace.patience);
    else if (spot < CODE.start) this.consider(method, NORMAL_ENTRY, code.entry(method));
    else this.consider(method, method.originalBci(code.startBciAt(pc)), pc);
  }

  /** The frames are the interpreter's by now. */
  onTrap(): void {
    const { entry, trap } = this.traps.take();
    if (trap.kind === "hot") this.promote(entry, trap);
    else this.traps.learnFrom(entry, trap);
  }

  /** Drops the code that holds the method, inlined too. */
  dropCodeOf(method: Method, kind: Drop["kind"], reason: string): void {
    this.dequeue((task) => task.method === method);
    if (this.refused.delete(method)) coolDown(this.vm.memory, methodSpot(method), this.pace.patience);
    this.cache.dropDependents(method, () => ({ kind, reason, at: { method, bci: 0 } }));
  }

  /** For a method whose calls are about to run another version. */
  replace(method: Method): void {
    this.dropCodeOf(method, "redefined", `${method.owner.binaryName} was redefined`);
    coolDown(this.vm.memory, methodSpot(method), this.firstFor(method));
  }

  /** For a version that is being freed. */
  dropVersion(version: ClassVersion): void {
    this.dequeue((task) => task.method.version === version);
    this.cache.dropDependents(version, () => ({ kind: "redefined", reason: "its version is no longer in use" }));
  }

  /** For a class whose final statics may change. */
  dropUsersOf(type: JavaClass): void {
    this.cache.dropDependents(type, () => ({ kind: "redefined", reason: `${type.binaryName} was redefined` }));
  }

  /** For classes that have been unloaded. */
  forgetClasses(dead: readonly JavaClass[]): void {
    const { classes } = this.vm;
    this.dequeue(({ method }) => classes.isUnloaded(method.owner));
    for (const method of this.refused.keys()) if (classes.isUnloaded(method.owner)) this.refused.delete(method);
    this.knowledge.forgetOverrides();
    this.knowledge.profiles.forgetClasses(new Set(dead.map(({ mirror }) => mirror)));
    for (const type of dead)
      this.cache.dropDependents(type.mirror, () => ({ kind: "unloaded", reason: `${type.binaryName} was unloaded` }));
  }

  /** For when members have come or gone, so that any call may have another target, and any object another size. */
  dropAll(reason: string, kind: Drop["kind"] = "redefined"): void {
    this.knowledge.forgetOverrides();
    this.cache.dropAll({ kind, reason });
  }

  /** Before the class can have an instance. */
  onClassAdded(type: JavaClass): void {
    if (this.cache.bySlot.size === 0 && !this.cache.hasInherited) return;
    for (const record of this.knowledge.findOverrides()) {
      const { signature } = this.vm.classes.methodAtAddress(record);
      const reason = `${type.binaryName} was loaded, and overrides ${signature}`;
      this.cache.dropDependents(record, () => ({ kind: "subclass", reason }));
    }
  }

  /** Ahead of the queue. Gives the reason if it fails. */
  compileNow(task: Task): string | undefined {
    this.tasks.delete(spotOf(task));
    this.compileAll([task]);
    return this.knowledge.historyOf(task.method).refusal;
  }

  /** A program that waits for the queue makes no request again, so its asking has the overdue tasks compiled. */
  catchUp(): void {
    if (this.tasks.size > 0 && this.vm.clock.peekMs() - this.waitingSinceMs >= LONGEST_WAIT_MS) this.compileQueue();
  }

  dequeue(test: (task: Task) => boolean): void {
    for (const [spot, task] of this.tasks) if (test(task)) this.tasks.delete(spot);
  }

  /** Has the method and its loops count from the start, where they have no code. */
  restartCounting(method: Method): void {
    const { code, memory } = this.vm;
    const spots = [methodSpot(method)];
    for (const variant of Object.values(Variant)) {
      const entry = code.existingEntry(method, variant);
      for (let index = 0; entry !== 0 && index < code.count(method, variant); index++)
        spots.push(loopSpot(entry + index * Instruction.size));
    }
    this.refused.delete(method);
    for (const spot of spots) if (!this.cache.hasCodeAt(spot)) coolDown(memory, spot, this.firstFor(method));
  }

  private consider(method: Method, entryBci: number, pc: number): void {
    const { vm, knowledge } = this;
    const code = this.codeFor(method, entryBci, pc);
    const spot = entryBci === NORMAL_ENTRY ? methodSpot(method) : loopSpot(pc);
    if (typeof code === "string") {
      this.refuse(method, spot, code);
      return;
    }
    const { highestLevel, compilation } = vm.options;
    const isRipe = compilation === "compiled" || knowledge.historyOf(method).ripe.has(pc);
    const wanted = highestLevel < 4 || isRipe ? highestLevel : code.isTrivial ? 1 : 3;
    const level = this.allowedLevel({ method, level: wanted, entryBci, pc });
    if (typeof level === "string") {
      this.refuse(method, spot, level);
      return;
    }
    coolDown(vm.memory, spot, this.pace.patience);
    this.enqueue({ method, level, entryBci, pc });
  }

  /** The task's level or, where only that one is forbidden, the other tier's. Else the reason. */
  private allowedLevel({ method, level, entryBci }: Task): Level | string {
    const objection = (each: Level): string | undefined =>
      this.knowledge.directives.objection(method, each, entryBci !== NORMAL_ENTRY);
    return (
      ([level, 4, 1] as const).find((each) => !objection(each)) ?? (objection(this.vm.options.highestLevel) as string)
    );
  }

  private firstFor({ owner }: Method): number {
    return owner.isBoot ? this.pace.firstInLibrary : this.pace.first;
  }

  private mayStartOn(spot: number): boolean {
    const { life, scheduler } = this.vm;
    // Little of the boot runs again.
    if (!this.isUnhurried || isSteered(this.vm.options)) return life.state.hasReachedMain;
    const owed = this.weight + this.tasks.size * PRICE.usualWeight - PRICE.freeWeight;
    return this.tasks.has(spot) || scheduler.state.ticks >= PRICE.start + Math.max(0, owed) * PRICE.weight;
  }

  private isImmediate({ owner }: Method): boolean {
    return this.vm.options.compilation === "compiled" && !owner.isBoot;
  }

  private codeFor(method: Method, entryBci: number, pc: number): MethodCode | string {
    const { knowledge, vm } = this;
    return entryBci === NORMAL_ENTRY ? knowledge.calleeCodeOf(method) : knowledge.codeOf(method, vm.code.variantAt(pc));
  }

  private refuse(method: Method, spot: number, reason: string): void {
    this.refused.set(method, reason);
    coolDown(this.vm.memory, spot, NEVER);
  }

  /** All that waits is compiled when one is asked for again. */
  private enqueue(task: Task): void {
    const isWaiting = this.tasks.has(spotOf(task));
    const { whiteBoxApi, backgroundCompilation } = this.vm.options;
    if (whiteBoxApi && this.tasks.size === 0) this.waitingSinceMs = this.vm.clock.peekMs();
    this.tasks.set(spotOf(task), task);
    const isUrgent = isWaiting || !backgroundCompilation || this.isImmediate(task.method);
    if (isUrgent || this.tasks.size >= LONGEST_QUEUE) this.compileQueue();
  }

  private compileQueue(): void {
    // Its first use sends an event, whose callback may change the queue.
    const { linker } = this.cache;
    const { queue } = this;
    this.tasks.clear();
    this.compileAll(queue, linker);
  }

  private compileAll(queue: readonly Task[], linker = this.cache.linker): void {
    const startedMs = this.vm.clock.peekMs();
    const seesTable = this.isUnhurried && linker.mayShareTable && queue.some(({ level }) => level === 4);
    const results: Result[] = [];
    for (const task of queue) {
      const slot = linker.takeSlot();
      const result = this.compile(task, { slot, index: results.length, seesTable });
      if (result) results.push(result);
      else linker.freeSlot(slot);
    }
    try {
      if (results.length > 0) this.cache.install(results);
    } catch (error) {
      if (!(error instanceof WebAssembly.CompileError)) throw error;
      for (const { compilation } of results) {
        linker.freeSlot(compilation.place.slot);
        this.giveUp(compilation.task.method, error);
      }
    }
    this.totalMs += this.vm.clock.peekMs() - startedMs;
  }

  private compile(task: Task, place: Place): Result | undefined {
    const { vm, knowledge } = this;
    const { method, level, entryBci, pc } = task;
    const methodCode = this.codeFor(method, entryBci, pc);
    if (typeof methodCode === "string") return undefined;
    const compilation = new Compilation(vm, knowledge, task, place);
    const history = knowledge.historyOf(method);
    try {
      const name = `${method.owner.binaryName}.${method.name} ${level}${entryBci < 0 ? "" : `@${entryBci}`} #${place.slot}`;
      const code = compileFunction(compilation, methodCode, name);
      this.weight += compilation.builder.weight;
      if (level === 4 && entryBci === NORMAL_ENTRY) history.optimizedSize = compilation.builder.weight;
      if (level === 2 || level === 3) this.countDown(task, vm.options.highestLevel < 4 ? NEVER : this.pace.profile);
      return { compilation, code };
    } catch (error) {
      this.giveUp(method, error);
      return undefined;
    }
  }

  /** The interpreter can run whatever the compiler fails on. Only the mode for tests lets a failure end the VM. */
  private giveUp(method: Method, error: unknown): void {
    if (!(error instanceof Refusal) && this.vm.options.deoptimizeALot) throw error;
    const { message } = error as Error;
    const reason = error instanceof Refusal ? message : `the compiler failed: ${message}`;
    this.knowledge.historyOf(method).refusal = reason;
    this.refused.set(method, reason);
  }

  private countDown({ method, pc }: Task, count: number): void {
    this.vm.memory.setWord(this.knowledge.profiles.claim(method, countdownKey(pc)), count);
  }

  private promote({ unit }: Entry, trap: Trap): void {
    const { method, entryBci, pc } = unit;
    const canRise = this.vm.options.highestLevel === 4;
    this.countDown(unit, canRise ? this.pace.profile / 4 : NEVER);
    this.knowledge.historyOf(method).ripe.add(pc).add(trap.pc);
    if (!canRise || !this.mayStartOn(spotOf(unit))) return;
    const level = this.allowedLevel({ ...unit, level: 4 });
    if (typeof level !== "string") this.enqueue({ method, level, entryBci, pc });
  }
}
