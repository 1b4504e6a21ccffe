import { expect, test } from "vitest";
import { completed, completionsOf } from "./completion.ts";

const commands = Object.entries({
  "GC.heap_dump": ["-all", "-gz"],
  "GC.heap_info": [],
  "GC.run": [],
  help: [],
}).map(([name, options]) => ({ name, options: options.map((option) => ({ name: option })) }));

test.each([
  ["", ""],
  ["gc.h", "GC.heap_"],
  ["GC.heap_", "GC.heap_"],
  ["info", "GC.heap_info"],
  ["help gc.r", "help GC.run"],
  ["GC.heap_dump -g", "GC.heap_dump -gz"],
  ["GC.heap_dump -gz ", "GC.heap_dump -gz -all"],
  ["GC.heap_dump my.hprof", "GC.heap_dump my.hprof"],
  ["nothing", "nothing"],
])("Tab makes '%s' into '%s'", (line, expected) => {
  expect(completed(line, completionsOf(line, commands))).toBe(expected);
});
