// Walks the decoded code of a method, and of all that it inlines, once.

import { slotsOf } from "../../classfile/descriptors.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import * as branches from "../interpreter/branches.ts";
import * as calls from "../interpreter/calls.ts";
import { int, register, setRegister } from "../interpreter/emitter.ts";
import { OPERAND_OPS, type Op } from "../interpreter/handlers.ts";
import { Instruction, PATCHED } from "../interpreter/instruction.ts";
import { INTRINSIC_OPS } from "../interpreter/intrinsics/intrinsic.ts";
import { enterSynchronized, lock, unlock } from "../interpreter/locking.ts";
import { unresolved } from "../interpreter/moves.ts";
import { throwException } from "../interpreter/throwing.ts";
import { FrameLayout, Register } from "../memory/layout.ts";
import { branch, type Code, returnWith } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import { Call } from "./calls.ts";
import { type Compilation, type Scope, Site } from "./compilation.ts";
import { type Exits, translateBranch, translateSwitch } from "./control.ts";
import { FUEL_MARGIN } from "./convention.ts";
import { countEntry } from "./counting.ts";
import { Dispatch } from "./dispatch.ts";
import { casesAt, type Item, type Loop, startOf } from "./flow.ts";
import { isWorthPeeling } from "./inlining.ts";
import { translateIntrinsic } from "./intrinsics.ts";
import { Join, LoopHead, type Target } from "./joins.ts";
import { KnowingEmitter } from "./knowing-emitter.ts";
import type { LoopEffects } from "./method-code.ts";
import { translateMove } from "./moves.ts";
import { translateOperation } from "./operations.ts";
import { NORMAL_ENTRY } from "./types.ts";
import type { Value } from "./values.ts";

const MONITOR_SLOT = FrameLayout.monitor / 4;

class Translator implements Exits {
  private readonly compilation: Compilation;
  private readonly scope: Scope;
  /** By pc: where a jump from the current place may lead. */
  private readonly targets = new Map<number, { readonly target: Target; readonly level: Code[] }>();
  /** Stands for the list of items that is being translated. */
  private level: Code[] = [];
  private pc = 0;

  constructor(compilation: Compilation, scope: Scope) {
    this.compilation = compilation;
    this.scope = scope;
  }

  translate(entry: number): void {
    const { compilation, scope } = this;
    const { method } = scope.code;
    compilation.dependencies.add(method);
    if (!method.version.isOriginal) compilation.dependencies.add(method.version);
    compilation.mention(method.owner);
    compilation.extent = Math.max(compilation.extent, scope.base * 4 + method.frameBytes);
    const isLoop = scope.parent === undefined && compilation.task.entryBci !== NORMAL_ENTRY;
    if (!isLoop) countEntry(compilation, this.standAt(entry), false);
    const flow = scope.code.flowFrom(entry);
    // What follows a loop has seldom run by then, so the loop's code ends with it.
    this.translateItems(isLoop ? flow.slice(0, 1) : flow);
  }

  goTo(pc: number): void {
    const { builder } = this.compilation;
    const found = this.targets.get(pc);
    // Outside the loop that is compiled, or in one that has two ways in.
    if (found === undefined) builder.finish(branch(builder.exitLabel));
    else {
      if (pc <= this.pc) builder.state.tick();
      builder.state.truncate(this.scope.base + this.scope.code.topAt(pc));
      found.target.jump();
    }
  }

  isCompiled(pc: number): boolean {
    return this.targets.has(pc);
  }

  isNear(pc: number): boolean {
    return this.targets.get(pc)?.level === this.level;
  }

  /** The code falls into the first. */
  private translateItems(items: readonly Item[]): void {
    const { builder } = this.compilation;
    const level = builder.reserveOpenings();
    const joins = items.map((item, index) => {
      const target = index === 0 ? undefined : new Join(builder, level);
      if (target) this.targets.set(startOf(item), { target, level });
      return target;
    });
    items.forEach((item, index) => {
      const start = startOf(item);
      if (index > 0) this.targets.delete(start);
      if (joins[index]?.enter() === false) return;
      this.level = level;
      if ("items" in item) this.translateLoop(item, level);
      else this.translateBlock(item.start, item.end);
    });
  }

  private translateLoop(loop: Loop, level: Code[]): void {
    const { compilation, scope } = this;
    const { builder } = compilation;
    const start = startOf(loop);
    const known = scope.code.effectsOf(loop);
    const effects = isWorthPeeling(compilation, scope, loop) ? this.peel(loop, known, level) : known;
    if (effects) {
      const head = new LoopHead(builder, effects, scope.base, scope.base + scope.code.stackSlot);
      this.targets.set(start, { target: head, level: [] });
      const site = this.standAt(start);
      builder.requireFuel();
      countEntry(compilation, site, true);
      this.translateItems(loop.items);
      head.close();
    }
    this.targets.delete(start);
  }

  /**
   * Writes a loop's first turn before it. What that has checked or loaded, and has not overwritten, need not be done
   * again. Gives nothing if no second turn can follow.
   */
  private peel(loop: Loop, { assigned }: LoopEffects, level: Code[]): LoopEffects | undefined {
    const { compilation } = this;
    const { builder, inlining } = compilation;
    const { slots } = builder.state;
    // It must take every path that a later turn may, so it knows nothing of what changes.
    for (const local of assigned.keys()) {
      const value = slots[this.scope.base + local];
      if (value) slots[this.scope.base + local] = builder.value(value.type, value.as(value.type));
    }
    const again = new Join(builder, level);
    const [weight, writes, decisions] = [builder.weight, builder.writes.length, inlining.length];
    this.targets.set(startOf(loop), { target: again, level: [] });
    compilation.isPeeling = true;
    this.translateItems(loop.items);
    compilation.isPeeling = false;
    if (!again.enter()) return undefined;
    builder.weight = weight;
    inlining.length = decisions;
    return { assigned, writes: new Set(builder.writes.slice(writes)) };
  }

  private standAt(pc: number): Site {
    const { compilation, scope } = this;
    const { builder } = compilation;
    this.pc = pc;
    builder.state.truncate(scope.base + scope.code.topAt(pc));
    builder.standAt(pc, scope.base);
    if (builder.state.unchecked >= FUEL_MARGIN - 2) builder.requireFuel();
    return new Site(compilation.vm, scope, pc);
  }

  private translateBlock(start: number, end: number): void {
    const { compilation } = this;
    const { builder, vm } = compilation;
    for (let pc = start; pc < end && builder.isLive; pc += Instruction.size) {
      // The debugger should find the frames as this code has them, and not as the interpreter would redo them.
      if (vm.code.opAt(pc) >= PATCHED) builder.endRun();
      const site = this.standAt(pc);
      if (vm.options.deoptimizeALot) this.leaveNowAndThen(site);
      this.translateInstruction(site, vm.code.opAt(pc));
    }
    if (!builder.isLive) return;
    if (!this.isCompiled(end)) this.standAt(end);
    this.pc = end - Instruction.size;
    this.goTo(end);
  }

  private leaveNowAndThen(site: Site): void {
    const left = register(Register.countdown);
    this.compilation.builder.emit(setRegister(Register.countdown, i32.sub(left, int(1))));
    this.compilation.trap("stress", site, i32.lt(left, int(0)));
  }

  private translateInstruction(site: Site, op: Op): void {
    const { compilation } = this;
    const { builder, vm } = compilation;
    const withOperands = OPERAND_OPS[op];
    const intrinsic = INTRINSIC_OPS[op];
    const call = (): Call =>
      new Call(compilation, site, (scope) => translateScope(compilation, scope, scope.code.entry));
    if (op >= PATCHED || op === throwException.op) builder.finish(branch(builder.exitLabel));
    else if (withOperands) {
      const { does, lastIsConstant } = withOperands;
      if ("test" in does) translateBranch(compilation, site, does, lastIsConstant, this);
      else translateOperation(compilation, site, does, lastIsConstant);
    } else if (translateMove(builder, site, op)) return;
    else if (intrinsic)
      translateIntrinsic(compilation, site, intrinsic, () =>
        site.x === 0 ? call().toNative() : call().toResolved(site.y !== 0),
      );
    else if (calls.CALL_OPS.includes(op)) new Dispatch(compilation, site, call()).translate(op);
    else if (calls.RETURN_OPS.includes(op)) this.translateReturn(site, op);
    else if (op === branches.goForward || op === branches.goBack) this.goTo(site.x);
    else if (op === branches.incrementAndGoBack) this.incrementAndGoBack(site);
    else if (op === branches.tableSwitch.op || op === branches.lookupSwitch.op)
      translateSwitch(compilation, site, casesAt(vm.memory, site.pc, op === branches.tableSwitch.op), this);
    else if (op === calls.callNative) call().toNative();
    else if (op === enterSynchronized) this.lockOnEntry(site);
    else if (op === unresolved) this.translateUnresolved(site);
    // What is left, such as `multianewarray`, is the runtime's work in any case.
    else builder.finish(branch(builder.exitLabel));
  }

  /** A test of null resolves nothing, so a cast to `Void` stays unresolved for good. */
  private translateUnresolved(site: Site): void {
    const { compilation } = this;
    const { builder } = compilation;
    const opcode = site.scope.code.opcodeAt(site.pc);
    const tested =
      opcode === Opcode.checkcast || opcode === Opcode.instanceof ? builder.state.get(site.slot("b")) : undefined;
    if (tested?.constant !== 0) compilation.trap("unresolved", site, tested?.code);
    if (tested) builder.state.set(site.slot("a"), builder.constant(0));
  }

  private incrementAndGoBack(site: Site): void {
    const { builder } = this.compilation;
    builder.state.set(
      site.slot("a"),
      builder.compute("i32", i32.add(builder.state.get(site.slot("a")).code, int(site.y))),
    );
    this.goTo(site.x);
  }

  private lockOnEntry(site: Site): void {
    const { builder, vm } = this.compilation;
    const object = site.x === 0 ? builder.state.get(this.scope.base) : builder.constant(site.x);
    builder.change(lock(new KnowingEmitter(vm, builder, 0, []), object.code));
    builder.state.set(site.slot("a"), object);
  }

  private translateReturn(site: Site, op: Op): void {
    const { builder, vm } = this.compilation;
    const { state } = builder;
    const { base, returns } = this.scope;
    let result: Value | undefined;
    if (op === calls.returnConstant) result = builder.constant(site.y);
    else if (slotsOf(site.method.type.returnType) > 0) result = state.get(site.slot("b"));
    // A boolean that has been tested is still known by what it proves.
    if (op === calls.returnNarrowed && result?.proves === undefined)
      result = builder.compute("i32", calls.narrowed((result as Value).code, int(site.x), int(site.y)));
    if (op === calls.returnSynchronized)
      builder.change(
        unlock(new KnowingEmitter(vm, builder, 0, []), state.get(site.slot("c") + MONITOR_SLOT).code, true),
      );
    if (returns === undefined) {
      builder.finish([result ? builder.store(0, result) : [], returnWith(builder.fuelAfter(state.ticks))]);
      return;
    }
    state.truncate(base);
    if (result) state.set(base, result);
    returns.jump();
  }
}

export function translateScope(compilation: Compilation, scope: Scope, entry: number): void {
  new Translator(compilation, scope).translate(entry);
}
