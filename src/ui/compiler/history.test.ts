import { expect, test } from "vitest";
import { bestCode, extendCompilations, levelOf, NO_COMPILATIONS } from "./history.ts";
import { callRows } from "./inlining.ts";

const code = (id, level, loop) => ({ id, method: 1, level, loop, calls: [] });
const drop = (id, cause) => ({ id, method: 1, cause });
const after = (history, compiled, dropped = []) => extendCompilations(history, { compiled, dropped });

test("a method is at the level of its best code in use, and a replacement is no deoptimization", () => {
  const warm = after(NO_COMPILATIONS, [code(1, 3), code(2, 4, { bci: 2 }), code(3, 4)], [drop(1, "replaced")]);
  expect(bestCode(warm.methods.get(1)).id).toBe(3);
  const cold = after(warm, [], [drop(2, "trap"), drop(3, "redefined")]);
  expect(levelOf(cold.methods.get(1))).toBe(0);
  expect(cold.deoptimizations.map(({ id }) => id)).toEqual([2, 3]);
});

test("counts stay exact where old code is forgotten", () => {
  let history = after(NO_COMPILATIONS, [code(0, 4)]);
  for (let id = 1; id <= 5010; id++) history = after(history, [code(id, 3)], [drop(id, "redefined")]);
  const record = history.methods.get(1);
  expect(record).toMatchObject({ compilations: 5011, deoptimizations: 5010, codes: { length: 13 } });
  expect([levelOf(record), history.forgotten, history.deoptimizations[0].id]).toEqual([4, 10, 11]);
});

test("the inlining tree starts unfolded where it leads to the user's code", () => {
  const calls = ["forEach", " accept", "  own", "get", " check"].map((line) => ({
    depth: line.search(/\S/),
    callee: line.trim(),
  }));
  const shown = (toggled) => callRows(calls, (name) => name === "own", new Map(toggled)).map(({ callee }) => callee);
  expect(shown([])).toEqual(["forEach", "accept", "own", "get"]);
  expect(
    shown([
      ["0", false],
      ["3", true],
    ]),
  ).toEqual(["forEach", "get", "check"]);
});
