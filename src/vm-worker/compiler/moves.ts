// Loads, stores, constants and shuffles need no code: they only change which value a slot has.

import type { Op } from "../interpreter/handlers.ts";
import { constantWide, MOVES, MOVES_THEN_CONSTANT, moveWide, nop, SHUFFLES } from "../interpreter/moves.ts";
import type { Builder } from "./builder.ts";
import type { Site } from "./compilation.ts";
import type { Value } from "./values.ts";

/** Gives the values for the slots from `a` on. */
type Move = (builder: Builder, site: Site) => readonly (Value | undefined)[];

function copied({ state }: Builder, site: Site, count: number): Value[] {
  const sources = [site.field("b"), site.field("c"), site.x, site.y];
  return sources.slice(0, count).map((slot) => state.get(site.scope.base + slot));
}

const BY_OP = new Map<Op, Move>([
  [nop, () => []],
  [moveWide, (builder, site) => copied(builder, site, 1)],
  [constantWide, (builder, { x, y }) => [builder.constant(x, y)]],
  ...MOVES.map((op, index): [Op, Move] => [op, (builder, site) => copied(builder, site, index + 1)]),
  ...MOVES_THEN_CONSTANT.map((op, count): [Op, Move] => [
    op,
    (builder, site) => [...copied(builder, site, count), builder.constant(site.y)],
  ]),
  ...Object.values(SHUFFLES).map(({ op, order }): [Op, Move] => [
    op,
    ({ state }, site) => order.map((index) => state.slots[site.slot("a") + index]),
  ]),
]);

/** False if the instruction is of another kind. */
export function translateMove(builder: Builder, site: Site, op: Op): boolean {
  const values = BY_OP.get(op)?.(builder, site);
  values?.forEach((value, index) => {
    if (value) builder.state.set(site.slot("a") + index, value);
  });
  return values !== undefined;
}
