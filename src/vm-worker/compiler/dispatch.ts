import * as calls from "../interpreter/calls.ts";
import { classOf, int } from "../interpreter/emitter.ts";
import type { Op } from "../interpreter/handlers.ts";
import { Exit } from "../interpreter/instruction.ts";
import { METASPACE } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import { selectMethod } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import { either, type I32, Local } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Call } from "./calls.ts";
import type { Compilation, Site } from "./compilation.ts";
import { constantObject, readField } from "./constants.ts";
import { countCall, countClass } from "./counting.ts";
import { considerInlining, frequencyOf } from "./inlining.ts";
import { Join, onCondition } from "./joins.ts";
import { KnowingEmitter } from "./knowing-emitter.ts";
import { unlessItThrows } from "./method-code.ts";
import type { Value } from "./values.ts";

/** Below this many entries a profile proves nothing. */
const MATURE = 100;
/** Of a call's receivers, the share that a class needs for a path of its own where there are many. */
const LEAST_SHARE = 0.3;

function percent(share: number): string {
  return share < 0.01 ? "under 1%" : share > 0.99 && share < 1 ? "over 99%" : `${Math.round(share * 100)}%`;
}

/** Finds the target of a call where it can. */
export class Dispatch {
  private readonly compilation: Compilation;
  private readonly site: Site;
  private readonly call: Call;

  constructor(compilation: Compilation, site: Site, call: Call) {
    this.compilation = compilation;
    this.site = site;
    this.call = call;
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
    if (op === calls.invokeStatic || op === calls.invokeDirect) this.call.toResolved(op === calls.invokeDirect);
    else if (op !== calls.invokeDynamic && op !== calls.invokeHandle) this.link(op);
    else {
      builder.state.set(site.slot("b"), constantObject(compilation, site.y));
      this.call.toResolved(op === calls.invokeHandle);
    }
  }

  /** `offset` is that of the vtable's entry, or 0 for the pair table, which needs `named`. */
  private select(offset: number, named: Method | undefined): void {
    const { compilation, site } = this;
    const { receiver } = this.call;
    const { builder, vm, knowledge } = compilation;
    builder.requireNonNull(receiver);
    countClass(compilation, site, receiver);
    const targetIn = (type: JavaClass): Method | undefined => {
      if (offset === 0) return unlessItThrows(() => vm.classes.current(selectMethod(vm, type, named as Method)));
      const isHeir = named === undefined || type.isSubclassOf(named.owner);
      return isHeir ? vm.classes.methodAtAddress(vm.memory.word(type.mirror + offset)) : undefined;
    };
    const dispatch = (): void => {
      if (named) this.call.note(named, false, "it has several targets");
      const type = builder.compute("i32", classOf(receiver.code)).code;
      const emitter = new KnowingEmitter(vm, builder, 0, []);
      this.call.toUnknown(
        offset === 0
          ? emitter.lookUpPair(type, int((named as Method).address), Exit.dispatchMiss)
          : i32.load(type, offset),
      );
    };

    const { type, isExact } = builder.state.factsOf(receiver);
    const exact = type && isExact ? targetIn(type) : undefined;
    if (exact) {
      this.call.toKnown(exact, "the receiver's class is known");
      return;
    }
    const inherited = offset !== 0 && named && (type?.isSubclassOf(named.owner) ? targetIn(type) : named);
    if (inherited && !inherited.isAbstract && knowledge.isUnique(inherited)) {
      compilation.dependencies.add(inherited.address);
      this.call.toKnown(vm.classes.current(inherited), "no loaded class overrides it");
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
    const { compilation, site } = this;
    const { receiver } = this.call;
    const { builder } = compilation;
    const join = new Join(builder, builder.reserveOpenings());
    const test = (type: JavaClass): I32 => i32.eq(classOf(receiver.code), int(type.mirror));
    const take = ({ type, share, target }: (typeof cases)[number]): void => {
      compilation.mention(type);
      builder.state.learn(receiver, { type, isExact: true });
      this.call.toKnown(target, `${percent(share)} of receivers are ${type.binaryName}`, share);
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
      if (value) state.set(this.call.args + index, value);
    });
    if (op !== calls.linkToStatic) builder.requireNonNull(this.call.receiver);
    const read = (object: Value, offset: number): Value =>
      readField(compilation, object, offset, "i32", i32.load(object.code, offset), compilation.isOptimizing);
    const member =
      op === calls.invokeBasic
        ? read(read(this.call.receiver, site.x & 0xffff), site.x >>> 16)
        : state.get(site.slot("b"));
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
      compilation.mention(method.owner);
      if (op === calls.linkToSelected) this.select(index.likelyInt, method);
      else this.call.toKnown(method, "the method handle has this target");
    } else if (op === calls.linkToSelected) {
      const [found, type] = [new Local("i32"), builder.compute("i32", classOf(this.call.receiver.code)).code];
      const selected = new KnowingEmitter(vm, builder, 0, []).lookUpPair(type, target.code, Exit.dispatchMiss);
      builder.emit(either(index.code, found.set(i32.load(i32.add(type, index.code))), found.set(selected)));
      this.call.toUnknown(found.get);
    } else this.call.toUnknown(target.code);
  }
}
