// Control flow within a method. `x` is the target.

import { either, type I32, repeatWhile, type Statement, select, type ValueType, when } from "../wasm/code.ts";
import { f32, f64, i32, i64 } from "../wasm/instructions.ts";
import { type Ordered, withNanAs } from "./arithmetic.ts";
import { int } from "./emitter.ts";
import { type Condition, defineOp, defineWithOperands, type Operation } from "./handlers.ts";
import { BACKWARD, Exit } from "./instruction.ts";
import type { Machine } from "./machine.ts";

/** In the order of the opcodes `ifeq` to `ifle`. */
const CONDITIONS = ["eq", "ne", "lt", "ge", "gt", "le"] as const;

function branches<Type extends ValueType>(type: Type, ops: Ordered<Type>, backward = false): Operation[] {
  return CONDITIONS.map((name, index) => {
    const test = ops[name] as Condition["test"];
    return defineWithOperands({ types: [type, type], index, test }, type === "i32", (machine, left, right) =>
      when(test(left, right), backward ? machine.jumpWithTick(machine.x) : machine.jump(machine.x)),
    );
  });
}

export const FORWARD_BRANCHES = branches("i32", i32);
export const BACKWARD_BRANCHES = branches("i32", i32, true);

/** A comparison fused with the forward branch that follows it, in the order of the opcodes `lcmp` to `dcmpg`. */
export const COMPARE_AND_BRANCH = [
  branches("i64", i64),
  branches("f32", withNanAs("less", f32)),
  branches("f32", withNanAs("greater", f32)),
  branches("f64", withNanAs("less", f64)),
  branches("f64", withNanAs("greater", f64)),
];

export const goForward = defineOp((machine) => machine.jump(machine.x));
export const goBack = defineOp((machine) => machine.jumpWithTick(machine.x));

/** The end of a counted loop: adds `y` to slot `a`. */
export const incrementAndGoBack = defineOp((machine) => [
  machine.write("a", i32.add(machine.read("a"), machine.y)),
  machine.jumpWithTick(machine.x),
]);

/** Takes a target that may be marked `BACKWARD`. */
function jumpEitherWay(machine: Machine, marked: I32): Statement {
  const target = machine.temporary();
  return [
    when(i32.and(target.tee(marked), int(BACKWARD)), machine.jumpWithTick(i32.sub(target.get, int(BACKWARD)))),
    machine.jump(target.get),
  ];
}

/** `y` is the bci to return to. */
export const jumpToSubroutine = defineOp((machine) => [
  machine.write("a", machine.y),
  jumpEitherWay(machine, machine.x),
]);
export const returnFromSubroutine = defineOp((machine) => machine.exit(Exit.subroutineReturn, machine.read("b")));

function defineSwitch(body: (machine: Machine, key: I32) => Statement): Operation {
  const op = defineOp((machine) => {
    const key = machine.temporary();
    return [key.set(machine.read("b")), body(machine, key.get)];
  });
  return { op, constantOp: undefined, operandWidths: [1], resultWidth: 0 };
}

/** `x` is a table of words: the count, the least key, a target for each key, and the default. */
export const tableSwitch = defineSwitch((machine, key) => {
  const [index, count] = [machine.temporary(), machine.temporary()];
  const entry = select(i32.ltU(index.get, count.get), index.get, count.get);
  return [
    count.set(i32.load(machine.x)),
    index.set(i32.sub(key, i32.load(machine.x, 4))),
    jumpEitherWay(machine, i32.load(i32.add(machine.x, i32.shl(entry, int(2))), 8)),
  ];
});

/** `x` is a table of words: the count, the default, and pairs of a key and its target in order of key. */
export const lookupSwitch = defineSwitch((machine, key) => {
  const [low, high, middle, pair] = [
    machine.temporary(),
    machine.temporary(),
    machine.temporary(),
    machine.temporary(),
  ];
  return [
    low.set(int(0)),
    high.set(i32.load(machine.x)),
    repeatWhile(
      i32.lt(low.get, high.get),
      pair.set(i32.add(machine.x, i32.shl(middle.tee(i32.shrU(i32.add(low.get, high.get), int(1))), int(3)))),
      when(i32.eq(key, i32.load(pair.get, 8)), jumpEitherWay(machine, i32.load(pair.get, 12))),
      either(i32.lt(key, i32.load(pair.get, 8)), high.set(middle.get), low.set(i32.add(middle.get, int(1)))),
    ),
    jumpEitherWay(machine, i32.load(machine.x, 4)),
  ];
});
