// Finds the target of a call where it can, and inlines or calls it.

import * as calls from "../interpreter/calls.ts";
import { classOf, int } from "../interpreter/emitter.ts";
import type { Op } from "../interpreter/handlers.ts";
import { Exit, Instruction } from "../interpreter/instruction.ts";
import { INLINED, METASPACE } from "../memory/layout.ts";
import { isCallPlumbing } from "../natives/jdk/internal/reflect/Reflection.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import { selectMethod } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import { JavaError } from "../runtime/requests.ts";
import { call, callIndirect, either, type I32, Local, type ValueType } from "../wasm/code.ts";
import { i32, i64 } from "../wasm/instructions.ts";
import type { Compilation, Scope, Site } from "./compilation.ts";
import { constantObject, readField } from "./constants.ts";
import { callDriver, slotOf } from "./convention.ts";
import { countCall, countClass } from "./counting.ts";
import { considerInlining, depthOf, frequencyOf } from "./inlining.ts";
import { Join, onCondition } from "./joins.ts";
import { KnowingEmitter } from "./knowing-emitter.ts";
import { METHOD_KEY } from "./profile.ts";
import { EVERYTHING } from "./state.ts";
import { NORMAL_ENTRY } from "./types.ts";
import type { Value } from "./values.ts";

const RESULT_TYPES: Record<string, ValueType | undefined> = { J: "i64", F: "f32", D: "f64" };

/** Below this many entries a profile proves nothing. */
const MATURE = 100;
/** Of a call's receivers, the share that a class needs for a path of its own where there are many. */
const LEAST_SHARE = 0.3;

function percent(share: number): string {
  return share < 0.01 ? "under 1%" : share > 0.99 && share < 1 ? "over 99%" : `${Math.round(share * 100)}%`;
}

/** Translates one call. Its arguments start at slot `a`, and its result is left there. */
export class Call {
  private readonly compilation: Compilation;
  private readonly site: Site;
  private readonly args: number;
  private readonly translateScope: (scope: Scope) => void;

  constructor(compilation: Compilation, site: Site, translateScope: (scope: Scope) => void) {
    this.compilation = compilation;
    this.site = site;
    this.args = site.slot("a");
    this.translateScope = translateScope;
  }

  translate(op: Op): void {
    const { compilation, site } = this;
    const { builder, vm, knowledge } = compilation;
    const isUnreached = site.scope.entries >= MATURE && knowledge.profiles.read(site.method, site.pc) === 0;
    if (isUnreached && compilation.maySpeculate(site)) {
      compilation.trap("unreached", site);
      return;
    }
    if (op === calls.invokeVirtual || op === calls.invokeInterface) {
      const named = op === calls.invokeVirtual ? site.scope.code.memberAt(site.pc) : vm.classes.methodAtAddress(site.x);
      this.select(op === calls.invokeVirtual ? site.x : 0, named as Method | undefined);
      return;
    }
    countCall(compilation, site);
    if (op === calls.invokeStatic || op === calls.invokeDirect) this.toResolved(op === calls.invokeDirect);
    else if (op !== calls.invokeDynamic && op !== calls.invokeHandle) this.link(op);
    else {
      builder.state.set(site.slot("b"), constantObject(compilation, site.y));
      this.toResolved(op === calls.invokeHandle);
    }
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

  private get receiver(): Value {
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

  private note(callee: Method, isInlined: boolean, reason: string): void {
    this.compilation.inlining.push({ depth: depthOf(this.site.scope), bci: this.site.bci, callee, isInlined, reason });
  }

  /** `offset` is that of the vtable's entry, or 0 for the pair table, which needs `named`. */
  private select(offset: number, named: Method | undefined): void {
    const { compilation, site, receiver } = this;
    const { builder, vm, knowledge } = compilation;
    builder.requireNonNull(receiver);
    countClass(compilation, site, receiver);
    const targetIn = (type: JavaClass): Method | undefined => {
      if (offset === 0) return selectQuietly(compilation, type, named as Method);
      const isHeir = named === undefined || type.isSubclassOf(named.owner);
      return isHeir ? vm.classes.methodAtAddress(vm.memory.word(type.mirror + offset)) : undefined;
    };
    const dispatch = (): void => {
      if (named) this.note(named, false, "it has several targets");
      const type = builder.compute("i32", classOf(receiver.code)).code;
      const emitter = new KnowingEmitter(vm, builder, 0, []);
      this.toUnknown(
        offset === 0
          ? emitter.lookUpPair(type, int((named as Method).address), Exit.dispatchMiss)
          : i32.load(type, offset),
      );
    };

    const { type, isExact } = builder.state.factsOf(receiver);
    const exact = type && isExact ? targetIn(type) : undefined;
    if (exact) {
      this.toKnown(exact, "the receiver's class is known");
      return;
    }
    const inherited = offset !== 0 && named && (type?.isSubclassOf(named.owner) ? targetIn(type) : named);
    if (inherited && !inherited.isAbstract && knowledge.isUnique(inherited)) {
      compilation.dependencies.add(inherited.address);
      this.toKnown(vm.classes.current(inherited), "no loaded class overrides it");
      return;
    }
    if (!compilation.isOptimizing) {
      dispatch();
      return;
    }
    const likely =
      named && receiver.likelyObject && compilation.maySpeculate(site) && vm.objects.classOf(receiver.likelyObject);
    const seen = likely
      ? { classes: [{ type: likely, share: 1 }], hasOthers: false }
      : knowledge.profiles.classesAt(site.method, site.pc);
    const frequency = frequencyOf(compilation, site);
    const cases = seen.classes.flatMap((each) => {
      const target = (type === undefined || each.type.isAssignableTo(type)) && targetIn(each.type);
      if (!target) return [];
      const isInlined = typeof considerInlining(compilation, site, target, frequency * each.share) !== "string";
      const isWorthAPath = seen.hasOthers ? isInlined && each.share >= LEAST_SHARE : isInlined || offset === 0;
      return isWorthAPath ? [{ ...each, target }] : [];
    });
    const isComplete = cases.length === seen.classes.length && !seen.hasOthers && compilation.maySpeculate(site);
    this.branchOnClass(cases, cases.length > 0 && isComplete ? undefined : dispatch);
  }

  /** Without `otherwise`, any other class traps. */
  private branchOnClass(
    cases: readonly { type: JavaClass; share: number; target: Method }[],
    otherwise?: () => void,
  ): void {
    const { compilation, site, receiver } = this;
    const { builder } = compilation;
    const join = new Join(builder, builder.reserveOpenings());
    const test = (type: JavaClass): I32 => i32.eq(classOf(receiver.code), int(type.mirror));
    const take = ({ type, share, target }: (typeof cases)[number]): void => {
      builder.state.learn(receiver, { type, isExact: true });
      this.toKnown(target, `${percent(share)} of receivers are ${type.binaryName}`, share);
      if (builder.isLive) join.jump();
    };
    for (const each of otherwise ? cases : cases.slice(0, -1)) {
      builder.endRun();
      onCondition(builder, test(each.type), () => {
        take(each);
        builder.endRun();
      });
    }
    builder.standAt(site.pc, site.scope.base);
    if (otherwise) {
      otherwise();
      join.jump();
    } else {
      const last = cases[cases.length - 1];
      compilation.trap("class", site, i32.eqz(test(last.type)));
      take(last);
    }
    join.enter();
  }

  /** `invokeBasic` and the `linkTo` methods. Their target is in an object, and can change. */
  private link(op: Op): void {
    const { compilation, site } = this;
    const { builder, vm } = compilation;
    const { state } = builder;
    state.slots.slice(site.scope.base, site.scope.base + site.field("c")).forEach((value, index) => {
      if (value) state.set(this.args + index, value);
    });
    if (op !== calls.linkToStatic) builder.requireNonNull(this.receiver);
    const read = (object: Value, offset: number): Value =>
      readField(compilation, object, offset, "i32", i32.load(object.code, offset), compilation.isOptimizing);
    const member =
      op === calls.invokeBasic ? read(read(this.receiver, site.x & 0xffff), site.x >>> 16) : state.get(site.slot("b"));
    const target = read(member, site.y);
    const index = op === calls.linkToSelected ? read(member, site.x) : builder.constant(0);
    const address = target.likelyInt ?? 0;
    const isMember =
      member.likelyObject && vm.objects.classOf(member.likelyObject).name === "java/lang/invoke/MemberName";
    if (isMember && address >= METASPACE.start && index.likelyInt !== undefined && compilation.maySpeculate(site)) {
      const differs = i32.or(i32.xor(target.code, int(address)), i32.xor(index.code, int(index.likelyInt)));
      // A member is resolved once.
      if (!member.isCertain) compilation.trap("target", site, differs);
      const method = vm.classes.methodAtAddress(address);
      if (op === calls.linkToSelected) this.select(index.likelyInt, method);
      else this.toKnown(method, "the method handle has this target");
    } else if (op === calls.linkToSelected) {
      const [found, type] = [new Local("i32"), builder.compute("i32", classOf(this.receiver.code)).code];
      const selected = new KnowingEmitter(vm, builder, 0, []).lookUpPair(type, target.code, Exit.dispatchMiss);
      builder.emit(either(index.code, found.set(i32.load(i32.add(type, index.code))), found.set(selected)));
      this.toUnknown(found.get);
    } else this.toUnknown(target.code);
  }

  private toKnown(callee: Method, how: string, share = 1): void {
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
  private toUnknown(callee: I32, isSelf = false): void {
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

/** Nothing where the call would throw. */
function selectQuietly({ vm }: Compilation, type: JavaClass, named: Method): Method | undefined {
  try {
    return vm.classes.current(selectMethod(vm, type, named));
  } catch (error) {
    if (error instanceof JavaError) return undefined;
    throw error;
  }
}
