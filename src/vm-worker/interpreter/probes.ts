import { u2At } from "../../classfile/cursor.ts";
import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import type { JavaFrame } from "../runtime/frames.ts";
import type { Field } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { Vm } from "../vm.ts";
import { NATIVE_RETURN, Variant } from "./code-writer.ts";
import { Instruction, PATCHED } from "./instruction.ts";

export type MethodFilter = (method: Method) => boolean;
export type FieldUse = "access" | "modification";

const VARIANTS = Object.values(Variant);

export function isReturn(opcode: number): boolean {
  return opcode >= Opcode.ireturn && opcode <= Opcode.return;
}

export function fieldUseOf(opcode: number): FieldUse | undefined {
  if (opcode === Opcode.getstatic || opcode === Opcode.getfield) return "access";
  return opcode === Opcode.putstatic || opcode === Opcode.putfield ? "modification" : undefined;
}

/** What agents watch. A watch patches or moves the code that it concerns, so that nothing else pays for it. */
export class Probes {
  private readonly vm: Vm;
  /** By lineage, so that a breakpoint holds in every equivalent version of a method. */
  private readonly breakpoints = new Map<number, Set<number>>();
  private readonly fields = { access: new Set<Field>(), modification: new Set<Field>() };
  /** Which field a bytecode means is known only once it is resolved, so all that name one of these are patched. */
  private fieldNames = new Set<string>();
  private readonly callFilters: { entry?: MethodFilter | undefined; exit?: MethodFilter | undefined } = {};
  /** By method id: whether the exit filter chose it. */
  private readonly watchedExits: boolean[] = [];
  /** Of the methods that have any. */
  private readonly patches = new Map<Method, string>();
  private trapsIn: ((method: Method) => readonly number[]) | undefined;
  private isLifted = false;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** `bci` must start a bytecode. Setting one twice sets it once. */
  setBreakpoint(method: Method, bci: number): void {
    this.breakpoints.set(method.lineage, (this.breakpoints.get(method.lineage) ?? new Set<number>()).add(bci));
    this.refreshVersionsOf(method);
  }

  clearBreakpoint(method: Method, bci: number): void {
    const bcis = this.breakpoints.get(method.lineage);
    if (bcis?.delete(bci) && bcis.size === 0) this.breakpoints.delete(method.lineage);
    this.refreshVersionsOf(method);
  }

  /** Gives every method these breakpoints, now or when it is decoded. It is for a VM that no agent watches. */
  trapEverywhere(placesIn: (method: Method) => readonly number[]): void {
    this.trapsIn = placesIn;
    for (const method of this.vm.classes.allMethods())
      if (this.vm.code.existingEntry(method, Variant.fused) !== 0 && this.setTraps(method))
        this.refreshVersionsOf(method);
  }

  /** For a method that becomes obsolete. */
  dropBreakpoints(method: Method): void {
    if (this.breakpoints.delete(method.lineage)) this.refreshVersionsOf(method);
  }

  get hasBreakpoints(): boolean {
    return this.breakpoints.size > 0;
  }

  hasBreakpoint(method: Method, bci: number): boolean {
    return this.hasBreakpoints && this.breakpoints.get(method.lineage)?.has(bci) === true;
  }

  /** Chooses the methods for `Hooks.methodEntry` or `methodExit`. The filter must always give one method one answer. */
  watchCalls(end: "entry" | "exit", filter: MethodFilter | undefined): void {
    this.callFilters[end] = filter;
    this.refreshAll();
  }

  watchesEntry(method: Method): boolean {
    return !this.isLifted && !method.isLinker && (this.callFilters.entry?.(method) ?? false);
  }

  get watchesExits(): boolean {
    return this.callFilters.exit !== undefined;
  }

  /** For a method that has been decoded. */
  watchesExit(method: Method): boolean {
    return this.callFilters.exit !== undefined && this.watchedExits[method.id];
  }

  watchField(field: Field, use: FieldUse, on: boolean): void {
    if (on) this.fields[use].add(field);
    else this.fields[use].delete(field);
    const names = new Set([...this.fields.access, ...this.fields.modification].map(({ name }) => name));
    const hasChanged = names.size !== this.fieldNames.size;
    this.fieldNames = names;
    if (hasChanged) this.refreshAll();
  }

  watchesField(field: Field, use: FieldUse): boolean {
    return this.fields[use].has(field);
  }

  get watchesFields(): boolean {
    return this.fieldNames.size > 0;
  }

  /** Has `Hooks.framePop` report this one activation, which must not be a native's. */
  watchFrame(frame: JavaFrame): void {
    frame.pc = this.vm.code.pcAt(frame.method, Variant.watched, frame.stateBci);
  }

  unwatchFrame(frame: JavaFrame): void {
    frame.pc = this.vm.code.pcAt(frame.method, Variant.plain, frame.stateBci);
  }

  /** For code that has just been decoded. */
  applyTo(method: Method): void {
    this.setTraps(method);
    if (this.isInUse) this.refresh(method);
    else this.patchPoints(method);
  }

  get patchedMethods(): Iterable<Method> {
    return this.patches.keys();
  }

  /** Runs `action` on code that has no patches. */
  unpatched<T>(action: () => T): T {
    if (!this.isInUse) return action();
    const { classes } = this.vm;
    for (const method of this.patches.keys()) if (classes.methods[method.id] !== method) this.patches.delete(method);
    const patched = [...this.patches.keys()];
    this.isLifted = true;
    for (const method of patched) this.refresh(method);
    const result = action();
    this.isLifted = false;
    for (const method of patched) this.refresh(method);
    return result;
  }

  private setTraps(method: Method): boolean {
    const places = this.trapsIn?.(method.original) ?? [];
    if (places.length > 0) this.breakpoints.set(method.lineage, new Set(places));
    return places.length > 0;
  }

  private get isInUse(): boolean {
    return (
      this.breakpoints.size > 0 || this.watchesFields || (this.callFilters.entry ?? this.callFilters.exit) !== undefined
    );
  }

  refreshAll(): void {
    for (const method of this.vm.classes.allMethods()) this.refresh(method);
  }

  private refreshVersionsOf(method: Method): void {
    const { classes } = this.vm;
    for (const version of classes.versionsOf(method))
      for (const each of [version, ...classes.instrumentedOf(version)]) this.refresh(each);
  }

  private refresh(method: Method): void {
    const { code, classes } = this.vm;
    if (classes.isUnloaded(method.owner) || code.existingEntry(method, Variant.fused) === 0) return;
    while (this.watchedExits.length <= method.id) this.watchedExits.push(false);
    this.watchedExits[method.id] = !method.isLinker && (this.callFilters.exit?.(method) ?? false);
    const { returns, others } = this.sitesOf(method);
    if (!this.isLifted) this.notePatches(method, others);
    for (const variant of VARIANTS) {
      const entry = code.existingEntry(method, variant);
      if (entry === 0) continue;
      const end = entry + code.count(method, variant) * Instruction.size;
      for (let pc = entry; pc < end; pc += Instruction.size) code.setField(pc, "op", code.opAt(pc) & ~PATCHED);
      const exits = variant === Variant.watched || (!this.isLifted && this.watchesExit(method)) ? returns : [];
      for (const bci of this.isLifted ? exits : [...exits, ...others]) {
        const pc = code.pcAt(method, variant, bci);
        code.setField(pc, "op", code.opAt(pc) | PATCHED);
      }
    }
    this.patchPoints(method);
    code.updateCalls(method);
  }

  private patchPoints(method: Method): void {
    const { code, steering } = this.vm;
    if (steering === undefined) return;
    for (const bci of steering.sitesOf(method)) {
      for (const variant of VARIANTS) {
        const pc = code.existingEntry(method, variant) && code.pcAt(method, variant, bci);
        if (pc !== 0) code.setField(pc, "op", code.opAt(pc) | PATCHED);
      }
    }
  }

  /** Compiled code leaves to the interpreter whatever was patched when it was made. */
  private notePatches(method: Method, sites: readonly number[]): void {
    const calls = [this.watchesEntry(method) && "entry", this.watchesExit(method) && "exit"].filter(Boolean);
    const patches = [...calls, ...sites].join();
    if (patches === (this.patches.get(method) ?? "")) return;
    if (patches === "") this.patches.delete(method);
    else this.patches.set(method, patches);
    const change =
      patches === ""
        ? "an agent has stopped watching it"
        : calls.length > 0
          ? "an agent watches its calls"
          : "its breakpoints or field watches have changed";
    this.vm.compiler.dropCodeOf(method, "watched", change);
  }

  /** The method's returns, and its breakpoints and uses of watched fields. */
  private sitesOf(method: Method): { returns: number[]; others: number[] } {
    const bytecode = method.code?.bytecode;
    const others = Array.from(
      this.breakpoints.get(method.lineage) ?? [],
      (bci) => method.instrumentation?.startOf(bci) ?? bci,
    );
    if (bytecode === undefined) return { returns: [NATIVE_RETURN], others };
    const returns: number[] = [];
    const pool = method.version.constantPool;
    for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1) {
      if (isReturn(bytecode[bci])) returns.push(bci);
      else if (
        this.watchesFields &&
        fieldUseOf(bytecode[bci]) &&
        this.fieldNames.has(pool.member(u2At(bytecode, bci + 1)).name)
      ) {
        others.push(bci);
      }
    }
    return { returns, others };
  }
}
