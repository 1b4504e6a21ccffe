import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compile, removeFolder, run, temporaryFolder, VITRINE } from "../harness/commands.ts";
import { byThread, recordingOf, scenarios, sources } from "./scenarios.ts";

const classes = temporaryFolder();

beforeAll(() => compile(sources, classes));
afterAll(() => removeFolder(classes));

function trace(options, name = "Calls") {
  return run([...VITRINE, "run", `-agentlib:trace=${options}`, "-cp", classes, `traced.${name}`]);
}

const parse = (lines) =>
  lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test.each(scenarios)("the trace of $name equals HotSpot's, thread by thread", async (scenario) => {
  const file = join(classes, `${scenario.name}.jsonl`);
  const lists = Object.entries({ events: scenario.events, ...scenario.requests }).map(
    ([name, items]) => `${name}=${items.join("+")}`,
  );
  expect(await trace([...lists, "include=traced.*", `file=${file}`].join(","), scenario.name)).toMatchObject({
    status: 0,
  });
  expect(byThread(readFileSync(file, "utf8"), scenario)).toBe(readFileSync(recordingOf(scenario), "utf8"));
});

test("without a file it writes to standard error, and include keeps the events that have no class", async () => {
  const events = parse((await trace("events=all,include=traced.Calls$Shape")).stderr);
  expect(new Set(events.map((event) => event.class))).toEqual(new Set([undefined, "traced.Calls$Shape"]));
  expect(events.filter(({ event }) => event.startsWith("VM"))).toEqual([
    { event: "VMStart" },
    { event: "VMInit" },
    { event: "VMDeath" },
  ]);
  expect(events.at(-1)).toEqual({ event: "VMDeath" });
  expect(events).toContainEqual({
    event: "SingleStep",
    thread: "main",
    class: "traced.Calls$Shape",
    method: "doubled",
    descriptor: "()J",
    bci: 3,
  });
});

test("a failed load is traced when it is asked for by name", async () => {
  const { stderr } = await trace("events=ClassLoadFailed,include=traced.Loading$Damaged", "Loading");
  expect(parse(stderr)[0]).toEqual({
    event: "ClassLoadFailed",
    thread: "main",
    class: "traced.Loading$Damaged",
    error: "java.lang.ClassFormatError",
  });
});

test("a request brings its events with it, and one that finds no place says so", async () => {
  const { stderr } = await trace(
    "break=traced.Calls.main:35+traced.Calls.main:35+traced.Calls.main:1,watch=traced.Calls.cals",
  );
  expect(stderr.trimEnd().split("\n")).toEqual([
    "trace: traced.Calls has no code for line 1 in a method main",
    "trace: traced.Calls has no field cals",
    '{"event":"Breakpoint","thread":"main","class":"traced.Calls","method":"main","descriptor":"([Ljava/lang/String;)V","bci":0}',
  ]);
});

test.each([
  ["events=MethodEntyr", 'no event "MethodEntyr"'],
  ["events=all,colour=red", 'no option "colour"'],
  ["break=Calls.main", '"Calls.main" is not of the form CLASS.METHOD:LINE'],
  ["watch=calls", '"calls" is not of the form CLASS.FIELD'],
  ["file=out.jsonl", "Name the events"],
  ["events=all,file=absent/out.jsonl", "absent/out.jsonl"],
])("%s is refused", async (options, message) => {
  expect(await trace(options)).toEqual({ stdout: "", stderr: expect.stringContaining(message), status: 1 });
});
