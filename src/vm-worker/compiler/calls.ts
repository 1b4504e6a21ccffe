import { int } from "../interpreter/emitter.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { INLINED } from "../memory/layout.ts";
import { isCallPlumbing } from "../natives/jdk/internal/reflect/Reflection.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import { call, callIndirect, type I32, type ValueType } from "../wasm/code.ts";
import { i32, i64 } from "../wasm/instructions.ts";
import type { Compilation, Scope, Site } from "./compilation.ts";
import { callDriver, slotOf } from "./convention.ts";
import { considerInlining, depthOf, frequencyOf } from "./inlining.ts";
import { Join } from "./joins.ts";
import { METHOD_KEY } from "./profile.ts";
import { EVERYTHING } from "./state.ts";
import { NORMAL_ENTRY } from "./types.ts";
import type { Value } from "./values.ts";

const RESULT_TYPES: Record<string, ValueType | undefined> = { J: "i64", F: "f32", D: "f64" };

/** Inlines or makes one call. Its arguments start at slot `a`, and its result is left there. */
export class Call {
  private readonly compilation: Compilation;
  private readonly site: Site;
  readonly args: number;
  private readonly translateScope: (scope: Scope) => void;

  constructor(compilation: Compilation, site: Site, translateScope: (scope: Scope) => void) {
    this.compilation = compilation;
    this.site = site;
    this.args = site.slot("a");
    this.translateScope = translateScope;
  }

  /** Calls the method `x`. */
  toResolved(hasReceiver: boolean): void {
    if (hasReceiver) this.compilation.builder.requireNonNull(this.receiver);
    this.toKnown(this.compilation.vm.classes.methodAtAddress(this.site.x), "it is the only target");
  }

  /** Runs the native method whose frame this is. */
  toNative(): void {
    const { builder } = this.compilation;
    const { pc, scope, method } = this.site;
    const caller =
      method.name === "getCallerClass" && method.owner.isBoot ? this.callerClass(scope.parent?.parent) : undefined;
    if (caller) {
      builder.state.set(this.args, builder.constant(caller.mirror));
      return;
    }
    this.prepare();
    const frame = i32.add(builder.fp.get, int(scope.base * 4));
    this.resume(callDriver("native", frame, int(pc), builder.fuelAfter(builder.state.ticks)));
  }

  /** What `Reflection.getCallerClass` would find from that frame on, if it is among those that are inlined. */
  private callerClass(scope: Scope | undefined): JavaClass | undefined {
    if (scope === undefined) return undefined;
    const { method } = scope.code;
    return isCallPlumbing(this.compilation.vm, method) ? this.callerClass(scope.parent) : method.owner;
  }

  get receiver(): Value {
    return this.compilation.builder.state.get(this.args);
  }

  private get resultType(): ValueType | undefined {
    const { method, scope, pc } = this.site;
    const descriptor = method.code
      ? method.version.constantPool.descriptorOf(scope.code.constantIndexAt(pc))
      : method.descriptor;
    const letter = descriptor[descriptor.lastIndexOf(")") + 1];
    return letter === "V" ? undefined : (RESULT_TYPES[letter] ?? "i32");
  }

  note(callee: Method, isInlined: boolean, reason: string): void {
    this.compilation.inlining.push({ depth: depthOf(this.site.scope), bci: this.site.bci, callee, isInlined, reason });
  }

  toKnown(callee: Method, how: string, share = 1): void {
    const { compilation, site, args } = this;
    const { builder, knowledge, task } = compilation;
    const frequency = frequencyOf(compilation, site) * share;
    const code = considerInlining(compilation, site, callee, frequency);
    this.note(callee, typeof code !== "string", typeof code === "string" ? code : how);
    if (typeof code === "string") {
      this.toUnknown(int(callee.address), callee === task.method && typeof knowledge.calleeCodeOf(callee) !== "string");
      return;
    }
    const { state } = builder;
    state.truncate(args + callee.argumentSlots);
    state.set(args + callee.headerSlot, builder.constant(site.pc, site.field("a") | ((task.level | INLINED) << 16)));
    state.tick();
    const returns = new Join(builder, builder.reserveOpenings());
    const entries = compilation.isOptimizing ? knowledge.profiles.read(callee, METHOD_KEY) : 0;
    this.translateScope({ code, base: args, parent: site.scope, frequency, entries, returns });
    returns.enter();
  }

  /** The callee is a method's record. */
  toUnknown(callee: I32, isSelf = false): void {
    const { builder, task, place } = this.compilation;
    const { site, args } = this;
    const method = builder.compute("i32", callee).code;
    this.prepare();
    const frame = i32.add(builder.fp.get, int(args * 4));
    const room = i32.sub(builder.room.get, int(args * 4));
    const link = i64.const(site.pc, site.field("a") | (task.level << 16));
    const fuel = builder.fuelAfter(builder.state.ticks + 1);
    const operands = [frame, fuel, room, link, method];
    // Level 3 must get to hear of its successor.
    if (isSelf && task.entryBci === NORMAL_ENTRY && !this.compilation.isCounting)
      this.resume(call(place.index, ...operands));
    else
      this.resume(place.seesTable ? callIndirect(0, slotOf(method), ...operands) : callDriver("dispatch", ...operands));
  }

  private prepare(): void {
    this.compilation.builder.endRun();
    this.compilation.builder.flush();
  }

  /** Goes on after the call, which gives the fuel. */
  private resume(fuel: I32): void {
    const { builder } = this.compilation;
    const { state } = builder;
    const { resultType, args, site } = this;
    builder.emit(builder.fuel.set(fuel));
    state.ticks = 0;
    builder.wrote(EVERYTHING);
    builder.weight += 3;
    state.truncate(args);
    state.stored.length = Math.min(state.stored.length, args);
    if (resultType) builder.load(args, resultType);
    // A callee that has not returned gives no fuel, so it takes this exit too.
    builder.standAt(site.pc + Instruction.size, site.scope.base);
    builder.requireFuel();
  }
}
