import { expect, test } from "vitest";
import { formatSchedule, parseSchedule } from "./schedule.ts";

test("a schedule is read as it was written", () => {
  const schedule = [
    { thread: 1, step: 5, stop: 0, next: 2 },
    { thread: 0, step: 3, stop: 1, next: 2 },
  ];
  expect(parseSchedule("v1,1.5:2,0.3.1:2")).toEqual(schedule);
  expect(formatSchedule(schedule)).toBe("v1,1.5:2,0.3.1:2");
  expect(parseSchedule(formatSchedule([]))).toEqual([]);
});

test("a fault is named", () => {
  expect(parseSchedule("v2,1.5:2")).toContain("later version");
  expect(parseSchedule("1.5:2")).toContain("starts with v1");
  expect(parseSchedule("v1,1.5")).toContain('"1.5" is no switch');
});
