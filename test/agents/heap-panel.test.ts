import { expect, test } from "vitest";
import { codeOf, named, runner, whenPrepared } from "./support/agents.ts";
import { compilePrograms, lineOf } from "./support/javac.ts";
import { ProgramClient, settings } from "./support/sessions.ts";

const { classes, folder } = compilePrograms(["Leaky"]);

test("a paused program tells what fills its heap and why, and takes WhiteBox's controls", async () => {
  const own = { ...settings, vmOptions: ["-Xmx32m", "-Xmixed"] };
  const breakpoints = ["// first", "// second"].map((text, id) => ({
    id,
    path: "Leaky.java",
    line: lineOf("Leaky", text),
  }));
  const client = new ProgramClient(own).launch({ mainClass: "Leaky", classes, settings: own, breakpoints });
  const batches = (kind) => client.all("update").flatMap((update) => update[kind] ?? []);
  const counted = async (name) => named((await client.ask("histogram")).classes, name);
  const held = async (name) => client.ask("instances", { class: (await counted(name)).id });
  const route = (path) => path.map(({ via, type, skipped }) => [skipped || [], via?.name ?? [], type].flat().join(" "));
  await client.stands();

  // Nobody has asked for the map, and looking collects nothing.
  expect(batches("heap").filter(({ regions }) => regions)).toEqual([]);
  const { collections } = batches("heap").at(-1).status;
  expect(await counted("Leaky$Item")).toMatchObject({ library: false, count: 301, bytes: 301 * 16, garbage: 1 });
  expect(batches("heap").at(-1).status.collections).toEqual(collections);

  const items = await held("Leaky$Item");
  expect(items).toMatchObject([
    { root: { kind: "static", name: "Leaky.ITEMS" }, count: 300 },
    { root: { kind: "frame", name: `local in Leaky.main:${breakpoints[0].line}, thread main` }, count: 1 },
  ]);
  expect(route(items[0].paths[2])).toEqual([
    "java.util.ArrayList",
    ".elementData java.lang.Object[]",
    "[2] Leaky$Item",
  ]);
  expect(route((await held("Leaky$Last"))[0].paths[0])).toEqual([
    "Leaky$Node",
    ".next Leaky$Node",
    "99997 .next Leaky$Node",
    ".load Leaky$Last",
  ]);
  // The statics of a class that can be unloaded are no roots.
  const tables = (await held("long[]")).find(({ root }) => root.name === "Leaky.plugin");
  expect(route(tables.paths[0])).toEqual(["Leaky$Plugin", "keeps loaded java.lang.Class", ".TABLE long[]"]);

  const unloads = batches("classes").flatMap(({ unloaded }) => unloaded);
  const plugins = batches("classes").flatMap(({ names }) =>
    names.classes.filter(({ name }) => name.endsWith("Plugin")),
  );
  expect(plugins.map(({ id }) => unloads.some((each) => each.class === id))).toEqual([true, false]);

  const [list] = (await held("Leaky$Item"))[0].paths[0];
  await client.ask("watchRegions", { on: true });
  const { regions, status } = batches("heap").at(-1);
  expect(regions).toHaveLength(128);
  expect(regions.filter(({ kind }) => kind === "continued")).toHaveLength(2);
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  expect(sum(regions.map(({ usedBytes }) => usedBytes))).toBe(sum(Object.values(status.use)));

  expect(await client.ask("collect", { kind: "young" })).toMatchObject({ kind: "young", after: { eden: 0 } });
  expect(await client.ask("collect", { kind: "marking" })).toMatchObject({ startsMarking: true });
  expect(batches("heap").at(-1).status.phase).toBe("marking");
  await client.ask("collect", { kind: "full" });
  expect(await counted("Leaky$Item")).toMatchObject({ count: 301, garbage: 1 });
  await client.ask("collect", { kind: "fullClearingSoft" });
  expect(await counted("Leaky$Item")).toMatchObject({ count: 301, garbage: 0 });

  // It has moved since, and is still known.
  expect(await client.ask("inspectObject", { object: list.object })).toMatchObject({ size: 300 });
  expect((await client.variables()).large).toMatchObject({ size: 150_000 });

  expect(named(await client.ask("nativeMemory"), "Java Heap").reservedBytes).toBe(32 << 20);
  expect(Buffer.concat(await client.ask("dumpHeap")).toString("latin1", 0, 18)).toBe("JAVA PROFILE 1.0.2");
  expect(await client.ask("runCommand", { line: "GC.class_histogram" })).toMatch(/ 301 +4816 +Leaky\$Item\n/);
  await expect(client.ask("runCommand", { line: "GC.walk" })).rejects.toThrow(/^Unknown diagnostic command 'GC.walk'/);
  await client.ask("runCommand", { line: "GC.heap_dump a.hprof" });
  expect(client.all("files").at(-1).written).toMatchObject([{ path: "a.hprof" }]);

  const control = async (text, action) => {
    const [method] = await client.ask("findMethods", { text, most: 1 });
    const known = batches("compiler").flatMap(({ names }) => names.methods);
    return client.ask("controlMethod", { class: known.find(({ id }) => id === method).class, method, action });
  };
  const compile = async (level) => {
    await control("leaky never", { kind: "compile", level });
    return batches("compiler").at(-1).compiled;
  };
  expect(await compile(4)).toMatchObject([{ level: 4, calls: [{ inlined: true }] }]);
  await control("Leaky.twice", { kind: "deoptimize" });
  expect(batches("compiler").at(-1).dropped).toMatchObject([{ level: 4, cause: "requested" }]);
  expect(await control("Leaky.twice", { kind: "setInlining", inlining: "never" })).toMatchObject({ inlining: "never" });
  expect(await compile(4)).toMatchObject([{ calls: [{ inlined: false }] }]);
  expect(await control("leaky never", { kind: "exclude" })).toMatchObject({ levels: [] });
  await expect(compile(1)).rejects.toThrow(/^Leaky.neverCalled cannot be compiled at level 1: /);
  expect(await control("leaky never", { kind: "clear" })).toMatchObject({ levels: [1, 2, 3, 4] });
  const [{ id }] = await compile(1);
  await client.ask("deoptimizeAll");
  expect(batches("compiler").at(-1).dropped).toContainEqual(expect.objectContaining({ id }));

  await client.resume();
  expect(await counted("Leaky$Item")).toMatchObject({ count: 351 });
  expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
  expect([client.text("stdout"), client.text("stderr")]).toEqual(["2\ntrue\n", ""]);
});

test("a callback may look, and its collection waits for the next tick", () => {
  const { log } = runner(folder)("Leaky", {
    pusher(env) {
      whenPrepared(env, "Leaky", (type) => {
        const twice = named(type.methods, "twice");
        if (twice) env.setBreakpoint(twice, 0);
      });
      env.on("Breakpoint", ({ method }) => {
        const read = (name) => env.getStaticField(named(method.declaringClass.fields, name));
        const referent = named(read("soft").class.superclass.fields, "referent");
        env.log(env.getPathToRoot(read("chain")).root.field.name);
        env.log(env.getPathToRoot(read("soft").getField(referent)));
        env.log(env.runDiagnosticCommand("Thread.print").includes("at Leaky.twice"));
        env.log(codeOf(() => env.runDiagnosticCommand("GC.run")));
        env.log(codeOf(() => env.compileMethod(method, 4)));
        env.log(codeOf(() => env.collectGarbage("old")));
        env.on("GarbageCollectionFinish", ({ kind, cause }) => env.log(`${kind}: ${cause}`));
        env.collectGarbage("young");
        env.log("asked");
      });
    },
  });
  expect(log).toEqual([
    ...["chain", "undefined", "true", "WRONG_PHASE", "WRONG_PHASE", "ILLEGAL_ARGUMENT"],
    ...["asked", "young: WhiteBox Initiated Young GC"],
  ]);
});
