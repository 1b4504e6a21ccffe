// Branches and switches.

import { int } from "../interpreter/emitter.ts";
import type { Condition } from "../interpreter/handlers.ts";
import { Instruction } from "../interpreter/instruction.ts";
import { BLOCK, branch, branchIf, branchTable, CLOSE, either, Label, Opening, type Statement } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Compilation, Site } from "./compilation.ts";
import { countBranch } from "./counting.ts";
import type { Cases } from "./flow.ts";
import { alternative, onCondition } from "./joins.ts";
import { operandsOf } from "./operations.ts";
import type { State } from "./state.ts";
import type { Value } from "./values.ts";

/** Where the code can go from the instruction that is being translated. */
export interface Exits {
  /** Ends the code with a jump, and counts a tick if it leads backwards. */
  goTo(pc: number): void;
  isCompiled(pc: number): boolean;
  /** Whether it lies in the same loop. */
  isNear(pc: number): boolean;
}

const [EQUAL, NOT_EQUAL] = [0, 1];

/** In the order of `Condition.index`. */
const TESTS: readonly ((left: number, right: number) => boolean)[] = [
  (left, right) => left === right,
  (left, right) => left !== right,
  (left, right) => left < right,
  (left, right) => left >= right,
  (left, right) => left > right,
  (left, right) => left <= right,
];

/** A branch that has gone one way this often, and never the other, is expected to keep doing so. */
const MATURE = 50;
const SELDOM_SHARE = 0.01;

function knownOutcome(state: State, { types, index }: Condition, left: Value, right: Value): boolean | undefined {
  if (types[0] !== "i32") return undefined;
  if (left === right) return TESTS[index](0, 0);
  if (left.isCertain && right.isCertain) return TESTS[index](left.likelyObject as number, right.likelyObject as number);
  if (left.constant !== undefined && right.constant !== undefined) return TESTS[index](left.constant, right.constant);
  return index <= NOT_EQUAL && right.constant === 0 && state.factsOf(left).isNonNull ? index === NOT_EQUAL : undefined;
}

function learn(state: State, { types, index }: Condition, left: Value, right: Value, isTaken: boolean): void {
  if (types[0] !== "i32" || right.constant !== 0 || index !== (isTaken ? NOT_EQUAL : EQUAL)) return;
  state.learn(left, { isNonNull: true });
  if (left.proves === undefined) return;
  const { object, type } = left.proves;
  state.learn(object, { isNonNull: true, type, isExact: type.isLeaf });
}

export function translateBranch(
  compilation: Compilation,
  site: Site,
  condition: Condition,
  lastIsConstant: boolean,
  exits: Exits,
): void {
  const { builder, knowledge } = compilation;
  const [left, right] = operandsOf(compilation, site, condition.types, lastIsConstant);
  const targetIf = (isTaken: boolean): number => (isTaken ? site.x : site.pc + Instruction.size);
  const go = (isTaken: boolean): void => {
    learn(builder.state, condition, left, right, isTaken);
    exits.goTo(targetIf(isTaken));
  };
  const known = knownOutcome(builder.state, condition, left, right);
  if (known !== undefined && !compilation.isProfiling) {
    go(known);
    return;
  }
  const [type] = condition.types;
  const plain = condition.test(left.as(type), right.as(type));
  const test = compilation.isProfiling ? countBranch(compilation, site, plain) : plain;
  const count = (name: "taken" | "count"): number =>
    compilation.isOptimizing ? knowledge.profiles.read(site.method, site.pc, name) : 0;
  const [taken, notTaken] = [count("taken"), count("count")];
  const isSeldom = taken + notTaken >= MATURE && Math.min(taken, notTaken) < (taken + notTaken) * SELDOM_SHARE;
  // The way that the code branches, while it falls through to the other.
  const away = !isSeldom || taken < notTaken;
  if (isSeldom && Math.min(taken, notTaken) === 0 && exits.isCompiled(targetIf(away)) && compilation.maySpeculate(site))
    compilation.trap("branch", site, away ? test : i32.eqz(test));
  // All that follows a seldom branch counts as cold, and that must not be what follows a loop.
  else onCondition(builder, away ? test : i32.eqz(test), () => go(away), isSeldom && exits.isNear(targetIf(away)));
  go(!away);
}

export function translateSwitch({ builder }: Compilation, site: Site, cases: Cases, exits: Exits): void {
  const { keys, targets, otherwise } = cases;
  const key = builder.state.get(site.slot("b"));
  if (key.constant !== undefined) {
    exits.goTo(targets[keys.indexOf(key.constant)] ?? otherwise);
    return;
  }
  const labels = new Map([...targets, otherwise].map((pc) => [pc, new Label()]));
  const labelOf = (pc: number): Label => labels.get(pc) as Label;
  const search = (low: number, high: number): Statement => {
    const middle = (low + high) >> 1;
    if (high - low > 3) {
      if (keys[high - 1] - keys[low] === high - 1 - low)
        return branchTable(
          i32.sub(key.code, int(keys[low])),
          targets.slice(low, high).map(labelOf),
          labelOf(otherwise),
        );
      return either(i32.lt(key.code, int(keys[middle])), search(low, middle), search(middle, high));
    }
    return keys.slice(low, high).map((each, at) => branchIf(i32.eq(key.code, int(each)), labelOf(targets[low + at])));
  };
  builder.emit([...labels.values()].reverse().map((label) => new Opening(BLOCK, label)));
  builder.emit([search(0, keys.length), branch(labelOf(otherwise))]);
  for (const pc of labels.keys()) {
    builder.emit([CLOSE]);
    alternative(builder, () => exits.goTo(pc));
  }
  builder.isLive = false;
}
