import { describe, expect, test } from "vitest";
import { allStops, at, debug, goTo, placeOf } from "./support/debugging.ts";
import { compilePrograms, lineOf } from "./support/javac.ts";

const { classes } = compilePrograms(["Stops"]);
const run = (args, breakpoints, launch) => debug("Stops", classes, breakpoints, { args: args.split(" "), ...launch });
const line = (text, more) => at("Stops", text, more);
const statuses = (client) => client.all("breakpoints").at(-1).breakpoints;
const named = ({ threads }, name) => threads.find((thread) => thread.name === name);

describe("breakpoints", () => {
  test("stop at classes, methods, fields, instructions and the JDK's lines, and say what hit", async () => {
    const client = run("kinds", [
      { kind: "class", className: "Node" },
      { kind: "method", className: "Shape", methodName: "area", entry: true, exit: true },
      { kind: "field", className: "Stops.Node", fieldName: "weight", access: true, modification: true },
      { kind: "method", className: "Stops", methodName: "drain", entry: true, exit: false },
      { kind: "field", className: "Stops", fieldName: "total", access: false, modification: true },
      { kind: "method", className: "Square", methodName: "Square", entry: true, exit: false },
      { kind: "instruction", className: "Stops", methodName: "kinds", descriptor: "()V", bci: 3 },
      { kind: "field", className: "Stops", fieldName: "nothing", access: true, modification: true },
    ]);
    const stops = await allStops(client);
    expect(stops.map(({ breakpoints, description }) => `${breakpoints} ${description}`)).toEqual([
      "6 undefined",
      "5 Entered Square.<init>",
      "0 Loaded Stops$Node",
      "1 Entered Square.area",
      "1 Square.area returns 9",
      "2 Node.weight is about to change from 0 to 9",
      "2 Node.weight is about to be read, and is 9",
      "3 Entered Stops.drain",
      "4 Stops.total is about to change from 0 to 9",
    ]);
    expect(stops[4].returned).toMatchObject({ methodName: "area", value: { text: "9" } });
    expect(statuses(client).at(-1).state).toBe("noCode");
  });

  test("bind in an attached source, where steps then stay", async () => {
    const client = run("kinds", [line("new HashMap<>(Map.of(1")]);
    await client.stands();
    const entry = { id: 1, kind: "method", className: "HashMap", methodName: "putMapEntries", entry: true };
    client.send({ type: "setBreakpoints", breakpoints: [entry] });
    const { frame } = await client.resume();
    const attached = { id: 2, path: "java/util/HashMap.java", attached: true, line: frame.line + 1 };
    client.send({ type: "setBreakpoints", breakpoints: [attached] });
    expect(await client.resume()).toMatchObject({ breakpoints: [2], frame: { line: frame.line + 1 } });
    expect((await client.step("over")).frame).toMatchObject({ methodName: "putMapEntries" });
  });

  test("take a condition, a hit count or a log, and keep their hits when sent again", async () => {
    const breakpoints = [
      line("// round", { condition: 'name.equals("n3") && i > 20', hitCount: { when: "equal", count: 2 } }),
      line("// round", { hitCount: { when: "multiple", count: 40 } }),
      line("// round", { condition: "i < 2", log: "{name}: {names} after {total / i}" }),
      line("// round", { condition: "i == 2", log: "" }),
      line("// round", { hitCount: { when: "atLeast", count: 100 } }),
    ];
    const client = run("loop 100", breakpoints);
    const stops = await allStops(client, async (stop) => {
      client.send({ type: "setBreakpoints", breakpoints: breakpoints.map((each, id) => ({ ...each, id })) });
      return `${stop.breakpoints} at ${await client.evaluate("i")}`;
    });
    expect(stops).toEqual(["0 at 33", "1 at 39", "1 at 79", "4 at 99"]);
    expect(statuses(client).map(({ hits }) => hits)).toEqual([8, 100, 2, 1, 100]);
    expect(client.text("debugger").split("\n")).toEqual([
      'n0: [] after <total / i: Threw ArithmeticException: "/ by zero">',
      'n1: ["n0"] after 0',
      `Breakpoint at Stops.loop:${lineOf("Stops", "// round")}`,
      "",
    ]);
  });

  test("log on a line that is stepped through, and pause where the condition fails", async () => {
    const client = run("loop 3", [line("String name ="), line("// round", { log: "round {i}" })]);
    await client.stands();
    expect(await client.step("over")).toMatchObject({ reason: "step", breakpoints: [] });
    while (client.pause.frame.line !== lineOf("Stops", "String name =")) await client.step("over");
    expect(client.pause).toMatchObject({ reason: "step", breakpoints: [0] });
    expect([client.text("debugger"), statuses(client)[0].hits]).toEqual(["round 0\n", 2]);
    expect(await goTo(client, "Stops", "// round", { condition: "5 % (i - 2) > 9" })).toMatchObject({
      reason: "breakpoint",
      problem: 'The condition 5 % (i - 2) > 9 failed: Threw ArithmeticException: "/ by zero"',
    });
  });

  test("on exceptions pass over the JDK's own, and see through finally, synchronized and try with resources", async () => {
    const client = run("throwing", [
      { kind: "exception", className: "IllegalArgumentException", caught: true, uncaught: false },
      { kind: "exception", className: "", caught: false, uncaught: true },
    ]);
    expect(await client.stands()).toMatchObject({
      breakpoints: [0],
      description: 'Caught NumberFormatException: "For input string: \\"x\\""',
      frame: { methodName: "parseInt" },
    });
    expect((await client.step("over")).frame).toMatchObject({ methodName: "throwing" });
    expect(await client.resume()).toMatchObject({
      breakpoints: [1],
      exception: { type: "IllegalStateException" },
      frame: { line: lineOf("Stops", "// uncaught") },
    });
    // The exception is forgotten, and thrown anew.
    await client.ask("dropFrame", { restart: true });
    expect((await client.stands()).frame).toMatchObject({ methodName: "fail", bci: 0 });
    expect(await client.resume()).toMatchObject({ breakpoints: [1] });
    expect(await client.resume()).toMatchObject({ type: "exited", status: 1 });
  });
});

describe("steps", () => {
  test("run to the cursor once, and pass through filtered classes", async () => {
    const client = run("kinds", [], { stepFilters: { jdk: true, classes: ["Square"] } });
    await client.stands();
    client.send({ type: "runTo", ...line("node.weight = shape") });
    expect(await client.stands()).toMatchObject({ reason: "step", breakpoints: [] });
    expect(await client.step("into")).toMatchObject({
      frame: { methodName: "kinds", line: lineOf("Stops", "drain(3)") },
      returned: { methodName: "area" },
    });
    await client.step("over");
    client.send({ type: "setStepFilters", filters: { jdk: false, classes: [] } });
    expect((await client.step("into")).frame).toMatchObject({ className: "java.lang.Integer" });
  });

  test("mark what they changed, in the frame and in what was shown of its objects", async () => {
    const client = run("kinds", [line("Node node =")]);
    await client.stands();
    const changes = async () => {
      const { frames, statics, objects } = await client.ask("diagram", { maxFrames: 1, maxObjects: 9, maxChildren: 9 });
      const variables = [...frames, ...statics, ...objects].flatMap((each) => each.variables);
      return variables.flatMap(({ name, changed }) => (changed ? [name] : []));
    };
    const seen = [await changes()];
    while (seen.length < 5) seen.push(await client.step("over").then(changes));
    expect(seen).toEqual([[], ["node"], ["node", "weight"], ["total"], []]);
  });
});

describe("threads", () => {
  test("one can be paused alone, and stepped, while the others run on", async () => {
    const client = run("threads", [
      line("// turn", { thread: "le*", suspend: "thread", hitCount: { when: "equal", count: 1 } }),
      line("// joined", { suspend: "thread" }),
    ]);
    const stops = [await client.stands(), await client.stands()];
    expect(stops.map(({ othersRun }) => othersRun)).toEqual([true, true]);
    const [left, main] = [named(stops[1], "left"), named(stops[1], "main")];
    expect([left.paused, main.paused, named(stops[1], "right")]).toEqual([true, true, undefined]);
    await expect(client.ask("frames", { thread: named(stops[1], "Finalizer").id })).rejects.toThrow("running");
    expect(await client.step("over", { thread: left.id })).toMatchObject({ thread: left.id, othersRun: true });
    expect(await client.evaluate("turns")).toBe("4");
    expect(client.text("stdout")).toBe("");
    expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
  });

  test("a frozen one stays while another is stepped, and while the program goes on", async () => {
    const client = run("threads", [line("// turn", { thread: "left" })]);
    const { thread } = await client.stands();
    expect(named(await client.ask("freeze", { frozen: true }), "left").frozen).toBe(true);
    await goTo(client, "Stops", "// joined");
    await client.step("over");
    expect(await client.evaluate("turns + i", { thread })).toBe("3");
    await client.ask("freeze", { thread, frozen: false });
    expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
  });

  test("a deadlock of a monitor and a lock pauses the program, with its cycle", async () => {
    const client = run("deadlock", [line("// printed")]);
    const stop = await client.stands();
    const [main, locker] = [named(stop, "main"), named(stop, "locker")];
    expect(stop).toMatchObject({ reason: "deadlock", deadlocks: [[main.id, locker.id]] });
    expect(main).toMatchObject({
      ownedMonitors: [{ text: "Stops.class" }],
      awaitedLock: { object: { type: "ReentrantLock" }, owner: locker.id },
    });
    expect(locker).toMatchObject({ ownedLocks: [{ type: "ReentrantLock" }], awaitedMonitor: { owner: main.id } });
  });
});

describe("a paused program", () => {
  test("takes new values for locals, fields and elements", async () => {
    const client = run("frames", [line("// order")]);
    await client.stands();
    const { counts, sizes, nodes } = await client.variables();
    const { statics } = await client.ask("variables");
    const [{ value: node }] = (await client.ask("children", nodes.children)).variables;
    const set = (target, expression) => client.ask("setVariable", { target, expression });
    expect(await set({ name: "isOn" }, "!isOn")).toMatchObject({ value: { text: "true" }, sideEffects: true });
    await set({ name: "word" }, '"new"');
    await set({ ref: counts.children.ref, index: 1 }, "counts[0] + 40");
    await set({ ref: sizes.children.ref, index: 0 }, "5");
    await set({ ref: node.children.ref, index: 0 }, "'a'");
    await set({ ref: statics.ref, index: 0 }, "100");
    await goTo(client, "Stops", "// price");
    await client.ask("setVariable", { target: { name: "count" }, expression: "3" });
    await client.resume();
    expect(client.text("stdout")).toBe("price 30\n41 5 97 true true\n101 false\n");
  });

  test("drops frames, through the JDK and down to main, and gives up their monitors", async () => {
    const client = run("frames", [line("// priced")]);
    await client.stands();
    const drop = async (params) => {
      await client.ask("dropFrame", params);
      return client.stands();
    };
    expect(await drop({ depth: 0 })).toMatchObject({ reason: "frame", frame: { methodName: /^lambda/ } });
    expect(named(client.pause, "main").ownedMonitors).toEqual([]);
    await client.resume();
    expect(placeOf(await drop({ depth: 0, restart: true }))).toBe(`Stops.price:${lineOf("Stops", "// price")}`);
    await client.resume();
    client.send({ type: "setBreakpoints", breakpoints: [line("// main")] });
    expect((await drop({ depth: 4 })).frame).toMatchObject({ methodName: "main", bci: 0 });
    expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
    expect(client.text("stdout")).toBe("price 20\n2 1 0 false false\n4 false\n");
  });

  test("returns at once with the value given", async () => {
    const client = run("frames", [line("// price")]);
    await client.stands();
    await expect(client.ask("forceReturn")).rejects.toThrow("price returns a value");
    await client.ask("forceReturn", { expression: "count - 9" });
    expect(await client.stands()).toMatchObject({ reason: "frame", returned: { value: { text: "-7" } } });
    await client.resume();
    expect(client.text("stdout")).toBe("price -7\n2 1 0 false false\n0 false\n");
  });
});
