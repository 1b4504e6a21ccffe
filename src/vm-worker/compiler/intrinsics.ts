import { classOf, int } from "../interpreter/emitter.ts";
import { widthOf } from "../interpreter/handlers.ts";
import { type Context, contextFor, type Intrinsic } from "../interpreter/intrinsics/intrinsic.ts";
import type { Ref } from "../memory/layout.ts";
import { hasFinalizer } from "../runtime/finalization.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import { BLOCK, branch, CLOSE, type Expr, Label, Opening, type ResultType, type Statement } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Compilation, Site } from "./compilation.ts";
import { alternative, Join } from "./joins.ts";
import { KnowingEmitter } from "./knowing-emitter.ts";
import { ALL_ELEMENTS, EVERYTHING, keyOf } from "./state.ts";
import { exactly, type Value } from "./values.ts";

/** The class that a `Class` object stands for, if that is known or can be made sure of. */
function mirroredBy(compilation: Compilation, site: Site, value: Value): JavaClass | undefined {
  const { vm } = compilation;
  const mirror = (value.constant ?? (compilation.maySpeculate(site) ? value.likelyObject : 0)) as Ref | undefined;
  if (!mirror || vm.objects.classOf(mirror) !== vm.classes.core.Class) return undefined;
  if (value.constant === undefined) compilation.trap("target", site, i32.ne(value.code, int(mirror)));
  const type = vm.classes.ofMirror(mirror);
  compilation.mention(type);
  return type;
}

/** Gives the result of an intrinsic where it is known, or else `compute`'s, with what is known about it. */
function withKnowledge(
  compilation: Compilation,
  site: Site,
  args: Value[],
  compute: () => Value | undefined,
): Value | undefined {
  const { vm, builder } = compilation;
  const { owner, name } = site.x === 0 ? site.method : vm.classes.methodAtAddress(site.x);
  const { type, isExact, isNonNull } = args.length > 0 ? builder.state.factsOf(args[args.length - 1]) : exactly(owner);
  if (name === "getClass" && isNonNull) {
    const result = type && isExact ? builder.constant(type.mirror) : builder.compute("i32", classOf(args[0].code));
    result.facts = exactly(vm.classes.core.Class);
    return result;
  }
  if (name === "<init>" && type && isExact && !hasFinalizer(type)) return undefined;
  const classAt = ["isInstance", "isPrimitive", "newArray", "allocateInstance"].includes(name)
    ? Number(name === "allocateInstance")
    : -1;
  const mirrored = classAt < 0 ? undefined : mirroredBy(compilation, site, args[classAt]);
  if (mirrored) args[classAt] = builder.constant(mirrored.mirror);
  if (name === "isPrimitive" && mirrored) return builder.constant(Number(mirrored.isPrimitive));
  if (name === "isInstance" && mirrored && isNonNull && type?.isAssignableTo(mirrored)) return builder.constant(1);
  const result = compute();
  if (result === undefined) return undefined;
  if (name === "isInstance" && mirrored) result.proves = { object: args[1], type: mirrored };
  else if (name === "allocateInstance" && mirrored) result.facts = exactly(mirrored);
  else if (name === "newArray") builder.state.bounds.set(keyOf(result, 0), args[1]);
  return result;
}

/** `callMethod` writes the call that it falls back on. At first the code leaves that to the interpreter. */
export function translateIntrinsic(
  compilation: Compilation,
  site: Site,
  intrinsic: Intrinsic,
  callMethod: () => void,
): void {
  const { vm, builder } = compilation;
  const { types, result: resultType, effect } = intrinsic;
  let slot = site.slot("b");
  const args = types.map((type) => {
    slot += widthOf(type);
    return builder.state.get(slot - widthOf(type));
  });
  const slow = new Label();
  let mayGiveUp = false;
  const emit = (): Expr<ResultType> => {
    const emitter = new KnowingEmitter(vm, builder, site.x, args);
    const plain = contextFor(emitter, slow);
    const noting = (statement: Statement): Statement => {
      mayGiveUp = true;
      return statement;
    };
    const context: Context = {
      machine: emitter,
      unless: (condition) => noting(plain.unless(condition)),
      unlessNull: (argument) =>
        builder.state.factsOf(emitter.operand(argument) as Value).isNonNull ? [] : noting(plain.unlessNull(argument)),
      get giveUp() {
        return noting(plain.giveUp);
      },
    };
    return intrinsic.emit(context, ...args.map((value, index) => value.as(types[index])));
  };
  const apply = (code: Expr<ResultType>): Value | undefined => {
    if (effect !== "none") builder.weight += 10;
    if (resultType !== "void")
      return args.find((each) => each.isWrittenAs(code as Expr)) ?? builder.compute(resultType, code as Expr);
    builder.emit(code as Statement);
    return undefined;
  };
  const deliver = (result: Value | undefined): void => {
    if (effect !== "none") builder.endRun();
    if (effect !== "none") builder.wrote(effect === "any" ? EVERYTHING : ALL_ELEMENTS);
    builder.state.truncate(site.slot("a"));
    if (result) builder.state.set(site.slot("a"), result);
  };
  if (compilation.maySpeculate(site)) {
    const compute = (): Value | undefined => {
      const code = emit();
      if (!mayGiveUp) return apply(code);
      const done = new Label();
      builder.emit([new Opening(BLOCK, done), new Opening(BLOCK, slow)]);
      const result = apply(code);
      builder.emit([branch(done), CLOSE]);
      alternative(builder, () => compilation.trap("intrinsic", site));
      builder.emit([CLOSE]);
      return result;
    };
    deliver(withKnowledge(compilation, site, args, compute));
    return;
  }
  builder.endRun();
  const join = new Join(builder, builder.reserveOpenings());
  builder.emit([new Opening(BLOCK, slow)]);
  alternative(builder, () => {
    builder.standAt(site.pc, site.scope.base);
    deliver(apply(emit()));
    join.jump();
    builder.endRun();
  });
  builder.emit([CLOSE]);
  builder.standAt(site.pc, site.scope.base);
  callMethod();
  if (builder.isLive) join.jump();
  join.enter();
}
