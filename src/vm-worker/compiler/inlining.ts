// Which calls are replaced by their callee's code, and which loops are worth a second copy.

import { Instruction } from "../interpreter/instruction.ts";
import type { Method } from "../runtime/method.ts";
import type { Compilation, Scope, Site } from "./compilation.ts";
import { LEAST_ROOM } from "./convention.ts";
import { type Loop, startOf } from "./flow.ts";
import type { MethodCode } from "./method-code.ts";
import { loopKey } from "./profile.ts";

/** Sizes are in decoded instructions, each of which stands for about three bytecodes, and weighs about 1. */
const TRIVIAL_SIZE = 5;
const SMALL_SIZE = 14;
const HOT_SIZE = 130;
/** A callee that is this large with all that it has inlined is better called. */
const COMPILED_SIZE = 250;
/** How large the whole may grow for a call that is made often, for one that is not, and for any. */
const BUDGET = { warm: 350, hot: 700, trivial: 1500 };
const HOT_FREQUENCY = 0.15;
const PEELED_SIZE = 50;
const PEELED_TURNS = 6;
const MAX_DEPTH = 12;
/** The frames of method handles do not count towards the depth, but towards this. */
const MAX_HIDDEN_DEPTH = 40;

export function depthOf(scope: Scope): number {
  return scope.parent ? depthOf(scope.parent) + 1 : 0;
}

function countScopes(scope: Scope | undefined, test: (method: Method) => boolean): number {
  return scope ? countScopes(scope.parent, test) + Number(test(scope.code.method)) : 0;
}

/** The library marks the parts of method handles and var handles, which vanish when they are inlined. */
function isGlue(method: Method): boolean {
  return method.isHidden || method.hasVmAnnotation("Ljdk/internal/vm/annotation/ForceInline;");
}

/** How often an instruction runs for each entry of the compiled code. Without a profile it is a guess. */
export function frequencyOf({ knowledge }: Compilation, { scope, method, pc }: Site): number {
  return scope.frequency * (scope.entries === 0 ? 0.5 : knowledge.profiles.read(method, pc) / scope.entries);
}

/** Gives the callee's code, or the reason for a call. */
export function considerInlining(
  compilation: Compilation,
  site: Site,
  callee: Method,
  frequency: number,
): MethodCode | string {
  const { knowledge } = compilation;
  const total = compilation.builder.weight;
  const code = knowledge.calleeCodeOf(callee);
  if (typeof code === "string") return code;
  const { dontInline, forceInline } = knowledge.directives.flagsOf(callee);
  const objection = dontInline
    ? "it is marked not to be inlined"
    : knowledge.directives.objection(callee, compilation.task.level, false);
  if (objection) return objection;
  if (site.slot("a") * 4 + callee.frameBytes > LEAST_ROOM / 2) return "the frames would be too large";
  if (total > BUDGET.trivial || depthOf(site.scope) >= MAX_HIDDEN_DEPTH) return "the caller has grown too large";
  const recursion = countScopes(site.scope, (method) => method === callee);
  if (forceInline && recursion === 0) return code;
  if (!compilation.isOptimizing)
    return code.size <= TRIVIAL_SIZE && recursion === 0 && depthOf(site.scope) < 2
      ? code
      : "only level 4 inlines that much";
  if (isGlue(callee) && code.size <= HOT_SIZE && (frequency > 0 || code.size <= SMALL_SIZE)) return code;
  if (recursion > 1) return "it is recursive";
  if (countScopes(site.scope, (method) => !isGlue(method)) > MAX_DEPTH) return "the calls nest too deeply";
  if (code.size <= TRIVIAL_SIZE) return code;
  if (callee.isConstructor && callee.owner.isSubclassOf(compilation.vm.classes.core.Throwable))
    return "it makes an exception";
  const isHot = frequency >= HOT_FREQUENCY;
  if (code.size > HOT_SIZE) return "it is too large";
  if (frequency < HOT_FREQUENCY / 10 || (!isHot && code.size > SMALL_SIZE)) return "it is seldom called";
  const grown = recursion > 0 ? code.size : Math.max(code.size, knowledge.historyOf(callee).optimizedSize);
  if (grown > COMPILED_SIZE) return "it is compiled already, and large";
  if (grown <= SMALL_SIZE && isHot) return code;
  return total + grown > BUDGET[frequency >= 1 ? "hot" : "warm"] ? "the caller has grown too large" : code;
}

/** It doubles the loop's code, so it is for small inner loops that turn many times. */
export function isWorthPeeling(compilation: Compilation, scope: Scope, loop: Loop): boolean {
  const { knowledge, builder, isOptimizing, isPeeling } = compilation;
  if (!isOptimizing || isPeeling || builder.weight > BUDGET.warm || loop.items.some((item) => "items" in item))
    return false;
  const size = loop.blocks.reduce((sum, { start, end }) => sum + (end - start) / Instruction.size, 0);
  const turns = knowledge.profiles.read(scope.code.method, loopKey(startOf(loop)));
  return size <= PEELED_SIZE && (turns >= PEELED_TURNS * scope.entries || startOf(loop) === compilation.task.pc);
}
