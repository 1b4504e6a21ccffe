import { describe, expect, test } from "vitest";
import { allStops, at, debug as debugAt, placeOf } from "./support/debugging.ts";
import { compilePrograms, lineOf } from "./support/javac.ts";
import { ProgramClient, settings } from "./support/sessions.ts";

const { classes } = compilePrograms(["Places", "Values", "Workers", "Modes"]);
const bare = compilePrograms(["Calls"], "-g:none");

function debug(mainClass, marks, launch) {
  return debugAt(
    mainClass,
    classes,
    marks.map((text) => at(mainClass, text)),
    launch,
  );
}

const printed = (client, text) => client.next(() => client.text("stdout").includes(text));

describe("breakpoints", () => {
  test("stop in initializers, lambdas and classes that load later, once a visit", async () => {
    const marks = ["static int start", "// shared", "// initializer", "// split", "// bridged"];
    const client = debug("Places", marks);
    const [start, shared, initializer, split, bridged] = marks.map((text) => lineOf("Places", text));
    expect((await allStops(client)).map(placeOf)).toEqual([
      `Places.<clinit>:${start}`,
      `Places.main:${shared}`,
      `Places.lambda$main$0:${shared}`,
      `Places.lambda$main$0:${shared}`,
      `Places$Late.<init>:${initializer}`,
      `Places$Late.<init>:${initializer}`,
      `Places.main:${split}`,
      `Places$Late.get:${bridged}`,
    ]);
    const states = client.all("breakpoints").map(({ breakpoints }) => breakpoints[2].state);
    expect([...new Set(states)]).toEqual(["pending", "bound"]);
    expect(client.text("stdout")).toBe("12late\n4499998500000\n");
  });

  test("move from a header to the first code, and say where there is none", async () => {
    const client = debug("Places", ["// header", "// end"]);
    expect(await client.stands()).toMatchObject({ reason: "breakpoint", breakpoints: [0] });
    expect(client.all("breakpoints").at(-1).breakpoints).toEqual([
      { id: 0, state: "bound", line: lineOf("Places", "// shared"), movedFrom: lineOf("Places", "// header"), hits: 1 },
      { id: 1, state: "noCode", line: lineOf("Places", "// end") },
    ]);
  });

  test("can be replaced while the program is paused", async () => {
    const client = debug("Places", ["// shared"]);
    await client.stands();
    client.send({ type: "setBreakpoints", breakpoints: [at("Places", "// deep", { id: 9 })] });
    expect(await client.resume()).toMatchObject({ breakpoints: [9] });
    expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
  });

  test("do not stop again where a step has just stopped, but do on the next round", async () => {
    const client = debug("Workers", ["for (int i"]);
    const { thread } = await client.stands();
    client.send({ type: "setBreakpoints", breakpoints: [at("Workers", "count++")] });
    const rounds = [];
    let stop = await client.step("over");
    for (; rounds.length < 3; stop = await client.resume()) {
      if (stop.thread === thread) rounds.push((await client.variables()).i.plain);
    }
    expect(rounds).toEqual(["0", "1", "2"]);
  });

  test("are ignored by Run", async () => {
    expect(await debug("Places", ["// shared"], { mode: "run" }).stands()).toMatchObject({ type: "exited" });
  });

  test("where there are none, Debug pauses at main", async () => {
    const stops = await allStops(debug("Places", []));
    expect(stops).toMatchObject([
      { reason: "entry", frame: { methodName: "main", bci: 0, sourcePath: "Places.java" } },
    ]);
  });
});

describe("steps", () => {
  test("into pass through a bridge method", async () => {
    const client = debug("Places", ["late.get());"]);
    await client.stands();
    expect(placeOf(await client.step("into"))).toBe(`Places$Late.get:${lineOf("Places", "// bridged")}`);
  });

  test("over a long call end on the next line, or at a breakpoint on the way", async () => {
    const client = debug("Places", ["// long", "// bottom"]);
    await client.stands();
    expect(placeOf(await client.step("over"))).toBe(`Places.main:${lineOf("Places", "// deep")}`);
    expect(await client.step("over")).toMatchObject({ reason: "breakpoint", breakpoints: [1] });
    expect(await client.resume()).toMatchObject({ type: "exited" });
  });

  test.each(["over", "into"])("%s a loop on one line end after the loop", async (kind) => {
    const client = debug("Places", ["long sum = 0"]);
    await client.stands();
    await client.step(kind);
    expect(placeOf(await client.step(kind))).toBe(`Places.spin:${lineOf("Places", "return sum")}`);
    expect((await client.variables()).sum.plain).toBe("4499998500000");
  });

  test.each(["over", "out"])("%s go on from a pause in a frame's pop", async (kind) => {
    const client = debug("Places", ["long sum = 0"]);
    const { thread } = await client.stands();
    client.send({ type: "watchFrame", thread, depth: 0, action: "pause" });
    expect(await client.resume()).toMatchObject({ reason: "framePop" });
    expect(placeOf(await client.step(kind))).toBe(`Places.main:${lineOf("Places", "// long")}`);
  });

  test("off the end of a static initializer reach main", async () => {
    const client = debug("Places", ["static int start"]);
    await client.stands();
    expect(placeOf(await client.step("over"))).toBe(`Places.main:${lineOf("Places", "// shared")}`);
  });

  test("enter the JDK when asked, past class loading, and go on there", async () => {
    const client = debug("Places", ["// shared"]);
    await client.stands();
    client.send({ type: "setBreakpoints", breakpoints: [] });
    const { frame } = await client.step("into", { intoJdk: true });
    expect(frame).toMatchObject({ className: "java.lang.Integer", methodName: "valueOf", library: true });
    expect((await client.step("over")).frame).toMatchObject({ methodName: "valueOf", line: frame.line + 1 });
    expect((await client.step("out")).frame).toMatchObject({ methodName: "main" });
  });

  test("go by instruction through a class without debug tables", async () => {
    const client = new ProgramClient().launch({ mainClass: "Calls", classes: bare.classes });
    await client.stands();
    expect((await client.step("into")).frame).toMatchObject({ methodName: "main", bci: 1, line: undefined });
    expect((await client.step("into")).frame).toMatchObject({
      methodName: "fib",
      arguments: [{ name: "arg0", text: "3" }],
    });
  });
});

describe("a paused program", () => {
  test("pages a deep stack, with arguments", async () => {
    const client = debug("Places", ["// bottom"]);
    await client.stands();
    const { frames, total } = await client.ask("frames", { start: 5000, count: 10 });
    expect(total).toBe(5002);
    expect(frames).toMatchObject([
      { depth: 5000, methodName: "dive", arguments: [{ name: "n", text: "5000" }] },
      { depth: 5001, methodName: "main", arguments: [{ name: "args", text: "[]" }] },
    ]);
    expect((await client.variables({ depth: 5001 })).sum.plain).toBe("4499998500000");
  });

  test("shows a frame's bytecode with its operand stack", async () => {
    const client = debug("Places", ["sum += i"]);
    await client.stands();
    client.send({ type: "setBreakpoints", breakpoints: [] });
    let view = await client.ask("bytecode");
    while (view.instructions.find(({ bci }) => bci === view.bci).mnemonic !== "i2l") {
      await client.step("instruction");
      view = await client.ask("bytecode");
    }
    expect(view).toMatchObject({
      declaration: "static long spin(int)",
      locals: [
        { slot: 0, name: "rounds", value: { text: "3000000" } },
        { slot: 1, name: "sum", value: { type: "long" } },
        { slot: 3, name: "i" },
      ],
      operandStack: [{ type: "long" }, { type: "int" }],
    });
    expect((await client.ask("bytecode", { depth: 1 })).operandStack).toEqual([]);
  });

  test("shows values as their toString would, without calling it", async () => {
    const client = debug("Values", ["// look"]);
    const pairs = [];
    for (let stop = await client.stands(); stop.type === "paused"; stop = await client.resume()) {
      const { shown, expected } = await client.variables();
      pairs.push([shown.text, expected.plain]);
    }
    expect(pairs.map(([text]) => text)).toEqual(pairs.map(([, expected]) => expected));
    expect(pairs).toHaveLength(57);
  });

  test("pages large and cyclic values, and knows an object again after a collection", async () => {
    const client = debug("Values", ["// large"]);
    await client.stands();
    const { million, cycle, words, alias } = await client.variables();
    const children = async ({ children: { ref } }, params) =>
      (await client.ask("children", { ref, ...params })).variables.map(({ name, value }) => `${name}: ${value.text}`);
    expect(million).toMatchObject({
      type: "int[]",
      size: 1_000_000,
      text: expect.stringMatching(/^\[0, 1, .{99,130}…\]$/),
    });
    expect(await children(million, { start: 999_998 })).toEqual(["[999998]: 999998", "[999999]: 999999"]);
    expect(cycle.text).toBe("[[[[…]]]]");
    expect(await children(words)).toEqual(['"a": Point[x=1, y=1.0]', '"b": Point[x=2, y=2.0]']);
    expect(await children(words, { raw: true })).toContain("size: 2");
    expect(await children({ children: (await client.ask("variables")).statics })).toEqual([
      "visits: 7",
      'NAME: "values"',
    ]);
    expect(alias.objectId).toBe(words.objectId);
    expect(cycle.objectId).not.toBe(words.objectId);

    await client.step("over");
    expect((await client.variables()).words.objectId).toBe(words.objectId);
    await expect(children(words)).rejects.toThrow("moved on");
  });

  test("names the monitors of a deadlock, and their owners", async () => {
    const client = debug("Modes", [], { mode: "run", args: ["deadlock"] });
    await printed(client, "stuck");
    client.send({ type: "pause" });
    const { threads } = await client.stands();
    const [main, left, right] = threads.filter(({ system }) => !system);
    expect(main).toMatchObject({ name: "main", state: "WAITING" });
    expect(left).toMatchObject({
      name: "left",
      state: "BLOCKED",
      ownedMonitors: [{ plain: "fork" }],
      awaitedMonitor: { object: { plain: "knife" }, owner: right.id },
    });
    expect(right.awaitedMonitor.owner).toBe(left.id);
  });
});

describe("Pause", () => {
  test("stops an endless loop, which can then be stepped and stopped", async () => {
    const client = debug("Modes", [], { mode: "run", args: ["spin"] });
    await printed(client, "spinning");
    const ticks = client.all("update").at(-1).counters.ticks;
    await client.next(({ counters }) => counters?.ticks > ticks + 100_000);
    client.send({ type: "pause" });
    expect(placeOf(await client.stands())).toBe(`Modes.main:${lineOf("Modes", "// spin")}`);
    expect(await client.step("instruction")).toMatchObject({ reason: "step" });
    client.send({ type: "step", kind: "over", thread: client.pause.thread });
    await client.next("update");
    await expect(client.ask("variables")).rejects.toThrow("running");
    client.send({ type: "stop" });
    expect(await client.stands()).toEqual({ type: "exited", status: undefined, written: [], deleted: [] });
  });

  test("in the JDK is followed by a step back to the user's code", async () => {
    const client = debug("Modes", [], { mode: "run", args: ["echo"], files: [{ path: "data/in.txt", content: "" }] });
    await client.next(({ waitingForInput }) => waitingForInput);
    client.send({ type: "pause" });
    expect((await client.stands()).frame).toMatchObject({ library: true });
    client.send({ type: "input", text: "a\n" });
    expect(placeOf(await client.step("over"))).toBe(`Modes.main:${lineOf("Modes", "// read")}`);
  });

  test("before the program begins stops at main", async () => {
    const client = debug("Workers", [], { mode: "run" });
    client.send({ type: "pause" });
    expect(await client.stands()).toMatchObject({ frame: { className: "Workers", methodName: "main" } });
  });
});

test("looking never changes a race: its output, its hashes, its ticks or its switches", async () => {
  const launch = { settings: { ...settings, vmOptions: ["--clock=virtual"], seed: 5 } };
  const outcome = (client) => {
    const { ticks, threadSwitches, classesLoaded } = client.all("update").at(-1).counters;
    return { output: client.text("stdout"), ticks, threadSwitches, classesLoaded };
  };
  const alone = debug("Workers", [], { ...launch, mode: "run" });
  await alone.stands();

  const watched = debug("Workers", ["first.start()", "for (int i"], launch);
  const kinds = ["into", "instruction", "over", "instruction", "into", "out", "instruction"];
  let stop = await watched.stands();
  for (let count = 0; stop.type === "paused"; count++) {
    for (const { id } of stop.threads) await watched.ask("frames", { thread: id });
    await watched.variables();
    await watched.ask("bytecode");
    if (count === 400) watched.send({ type: "setBreakpoints", breakpoints: [at("Workers", "println")] });
    stop =
      count < 400 ? await watched.step(kinds[count % kinds.length], { intoJdk: count < 20 }) : await watched.resume();
  }
  expect(outcome(watched)).toEqual(outcome(alone));
  expect(Number.parseInt(outcome(alone).output, 10)).toBeLessThan(20_000);
  expect(watched.all("paused").length).toBeGreaterThan(400);
});
