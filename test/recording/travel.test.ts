import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { removeFolder, temporaryFolder } from "../harness/commands.ts";
import { compiled, sourceOf, Traveller } from "./support.ts";

const source = sourceOf("Shop");
const lineOf = (mark) => source.split("\n").findIndex((line) => line.endsWith(`// ${mark}`)) + 1;
const at = (mark, more = {}) => ({ id: 1, path: "Shop.java", line: lineOf(mark), ...more });
const markOf = ({ frame, problem }) =>
  problem ??
  source
    .split("\n")
    [frame.line - 1].replace(/.*\/\/ /, "")
    .trim();

let classes: Awaited<ReturnType<typeof compiled>>;
/** `litter` does something else, and `twice` stands a line lower. */
let swapped: typeof classes;
beforeAll(async () => {
  const folder = temporaryFolder();
  const edited = source
    .replace("3000; count++)", "1; count++) if (++sales > 0)")
    .replace(/( {4}static int twice.*?\n {4}}\n)\n/s, "\n$1");
  writeFileSync(join(folder, "Shop.java"), edited);
  [classes, swapped] = await Promise.all([compiled("Shop"), compiled("Shop", join(folder, "Shop.java"))]);
  removeFolder(folder);
});

function launch(breakpoints, more = {}) {
  const settings = { jars: [], vmOptions: ["-Xmx16m"] };
  return new Traveller(settings).launch({ mainClass: "Shop", classes, settings, breakpoints, ...more });
}

async function answer(client, text) {
  await client.next((event) => event.waitingForInput);
  client.send({ type: "input", text });
  return client.stands();
}

/** As the page names it: a field of `shop`, or a child of that. */
async function targetOf(client, name, index?) {
  const { frames } = await client.ask("frames");
  const { variables, statics } = await client.ask("variables", { depth: frames.length - 1 });
  const { ref } = name === "sales" ? statics : variables.find((each) => each.name === "shop").value.children;
  const fields = (await client.ask("children", { ref })).variables;
  const found = fields.findIndex((each) => each.name === name);
  expect(fields[found].traceable).toBe(true);
  return index === undefined ? { ref, index: found } : { ref: fields[found].value.children.ref, index };
}

test("steps go back over, into and out, and forward again to the present", async () => {
  const client = launch([at("logs")]);
  await client.stands();
  const { end } = client.recording;
  const marks = [];
  for (const kind of ["over", "over", "over", "into", "over", "into", "into", "into", "out"])
    marks.push(markOf(await client.back(kind)));
  const loop = "for (int day = 1; day <= 3; day++) {";
  expect(marks).toEqual([
    loop,
    "stocks",
    "sells",
    loop,
    "stocks",
    "returns",
    "int sum = n + n;",
    "sells",
    expect.stringMatching(/^No code/),
  ]);
  expect(client.recording).toMatchObject({ inPast: true, end });
  expect(await client.variables()).toMatchObject({ day: { text: "2" } });
  expect(await client.evaluate("sales")).toBe("2");

  expect(markOf(await client.step("into"))).toBe("int sum = n + n;");
  expect(markOf(await client.back("out"))).toBe("sells");
  expect(markOf(await client.step("over"))).toBe("stocks");
  expect(await client.resume()).toMatchObject({ reason: "breakpoint", breakpoints: [1] });
  expect(client.recording).toMatchObject({ inPast: false, now: end });

  await client.back("over");
  expect(markOf(await client.step("over"))).toBe("logs");
  expect(client.recording.inPast).toBe(false);

  client.send({ type: "setBreakpoints", breakpoints: [at("stocks", { condition: "day < 3" })] });
  for (const day of ["2", "1"]) {
    expect(await client.go({ type: "runBack" })).toMatchObject({
      reason: "breakpoint",
      frame: { line: lineOf("stocks") },
    });
    expect(await client.evaluate("day")).toBe(day);
  }
  expect(markOf(await client.go({ type: "runBack" }))).toBe("first");
  expect(markOf(await client.back("over"))).toBe("The thread has no earlier step.");
  expect(markOf(await client.resume())).toBe("stocks");
});

test("from the end, back to the exception, to the writes behind it, and to a line of output", async () => {
  const client = launch([at("first")]);
  await client.stands();
  client.send({ type: "resume" });
  expect(await answer(client, "Bob\n")).toMatchObject({ type: "exited", status: 1, recorded: true });
  const { end, startTicks } = client.recording;
  const toFailure = () => client.go({ type: "travel", to: end, inProgram: true });
  expect(markOf(await toFailure())).toBe("fails");
  expect(client.console).toBe("Who?\nBob\nBob sold 12\n");
  expect(client.all("update").at(-1).counters.collections).toBeGreaterThan(1);

  const lastWrite = async (...path) => client.go({ type: "runBackToWrite", target: await targetOf(client, ...path) });
  expect(markOf(await lastWrite("owner"))).toBe("forgets");
  expect(client.pause.description).toBe("The last write: Shop.owner is about to become null");
  expect(markOf(await lastWrite("owner"))).toBe('shop.owner = "Ann";');
  await toFailure();
  expect(await lastWrite("log", 0)).toMatchObject({ frame: { className: "java.util.ArrayList", methodName: "add" } });
  expect(markOf(await lastWrite("looks"))).toMatch(/^Nothing has written Shop.looks/);
  expect(markOf(await lastWrite("shelf", 1))).toBe("stocks");
  expect(await client.evaluate("day")).toBe("2");
  expect(markOf(await lastWrite("sales"))).toBe("sells");
  expect(await client.evaluate("sales")).toBe("2");

  const { ticks } = client.lines.find(({ line }) => line.includes("sold"));
  expect(markOf(await client.go({ type: "travel", to: { ticks }, inProgram: true }))).toBe("reports");
  expect(markOf(await client.back("over"))).toBe("reports");
  expect(markOf(await client.back("over"))).toBe("litters");

  client.send({ type: "setBreakpoints", breakpoints: [{ id: 7, kind: "exception", className: "", uncaught: true }] });
  expect(await client.resume()).toMatchObject({ breakpoints: [7] });
  expect(await client.resume()).toMatchObject({ type: "exited", status: 1 });
  expect(await client.go({ type: "runBack" })).toMatchObject({ description: expect.stringMatching(/^Uncaught Null/) });
  expect(markOf(await client.back("over"))).toBe("fails");

  const edges = Array.from({ length: 11 }, (_, i) => startTicks + ((end.ticks - startTicks) * i) / 10);
  const { lanes } = await client.ask("lanes", { edges, most: 20 });
  expect(lanes.find(({ name }) => name === "main")).toMatchObject({ system: false, endTicks: expect.any(Number) });
  expect(Math.min(...lanes.find(({ name }) => name === "main").running)).toBeGreaterThan(200);
  expect(client.text("stderr")).not.toContain("The agent");
});

test("a change in the past starts a new future, and another worker follows it from the export", async () => {
  const client = launch([at("reports")]);
  await answer(client, "Bob\n");
  const loads = () => client.all("update").flatMap((update) => update.classes?.loaded ?? []).length;
  const loaded = loads();
  await client.go({ type: "travel", to: { ticks: client.lines[0].ticks }, inProgram: true });
  expect(loads()).toBe(loaded);
  await client.ask("setVariable", { target: await targetOf(client, "sales"), expression: "100" });
  expect(client.all("forked")).toHaveLength(1);
  await client.ask("setVariable", { target: await targetOf(client, "shelf", 0), expression: "7" });
  await client.ask("collect", { kind: "full" });

  const swap = { classes: swapped, dropped: [], sources: [], breakpoints: [at("fails")], movedLines: {} };
  client.send({ type: "hotSwap", ...swap });
  await client.next("hotSwapped");
  client.send({ type: "resume" });
  expect(markOf(await answer(client, "Eve\n"))).toBe("fails");
  expect(client.console).toBe("Who?\nEve\nEve sold 101\n");
  expect(loads()).toBeGreaterThan(loaded);
  const texts = ["Set Shop.sales", "Set [0]", "Collection", "HotSwap", "Input"];
  expect(client.recording.changes.map(({ text }) => text)).toEqual(texts);

  await client.back("over");
  const replay = await client.ask("exportRecording");
  const other = launch([], { replay });
  expect(markOf(await other.stands())).toBe("reports");
  expect(other.recording).toMatchObject({ now: client.recording.now, changes: client.recording.changes });
  expect(await other.evaluate("name + sales + shop.shelf[0]")).toBe('"Eve1017"');
  expect(await other.resume()).toMatchObject({ type: "exited" });
  expect(other.text("stdout")).toBe("Who?\nEve sold 101\n");

  expect(markOf(await client.go({ type: "travel", to: { ticks: 0 } }))).toBe("first");
  expect(markOf(await client.resume())).toBe("fails");
  expect(client.console).toBe("Who?\nEve\nEve sold 101\n");
  expect(client.text("stderr")).toBe("");

  await expect(launch([], { replay: replay.subarray(0, 40) }).stands()).rejects.toThrow("The recording is damaged");
  await expect(launch([], { replay: replay.with(4, 2) }).stands()).rejects.toThrow("needs a newer Vitrine");
  const { problem } = await launch([], { replay, classes: swapped, args: ["other"] }).stands();
  expect(problem).toContain("may differ");
});

test("breakpoints follow their lines across a HotSwap, and the present keeps its pause", async () => {
  const client = launch([at("returns")]);
  await client.stands();
  await client.resume();
  const line = lineOf("returns");
  const moved = Array.from({ length: 50 }, (_, old) => (old >= line - 3 && old <= line + 1 ? old + 1 : old));
  const breakpoints = [at("returns", { line: line + 1 })];
  client.send({
    type: "hotSwap",
    classes: swapped,
    dropped: [],
    sources: [],
    breakpoints,
    movedLines: { "Shop.java": moved },
  });
  await client.next("hotSwapped");
  const hit = async (command) => [(await client.go(command)).frame.line, await client.evaluate("n")];
  expect(await hit({ type: "resume" })).toEqual([line + 1, "3"]);
  const { end } = client.recording;
  const before = [];
  for (let count = 0; count < 2; count++) before.push(await hit({ type: "runBack" }));
  // The swap was made at the second hit, and belongs to that moment.
  expect(before).toEqual([
    [line + 1, "2"],
    [line, "1"],
  ]);

  client.send({ type: "setBreakpoints", breakpoints: [at("returns")] });
  expect(await hit({ type: "resume" })).toEqual([line + 1, "2"]);
  expect(await client.go({ type: "travel", to: end })).toMatchObject({ reason: "travel", breakpoints: [1] });
  expect(client.all("breakpoints").at(-1).breakpoints).toMatchObject([{ line: line + 1 }]);
});

test("an evaluation is rolled back, unless its effects are to be kept", async () => {
  const client = launch([at("asks")]);
  await client.stands();
  const { now } = client.recording;
  const { objectId } = (await client.variables()).shop;
  for (let count = 0; count < 2; count++)
    expect(await client.ask("callToString", { objectId })).toMatchObject({
      value: { plain: "shop 1" },
      rolledBack: true,
    });
  expect(await client.ask("evaluate", { expression: "sales = 5" })).toMatchObject({
    rolledBack: true,
    sideEffects: false,
  });
  expect(await client.evaluate("sales + shop.looks")).toBe("12");
  expect(client.recording).toMatchObject({ now, changes: [] });

  await client.back("over");
  expect(await client.evaluate("shop", { asText: true })).toBe('"shop 1"');
  expect(client.all("forked")).toEqual([]);
  expect(await client.evaluate("shop", { asText: true, keepEffects: true })).toBe('"shop 1"');
  expect(client.all("forked")).toHaveLength(1);
  expect(await client.evaluate("shop.looks")).toBe("1");
});
