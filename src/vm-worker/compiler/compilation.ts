import { Instruction } from "../interpreter/instruction.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";
import type { I32 } from "../wasm/code.ts";
import { Builder } from "./builder.ts";
import type { Dependency } from "./code-cache.ts";
import type { Join } from "./joins.ts";
import type { Knowledge } from "./knowledge.ts";
import type { MethodCode } from "./method-code.ts";
import type { InliningDecision, Task } from "./types.ts";
import type { Value } from "./values.ts";

/** The compiled method, or one that is inlined in it. */
export interface Scope {
  readonly code: MethodCode;
  /** The slot at which its frame starts. */
  readonly base: number;
  readonly parent: Scope | undefined;
  /** How often it runs for each entry of the compiled code, by the profile. */
  readonly frequency: number;
  /** The entries that its own profile has counted. */
  readonly entries: number;
  /** Where its returns lead, if it is inlined. */
  readonly returns: Join | undefined;
}

/** One instruction in its scope. */
export class Site {
  readonly scope: Scope;
  readonly pc: number;
  private readonly vm: Vm;

  constructor(vm: Vm, scope: Scope, pc: number) {
    this.vm = vm;
    this.scope = scope;
    this.pc = pc;
  }

  get method(): Method {
    return this.scope.code.method;
  }

  get bci(): number {
    return this.method.originalBci(Math.max(0, this.vm.code.bciAt(this.pc)));
  }

  get x(): number {
    return this.vm.memory.word(this.pc + Instruction.x);
  }

  get y(): number {
    return this.vm.memory.word(this.pc + Instruction.y);
  }

  field(name: "a" | "b" | "c"): number {
    return this.vm.code.field(this.pc, name);
  }

  /** Counted from the compiled method's frame. */
  slot(name: "a" | "b" | "c"): number {
    return this.scope.base + this.field(name);
  }
}

export const TRAP_REASONS = {
  unresolved: "an instruction that had never run",
  branch: "a branch that had never been taken",
  unreached: "a call that had never been made",
  class: "an object of an unexpected class",
  target: "a method handle with another target",
  intrinsic: "a case that the intrinsic does not cover",
  hot: "it is hot",
  stress: "-XX:+DeoptimizeALot",
} as const;

export interface Trap {
  readonly kind: keyof typeof TRAP_REASONS;
  readonly method: Method;
  readonly pc: number;
}

/** Where the code will be. */
export interface Place {
  readonly slot: number;
  /** Among the functions of its module. */
  readonly index: number;
  /** Whether that module imports the table of all code. */
  readonly seesTable: boolean;
}

/** All that belongs to the compilation of one task. */
export class Compilation {
  readonly vm: Vm;
  readonly knowledge: Knowledge;
  readonly task: Task;
  readonly builder: Builder;
  readonly dependencies = new Set<Dependency>();
  readonly traps: Trap[] = [];
  readonly inlining: InliningDecision[] = [];
  /** By the address that holds them. */
  readonly constantObjects = new Map<number, Value>();
  /** Whether the first turn of a loop is being written apart. */
  isPeeling = false;
  /** The bytes that its frames take. */
  extent = 0;
  readonly place: Place;
  private readonly failed: ReadonlySet<number>;

  constructor(vm: Vm, knowledge: Knowledge, task: Task, place: Place) {
    this.vm = vm;
    this.knowledge = knowledge;
    this.task = task;
    this.place = place;
    this.builder = new Builder(task.level);
    this.failed = knowledge.historyOf(task.method).failedSites;
  }

  get isOptimizing(): boolean {
    return this.task.level === 4;
  }

  get isCounting(): boolean {
    return this.task.level === 2 || this.task.level === 3;
  }

  get isProfiling(): boolean {
    return this.task.level === 3;
  }

  /** The code must go when the class does, because another may get its record. */
  mention(type: JavaClass): void {
    if (!type.isPermanent) this.dependencies.add(type.mirror);
  }

  /** Whether the code may take for granted what has always held at that instruction. */
  maySpeculate({ method, pc }: Site): boolean {
    return !this.failed.has(pc) && !this.knowledge.historyOf(method).failedSites.has(pc);
  }

  /** Without a condition it ends the code. */
  trap(kind: Trap["kind"], { method, pc }: Site, condition?: I32): void {
    this.builder.trap(this.place.slot | ((this.traps.push({ kind, method, pc }) - 1) << 16), condition);
  }
}
