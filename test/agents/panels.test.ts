import { describe, expect, test } from "vitest";
import { compilePrograms, lineOf as lineIn } from "./support/javac.ts";
import { ProgramClient, settings } from "./support/sessions.ts";

const { classes } = compilePrograms(["Watched"]);
const lineOf = (text: string) => lineIn("Watched", text);
const breakAt = (text: string) => [{ id: 1, path: "Watched.java", line: lineOf(text) }];

function launch(mode: string, more = {}, launch = {}) {
  const own = { ...settings, ...more };
  return new ProgramClient(own).launch({
    mode: "run",
    mainClass: "Watched",
    classes,
    args: [mode],
    settings: own,
    ...launch,
  });
}

const batches = (client, kind) => client.all("update").flatMap((update) => update[kind] ?? []);

/** The rows of a kind of batch, with names in place of ids, as the page puts them together. */
function rowsOf(client, kind: "events" | "classes") {
  const names = { threads: new Map(), classes: new Map(), methods: new Map() };
  return batches(client, kind).flatMap((batch) => {
    for (const [table, map] of Object.entries(names))
      for (const each of batch.names[table]) map.set(each.id, each.name);
    const columns = batch.log ?? batch.spans;
    return Array.from(columns.thread, (_, row) => ({
      ...Object.fromEntries(Object.entries(columns).map(([key, column]) => [key, column[row]])),
      what: batch.texts[(columns.event ?? columns.activity)[row]],
      detail: batch.texts[columns.detail[row]],
      thread: names.threads.get(columns.thread[row]),
      class: names.classes.get(columns.class[row]),
      method: names.methods.get(columns.method?.[row]),
    }));
  });
}

describe("events", () => {
  test("nothing is counted until it is switched on, and the log names each event's place", async () => {
    const client = launch("throw", { watching: { events: ["VMInit", "VMDeath", "Exception"], logLibrary: false } });
    await client.stands();
    const { counts } = batches(client, "events").at(-1);
    expect(Object.keys(counts).filter((name) => counts[name] > 0)).toEqual(["VMInit", "VMDeath", "Exception"]);
    expect(rowsOf(client, "events")).toMatchObject([
      { what: "VMInit", thread: "main" },
      {
        what: "Exception",
        class: "Watched",
        method: "countDown",
        line: lineOf("boom"),
        detail: "java.lang.IllegalStateException, uncaught",
      },
      { what: "VMDeath" },
    ]);
  });

  test("the counts stay exact when the log drops rows, and it says how many", async () => {
    const client = launch("calls", { watching: { events: ["MethodEntry"], logLibrary: true } });
    client.acknowledges = false;
    await client.stands();
    // One batch leaves at whatever moment the first slice ends, and the only other one at the program's end.
    const all = batches(client, "events");
    const kept = rowsOf(client, "events").length;
    const dropped = all.reduce((sum, batch) => sum + batch.dropped, 0);
    expect(kept).toBeLessThanOrEqual(2 * 10_000);
    expect(kept + dropped).toBe(all.at(-1).counts.MethodEntry);
    expect(kept + dropped).toBeGreaterThan(30_000);
  });

  test("a stress level starts and stops its events in a running program, which can still be paused", async () => {
    const client = launch("spin");
    await client.next(({ output }) => output?.length > 0);
    const growing = async (stress) => {
      client.send({ type: "setWatching", watching: { events: [], logLibrary: false, stress } });
      const { events: before } = await client.next(
        (event) => event.events?.enabled.includes("SingleStep") === (stress.level === 3),
      );
      const { events: after } = await client.next((event) => event.events?.elapsedMs > before.elapsedMs + 20);
      return ["MethodEntry", "SingleStep"].filter((name) => after.counts[name] > before.counts[name]);
    };
    expect(await growing({ level: 3, hotswap: 0, tested: "" })).toEqual(["MethodEntry", "SingleStep"]);
    expect(await growing({ level: 1, hotswap: 0, tested: "" })).toEqual([]);

    client.send({
      type: "setWatching",
      watching: { events: [], logLibrary: false, stress: { level: 0, hotswap: 3, tested: "Watched" } },
    });
    const { stress } = await client.next((event) => event.stress?.redefinitions > 300);
    expect(stress).toMatchObject({ on: true, level: 3, hotswap: 3, verdict: "passed" });
    client.send({ type: "pause" });
    expect(await client.stands()).toMatchObject({ type: "paused", frame: { className: "Watched" } });

    client.send({ type: "setWatching", watching: { events: [], logLibrary: false } });
    const off = await client.next((event) => event.stress?.on === false);
    expect(off.events.enabled).toEqual([]);
    const { redefinitions, dropped } = batches(client, "classes").at(-1);
    expect(redefinitions).toMatchObject([{ count: off.stress.redefinitions }]);
    expect(dropped.spans).toBe(off.stress.redefinitions - 200);
  });

  test("a thread dump shows a running program's stack", async () => {
    const client = launch("spin");
    await client.next(({ output }) => output?.length > 0);
    client.send({ type: "dumpThreads" });
    await client.next(({ output }) => output?.length > 0);
    expect(client.text("stderr")).toContain(`\tat Watched.main(Watched.java:${lineOf("while (true)")})`);
  });
});

test("classes: the boot's are marked, loads nest, and each has its cause", async () => {
  const client = launch("classes");
  await client.stands();
  const all = batches(client, "classes");
  expect(all.flatMap(({ phases }) => phases.map(({ name }) => name))).toEqual([
    "VMStart",
    "VMInit",
    "launch",
    "VMDeath",
  ]);

  const spans = rowsOf(client, "classes").filter((row) => /^Watched\$[A-Z]/.test(row.class) && row.what !== "prepare");
  expect(spans.map(({ thread, depth, what, class: name }) => `${thread} ${depth} ${what} ${name}`)).toEqual([
    "loader 1 load Watched$Base",
    "loader 0 load Watched$Derived",
    "loader 1 initialize Watched$Base",
    "loader 1 load Watched$Part",
    "loader 1 initialize Watched$Part",
    "loader 0 initialize Watched$Derived",
    "main 0 load Watched$Broken",
    "main 0 initializeFailed Watched$Broken",
  ]);
  expect(spans[1].startMs).toBeLessThanOrEqual(spans[0].startMs);
  expect(spans[1].endMs).toBeGreaterThanOrEqual(spans[0].endMs);

  const named = (table) => new Map(all.flatMap(({ names }) => names[table].map(({ id, name }) => [id, name])));
  const [classNames, methodNames] = [named("classes"), named("methods")];
  const loaded = all.flatMap(({ loaded, frames }) =>
    loaded.map(({ stack: { start, count }, ...each }) => ({
      ...each,
      name: classNames.get(each.class),
      stack: Array.from(
        frames.method.subarray(start, start + count),
        (id, at) => `${methodNames.get(id)}:${frames.line[start + at]}`,
      ),
    })),
  );
  const find = (name) => loaded.find((each) => each.name === name);
  expect(find("java.lang.Object")).toMatchObject({ boot: true, origin: "jrt:/java.base" });
  expect(find("Watched$Part")).toMatchObject({
    boot: false,
    origin: "file:/classes/",
    size: classes.find(({ name }) => name === "Watched$Part").bytes.length,
    stack: expect.arrayContaining([`<clinit>:${lineOf("new Part")}`]),
  });
  expect(new Set(loaded.map((each) => each.class)).size).toBe(loaded.length);
  expect(loaded.length).toBe(client.all("update").at(-1).counters.classesLoaded);
});

test("maxTicks pauses a program that never ends, once", async () => {
  const client = launch("spin", {}, { maxTicks: 300_000 });
  expect(await client.stands()).toMatchObject({ reason: "limit", frame: { className: "Watched" } });
  const { ticks } = client.all("update").at(-1).counters;
  client.send({ type: "resume" });
  await client.next(({ counters }) => counters?.ticks > ticks + 600_000);
  expect(client.all("paused")).toHaveLength(1);
});

describe("frame pops", () => {
  async function pausedAt(mode: string, text: string) {
    const watching = { events: ["Breakpoint", "FramePop"], logLibrary: false };
    const client = launch(mode, { watching }, { mode: "debug", breakpoints: breakAt(text) });
    await client.stands();
    const flag = (depth, action) => {
      client.send({ type: "watchFrame", thread: client.pause.thread, depth, action });
      return client.next("framePops");
    };
    return { client, flag };
  }

  test("only the flagged calls of a recursion report, each with its value", async () => {
    const { client, flag } = await pausedAt("return", "// bottom");
    await flag(1, "log");
    const { pending } = await flag(2, "log");
    client.send({ type: "unwatchFrame", id: pending[0].id });
    await client.next("framePops");
    await flag(3, "log");
    // Above main lie the lambda and a hidden frame.
    expect((await flag(5, "log")).pending.map(({ methodName, height }) => [methodName, height])).toEqual([
      ["countDown", 4],
      ["countDown", 3],
      ["main", 1],
    ]);
    expect((await flag(6, "log")).error).toContain("NO_MORE_FRAMES");

    expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
    const pops = client.all("framePops").flatMap(({ popped }) => popped ?? []);
    expect(pops.map(({ watch, text }) => [watch.height, text])).toEqual([
      [4, "20"],
      [3, "30"],
      [1, undefined],
    ]);
    expect(batches(client, "events").at(-1).counts).toMatchObject({ Breakpoint: 1, FramePop: 3 });
  });

  test("a pop by exception pauses in its frame, and the program can go on", async () => {
    const { client, flag } = await pausedAt("throw", "// call");
    client.send({ type: "setBreakpoints", breakpoints: [] });
    await flag(0, "log");
    await flag(0, "pause");
    expect(await client.resume()).toMatchObject({ reason: "framePop", frame: { methodName: "main" } });
    expect(client.all("framePops").at(-1)).toMatchObject({
      pending: [],
      popped: { byException: true, text: 'IllegalStateException: "boom"', line: lineOf("call.getAsInt") },
    });
    expect(await client.resume()).toMatchObject({ type: "exited", status: 1 });
  });
});

describe("a user's agent", () => {
  const counter = {
    path: "agents/counter.ts",
    options: "work",
    source: `import { defineAgent, type Environment } from 'vitrine-jvm/agent';
      let calls: number = 0;
      export default defineAgent({
        name: "counter",
        onLoad(env: Environment, wanted) {
          env.log("loaded in " + env.phase);
          env.addCapabilities({ canGenerateMethodEntryEvents: true });
          env.on("MethodEntry", ({ method }) => { if (method.name === wanted) calls++; }, { classes: "Watched" });
          env.onCommand((command) => env.post({ command, calls }));
          env.on("VMDeath", () => { env.createFile("calls.txt").write(String(calls)); env.setExitStatus(9); });
        },
      });`,
  };

  test("loads before the VM starts, and leaves its file and status", async () => {
    const client = launch("calls", { agents: [counter] });
    const written = [{ path: "calls.txt", content: new TextEncoder().encode("30000") }];
    expect(await client.stands()).toMatchObject({ type: "exited", status: 9, written });
    expect(client.text("stderr")).toBe("loaded in onLoad\n");
  });

  test("attaches to a paused program, answers commands, and starts afresh when attached again", async () => {
    const client = launch("spin", {}, { mode: "debug", breakpoints: breakAt("total++") });
    await client.stands();
    const attach = (agent) => {
      client.send({ type: "attachAgent", agent });
      return client.next("agent");
    };
    const ask = async () => {
      client.send({ type: "agentCommand", name: "counter", command: "?" });
      return (await client.next((event) => event.agentMessages)).agentMessages.messages;
    };
    expect(await attach(counter)).toMatchObject({ outcome: { name: "counter" } });
    await client.resume();
    await client.resume();
    expect(await ask()).toEqual([{ name: "counter", message: { command: "?", calls: 2 } }]);
    await attach(counter);
    expect(await ask()).toEqual([{ name: "counter", message: { command: "?", calls: 0 } }]);

    for (const [source, error] of [
      ["export default {\n name: , }", "(2:8)"],
      ["export default 1", "not an agent"],
      ['export default { name: "debugger", onLoad() {} }', 'has the name "debugger"'],
      ['import "./other.js"', "./other.js"],
    ]) {
      expect((await attach({ path: "bad.js", source, options: "" })).outcome.error).toContain(error);
    }
    expect(await client.resume()).toMatchObject({ reason: "breakpoint" });
  });

  test("that refuses its options ends the launch with its message", async () => {
    const source = 'export default { name: "picky", onLoad() { throw new Error("no such option"); } }';
    const client = launch("calls", { agents: [{ path: "picky.js", source, options: "" }] });
    expect((await client.next("failed")).message).toBe("The agent picky.js could not be loaded: no such option");
  });
});
