import { instructionLength } from "../../classfile/opcodes.ts";
import { jumpTargets } from "../../classfile/stack-effects.ts";
import { Variant } from "../interpreter/code-writer.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";
import type { CodeCache } from "./code-cache.ts";
import type { Compiler } from "./compiler.ts";
import type { Directives, MethodFlags } from "./directives.ts";
import type { Knowledge } from "./knowledge.ts";
import { unlessItThrows } from "./method-code.ts";
import { resolveAhead } from "./resolving-ahead.ts";
import { ANY_LEVEL, type Level, NORMAL_ENTRY, type Task, type Unit } from "./types.ts";

const isOsrTask = ({ entryBci }: Task): boolean => entryBci !== NORMAL_ENTRY;

function loopStarts({ code }: Method): number[] {
  const bytecode = code?.bytecode ?? new Uint8Array();
  const starts: number[] = [];
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1)
    starts.push(...jumpTargets(bytecode, bci).filter((target) => target <= bci));
  return starts;
}

/**
 * The compiler as WhiteBox and agents command it, from a native or between slices. Any version of a method stands for
 * them all. `isOsr` selects the code that is entered at a loop, and the level `ANY_LEVEL` is any.
 */
export class CompilerControls {
  private readonly vm: Vm;
  private readonly compiler: Compiler;
  private readonly knowledge: Knowledge;
  private readonly cache: CodeCache;
  private readonly directives: Directives;

  constructor(vm: Vm, compiler: Compiler, knowledge: Knowledge, cache: CodeCache) {
    this.vm = vm;
    this.compiler = compiler;
    this.knowledge = knowledge;
    this.cache = cache;
    this.directives = knowledge.directives;
  }

  /** Of several loops' code, the newest at the highest level. */
  codeOf(method: Method, isOsr: boolean): Unit | undefined {
    const units = this.compiler.units().filter((unit) => this.isOf(method, unit) && isOsrTask(unit) === isOsr);
    return units.sort((left, right) => right.level - left.level || right.id - left.id)[0];
  }

  isQueued(method: Method): boolean {
    return this.compiler.queue.some((task) => this.isOf(method, task));
  }

  /** Levels 1 to 3 count as one queue. */
  queueSize(level: number): number {
    const isCounted = (task: Task): boolean => (level >= 1 && level <= 3 ? task.level <= 3 : task.level === level);
    return this.compiler.queue.filter((task) => level === ANY_LEVEL || isCounted(task)).length;
  }

  isCompilable(method: Method, level: number, isOsr: boolean): boolean {
    const levels = level === ANY_LEVEL ? this.directives.levels : [level];
    return levels.some((each) => this.objection(this.vm.classes.current(method), each, isOsr) === undefined);
  }

  /** Compiles at once, even a method that has never run. Gives nothing if the code is there now, or else the reason. */
  compile(anyVersion: Method, level: number, entryBci = NORMAL_ENTRY): string | undefined {
    const { vm, compiler } = this;
    const method = vm.classes.current(anyVersion);
    const isOsr = entryBci !== NORMAL_ENTRY;
    const objection = this.objection(method, level, isOsr);
    if (objection) return objection;
    const loop = loopStarts(method).find((bci) => method.originalBci(bci) === entryBci);
    if (isOsr && loop === undefined) return `no loop starts at bytecode ${entryBci}`;
    const pc = loop === undefined ? vm.code.entry(method) : vm.code.pcAt(method, Variant.fused, loop);
    if (compiler.units().some((unit) => unit.pc === pc && unit.entryBci === entryBci && unit.level === level))
      return undefined;
    resolveAhead(vm, method);
    return compiler.compileNow({ method, level: level as Level, entryBci, pc });
  }

  /** Drops that code of the method, and all code that has inlined it. Gives the count. */
  deoptimize(method: Method, isOsr: boolean, reason: string): number {
    const isOwn = (task: Task): boolean => this.isOf(method, task) && isOsrTask(task) === isOsr;
    const holdsIt = ({ inlining }: Unit): boolean =>
      inlining.some(({ callee, isInlined }) => isInlined && callee.identity === method.identity);
    const entries = [...this.cache.bySlot.values()].filter(({ unit }) => isOwn(unit) || holdsIt(unit));
    this.compiler.dequeue(isOwn);
    for (const entry of entries) this.cache.drop(entry, { kind: "requested", reason, at: { method, bci: 0 } });
    return entries.length;
  }

  /** Gives the count. */
  deoptimizeAll(reason: string): number {
    const count = this.cache.bySlot.size;
    this.compiler.dequeue(() => true);
    this.cache.dropAll({ kind: "requested", reason });
    return count;
  }

  /** The code that it has stays. Without `isOsr` it holds for its loops too. */
  makeNotCompilable(method: Method, level: number, isOsr: boolean): void {
    this.directives.forbid(method, level, isOsr);
    this.compiler.dequeue((task) => this.isOf(method, task) && !this.isCompilable(method, task.level, isOsrTask(task)));
  }

  inlineFlags(method: Method): Pick<MethodFlags, "dontInline" | "forceInline"> {
    const { dontInline, forceInline } = this.directives.flagsOf(method);
    return { dontInline, forceInline };
  }

  /** For the compilations to come. Gives the old value. */
  setInlineFlag(method: Method, flag: "dontInline" | "forceInline", value: boolean): boolean {
    const flags = this.directives.flagsOf(method);
    const old = flags[flag];
    flags[flag] = value;
    return old;
  }

  /** Resets its counters, its profile and its not-compilable flags. Its code stays. */
  clearState(anyVersion: Method): void {
    const method = this.vm.classes.current(anyVersion);
    const flags = this.directives.flagsOf(method);
    flags.notCompilable.clear();
    flags.notOsrCompilable.clear();
    this.knowledge.historyOf(method).clear();
    this.knowledge.profiles.clear(method);
    this.compiler.restartCounting(method);
  }

  private isOf(method: Method, task: Task): boolean {
    return task.method.identity === method.identity;
  }

  private objection(method: Method, level: number, isOsr: boolean): string | undefined {
    if (method.isAbstract) return "it is abstract";
    const objection = this.directives.objection(method, level, isOsr);
    if (objection) return objection;
    if (unlessItThrows(() => this.vm.code.entry(method)) === undefined) return "its bytecode is not valid";
    const code = isOsr ? this.knowledge.codeOf(method) : this.knowledge.calleeCodeOf(method);
    return typeof code === "string" ? code : undefined;
  }
}
