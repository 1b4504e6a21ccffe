// What type inference knows before an instruction, and how two paths' knowledge is joined. A state never changes, so
// neighbours share most of theirs.

import { Item, isWide } from "../stack-maps.ts";
import { commonType, type Hierarchy, isLooselyAssignable } from "./hierarchy.ts";
import type { Type } from "./value-types.ts";

/** A `long` or `double` is one entry. */
export interface Stack {
  readonly type: Type;
  readonly below: Stack | undefined;
  /** In slots. */
  readonly height: number;
}

export interface Subroutine {
  readonly entry: number;
  /** A bit for each local that it has read or written. The others are its caller's again when it returns. */
  readonly used: bigint;
}

export interface State {
  readonly locals: readonly Type[];
  readonly stack: Stack | undefined;
  /** Those that have been entered and not left, the innermost last. */
  readonly subroutines: readonly Subroutine[];
  /** On some path the constructor has yet to call another. */
  readonly isThisRaw: boolean;
  /** On some path that call has thrown. */
  readonly isThisBroken: boolean;
}

export function pushed(below: Stack | undefined, type: Type): Stack {
  return { type, below, height: (below?.height ?? 0) + (isWide(type) ? 2 : 1) };
}

/** The deepest first. */
export function typesOn(stack: Stack | undefined): Type[] {
  const types: Type[] = [];
  for (let each = stack; each; each = each.below) types.push(each.type);
  return types.reverse();
}

export function withUse(state: State, used: bigint): State {
  if (state.subroutines.length === 0) return state;
  return { ...state, subroutines: state.subroutines.map((each) => ({ entry: each.entry, used: each.used | used })) };
}

export function replaced(state: State, isOld: (type: Type) => boolean, replacement: Type): State {
  const replace = (type: Type): Type => (isOld(type) ? replacement : type);
  const types = typesOn(state.stack);
  return {
    ...state,
    locals: state.locals.some(isOld) ? state.locals.map(replace) : state.locals,
    stack: types.some(isOld) ? types.map(replace).reduce<Stack | undefined>(pushed, undefined) : state.stack,
  };
}

function joinStacks(hierarchy: Hierarchy, known: Stack | undefined, other: Stack | undefined): State["stack"] | string {
  const [height, otherHeight] = [known?.height ?? 0, other?.height ?? 0];
  if (height !== otherHeight) return `Inconsistent stack height ${otherHeight} != ${height}`;
  let [left, right] = [known, other];
  while (left !== right && left && right && isLooselyAssignable(hierarchy, right.type, left.type))
    [left, right] = [left.below, right.below];
  if (left === right) return known;
  const others = typesOn(other);
  const types = typesOn(known).map((type, at) => commonType(hierarchy, type, others[at] ?? Item.top));
  if (types.length !== others.length || types.includes(Item.top)) return "Mismatched stack types";
  return types.reduce<Stack | undefined>(pushed, undefined);
}

function joinLocals(hierarchy: Hierarchy, known: readonly Type[], other: readonly Type[]): readonly Type[] {
  if (known === other) return known;
  const shared = known.length > other.length ? known.slice(0, other.length) : known;
  const first = shared.findIndex((type, slot) => !isLooselyAssignable(hierarchy, other[slot], type));
  if (first < 0) return shared;
  const locals = shared.map((type, slot) => (slot < first ? type : commonType(hierarchy, other[slot], type)));
  while (locals.at(-1) === Item.top) locals.pop();
  return locals;
}

/** Keeps those that both paths are in. */
function joinSubroutines(known: readonly Subroutine[], other: readonly Subroutine[]): readonly Subroutine[] {
  if (known === other || known.length === 0) return known;
  let next = 0;
  const joined = known.flatMap((each) => {
    const at = other.findIndex(({ entry }, index) => index >= next && entry === each.entry);
    if (at < 0) return [];
    next = at + 1;
    return other[at].used & ~each.used ? { entry: each.entry, used: each.used | other[at].used } : each;
  });
  return known.every((each, index) => each === joined[index]) ? known : joined;
}

/** Gives `known` itself if it covers `other`, and a message if nothing does. */
export function join(hierarchy: Hierarchy, known: State, other: State): State | string {
  const stack = joinStacks(hierarchy, known.stack, other.stack);
  if (typeof stack === "string") return stack;
  const locals = joinLocals(hierarchy, known.locals, other.locals);
  const subroutines = joinSubroutines(known.subroutines, other.subroutines);
  const isThisRaw = known.isThisRaw || other.isThisRaw;
  const isThisBroken = known.isThisBroken || other.isThisBroken;
  const isSame =
    stack === known.stack &&
    locals === known.locals &&
    subroutines === known.subroutines &&
    isThisRaw === known.isThisRaw &&
    isThisBroken === known.isThisBroken;
  return isSame ? known : { locals, stack, subroutines, isThisRaw, isThisBroken };
}
