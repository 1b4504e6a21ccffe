import { expect, test } from "vitest";
import { stackRows } from "./rows.ts";

const threads = [
  { id: 1, name: "Finalizer", system: true, ownedMonitors: [] },
  { id: 2, name: "main", system: false, ownedMonitors: [], awaitedMonitor: { object: {}, owner: 1 } },
];
const frames = [true, true, false, true].map((library, depth) => ({ library, depth }));
const stacks = new Map([[2, { frames, total: 9 }]]);
const draw = (view) =>
  stackRows({ threads, stacks, ...view })
    .map((row) => row.info?.name ?? row.owner?.name ?? `${row.kind}${row.count ?? row.remaining ?? ""}`)
    .join(" ");

test("the JDK's threads and frames stay out of the way until asked for", () => {
  expect(draw({ showJdk: false })).toBe("main Finalizer folded2 frame folded1 more5");
  expect(draw({ showJdk: false, selected: "2/0" })).toBe("main Finalizer frame folded1 frame folded1 more5");
  expect(draw({ showJdk: true })).toBe("main Finalizer frame frame frame frame more5 Finalizer");
});

test("virtual threads are one group, which keeps an open stack in sight when it is folded", () => {
  const virtual = [3, 4].map((id) => ({ id, name: `task${id}`, system: false, virtual: true, ownedMonitors: [] }));
  const open = new Map([[4, { frames: [frames[2]], total: 1 }]]);
  const view = { threads: [...virtual, ...threads], stacks: open, virtualThreads: 10, showJdk: true };
  expect(draw(view)).toBe("main virtualThreads10 task3 task4 frame moreThreads8 Finalizer");
  expect(stackRows(view).map(({ level }) => level)).toEqual([1, 1, 2, 2, 3, 2, 1]);
  expect(draw({ ...view, foldsVirtual: true })).toBe("main virtualThreads10 task4 frame Finalizer");
});
