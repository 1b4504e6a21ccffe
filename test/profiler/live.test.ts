import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../src/profile/settings.ts";
import { ProgramClient } from "../agents/support/sessions.ts";
import { sourcesIn } from "./scenarios.ts";
import { callsOf, javac, lineIn, pathsOf, rowOf, scratchFolder, shortName, writeSource } from "./support.ts";

const [source] = sourcesIn("live");
const [first, second] = [scratchFolder(), scratchFolder()];
const classesIn = (folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith(".class"))
    .map((file) => ({
      name: file.slice(0, -6),
      bytes: new Uint8Array(readFileSync(join(folder, file))),
      sourcePath: "Server.java",
    }));

beforeAll(() => {
  const faster = readFileSync(source, "utf8")
    .replace(/for .* slow/, "sum = n * 100 + tax(0) + added();")
    .replace("static int tax", "static int added() { return Math.abs(0); } static int tax")
    .replace("; // serving", " ; System.out.flush(); // serving");
  return Promise.all([javac("-d", first, source), javac("-d", second, writeSource(second, "Server.java", faster))]);
});

class Page extends ProgramClient {
  constructor(launch = {}) {
    super();
    this.launch({ mode: "run", mainClass: "Server", classes: classesIn(first), ...launch });
  }

  /** Resolves when the program has answered that many requests in all, and waits for the next. */
  served(count) {
    const lines = () => this.text("stdout").split("\n").length - 1;
    return this.next(
      (event) =>
        event.type === "update" && event.waitingForInput && lines() >= count && event === this.all("update").at(-1),
    );
  }

  serve(request, count) {
    this.send({ type: "input", text: `${request}\n` });
    return this.served(count);
  }

  /** Gives the answer. */
  profiler(command) {
    this.send(command);
    return this.all("update").at(-1).profiler;
  }

  configure(settings) {
    return this.profiler({ type: "setProfiling", settings: settings && { ...DEFAULT_SETTINGS, ...settings } });
  }

  get profile() {
    return this.profiler({ type: "takeProfile" }).profile;
  }

  get graph() {
    const all = this.all("update").flatMap(({ profiler }) => profiler?.graph ?? []);
    const changes = all.slice(all.findLastIndex(({ restart }) => restart));
    const nodes = [];
    for (const node of changes.flatMap((each) => each.nodes)) nodes[node.id] = node;
    return {
      nodes,
      states: Object.fromEntries(nodes.map((node) => [shortName(node), node.reason ?? node.state])),
      edges: changes.flatMap(({ edges }) =>
        edges.caller.map((caller, at) => `${nodes[caller].method} > ${nodes[edges.callee[at]].method}`),
      ),
    };
  }
}

test("reveals the graph as methods are entered, streams results unasked, and shows the bytecode after the end", async () => {
  const page = new Page({ profiling: { ...DEFAULT_SETTINGS, roots: ["Server.serve"] } });
  await page.served(0);
  expect(page.graph.states).toEqual({ "Server.serve": "pending" });
  page.send({ type: "input", text: "a\n" });
  await page.next((event) => event.profiler?.profile && callsOf(event.profiler.profile)["Server.price"] === 2);
  expect(page.graph.states).toEqual({
    "Server.serve": "instrumented",
    "Server.price": "instrumented",
    "Server.rare": "pending",
  });
  page.send({ type: "input", text: "rare\n" });
  page.send({ type: "endOfInput" });
  await page.next("exited");
  expect(page.graph.states).toMatchObject({
    "Server$Late.value": "instrumented",
    "Server$Derived.inherited": "inherited",
  });
  expect(page.graph.edges).toEqual(expect.arrayContaining(["serve > rare", "rare > value", "rare > inherited"]));
  const { profile } = page.all("update").findLast(({ profiler }) => profiler?.profile).profiler;
  expect(callsOf(profile)).toMatchObject({ "Server.serve": 2, "Server$Base.inherited": 1 });

  page.send({ type: "getRewrittenBytecode", node: 0 });
  const { before, after } = page.events.at(-1);
  const mnemonics = (instructions) => instructions.map(({ mnemonic }) => mnemonic);
  expect(mnemonics(after.filter(({ probe }) => !probe))).toEqual(mnemonics(before));
  expect(after[1].comment).toBe("Method vitrine/Probes.rootEntry:(I)V");
});

test("starts, changes and ends in a running program, whose frames count as entered", async () => {
  const page = new Page();
  await page.served(0);
  page.configure({ roots: ["Server.main"], scheme: "eager" });
  expect(page.graph.states).toMatchObject({ "Server.rare": "instrumented", "Server$Late.value": "placeholder" });
  await page.serve("a", 1);
  const under = [
    "main > Server.main 1",
    "main > Server.main > Server.loop 1",
    "main > Server.main > Server.loop > Server.serve 1",
  ];
  expect(pathsOf(page.profile)).toEqual([...under, "main > Server.main > Server.loop > Server.serve > Server.price 2"]);

  expect(page.configure({ roots: ["nonsense"] })).toMatchObject({
    on: true,
    error: expect.stringContaining("nonsense"),
  });
  expect(callsOf(page.profiler({ type: "resetProfile" }).profile)).toEqual({ "Server.main": 0, "Server.loop": 0 });

  const line = lineIn(source, "// serving");
  page.configure({ roots: ["Server.price"], points: [`stopwatch:Server:${line}-${line}`] });
  await page.serve("b", 2);
  expect(pathsOf(page.profile)).toEqual(["main > Server.price 2"]);
  expect(page.profile.stopwatches).toMatchObject([{ hits: 1 }]);

  const last = page.configure(undefined);
  expect([last.on, callsOf(last.profile)]).toEqual([false, { "Server.price": 2 }]);
  await page.serve("c", 3);
  expect(page.profiler({ type: "takeProfile" })).toEqual({ on: false });
  page.configure({ roots: ["Server.loop"], scheme: "total", exclude: ["Server"] });
  await page.serve("rare", 4);
  expect(pathsOf(page.profile)).toEqual([
    "main > Server.loop 1",
    "main > Server.loop > Server$Late.value 1",
    "main > Server.loop > Server$Base.inherited 1",
  ]);
  expect([page.text("stdout"), page.text("stderr")]).toEqual(["200\n200\n200\n2\n", ""]);
});

test("a swapped class is instrumented again, with its new callees and methods, and an obsolete frame can be a root", async () => {
  const page = new Page({ profiling: { ...DEFAULT_SETTINGS, roots: ["Server.loop"] } });
  await page.serve("a", 1);
  expect(rowOf(page.profile, "Server.price").selfTicks).toBe(202);
  page.send({ type: "hotSwap", classes: classesIn(second), dropped: [], breakpoints: [], movedLines: {}, sources: [] });
  const { outcome } = await page.next("hotSwapped");
  expect(outcome.obsoleteFrames.map(({ methodName }) => methodName)).toEqual(["loop"]);
  page.profiler({ type: "resetProfile" });
  await page.serve("b", 2);
  const calls = { "Server.serve": 1, "Server.price": 2, "Server.tax": 2, "Server.added": 2 };
  expect(callsOf(page.profile)).toEqual({ "Server.loop": 0, ...calls });
  expect(rowOf(page.profile, "Server.price").selfTicks).toBe(2);

  page.configure({ roots: ["Server.loop"] });
  await page.serve("c", 3);
  expect(callsOf(page.profile)).toEqual({ "Server.loop": 1, ...calls });
  expect(page.text("stderr")).toBe("");
});

test("the debugger works in profiled code, and frames that it drops or ends leave the tree", async () => {
  const line = lineIn(source, "// priced");
  const page = new Page({ mode: "debug", breakpoints: [{ id: 1, path: "Server.java", line }] });
  page.send({ type: "input", text: "a\n" });
  const { frame } = await page.stands();
  const bytecode = await page.ask("bytecode");
  page.configure({ roots: ["Server.serve"] });
  expect(await page.ask("bytecode")).toEqual(bytecode);

  await page.ask("dropFrame");
  await page.stands();
  expect((await page.resume()).frame).toEqual(frame);
  await page.ask("forceReturn", { expression: "7" });
  await page.stands();
  expect((await page.resume()).frame).toEqual(frame);
  expect((await page.step("out")).frame).toMatchObject({ methodName: "serve" });
  page.send({ type: "endOfInput" });
  await page.resume();
  const { profile } = page.all("update").findLast(({ profiler }) => profiler?.profile).profiler;
  expect(pathsOf(profile)).toEqual(["main > Server.serve 1", "main > Server.serve > Server.price 3"]);
  expect([page.text("stdout"), page.text("stderr")]).toEqual(["107\n", ""]);
});
