import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { named, whenPrepared } from "../agents/support/agents.ts";
import { compile, JAVA, removeFolder, run, temporaryFolder } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";

const source = fileURLToPath(new URL("programs/Hot.java", import.meta.url));
const folder = temporaryFolder();
const [classes, edited] = [join(folder, "classes"), join(folder, "edited")];
let steady: string;

beforeAll(async () => {
  const huge = `class Huge {
    static int step(int n) { ${"n = n * 31 + 7;".repeat(4000)} return n; }
    public static void main(String[] args) { int n = 0; while (n < 500_000) n++; for (int i = 0; i < 4000; i++) n = step(n); System.out.println(n); }
  }`;
  writeFileSync(join(folder, "Huge.java"), huge);
  writeFileSync(join(folder, "Hot.java"), readFileSync(source, "utf8").replace("n + reading", "n - reading"));
  await Promise.all([
    compile([source, join(folder, "Huge.java")], classes),
    compile([join(folder, "Hot.java")], edited),
  ]);
  steady = (await onHotSpot("steady")).stdout;
});
afterAll(() => removeFolder(folder));

const onHotSpot = (scenario) => run([...JAVA, "-cp", classes, "Hot", scenario]);

const inMode = (scenario, ...options) =>
  runEmbedded({ name: "Hot", args: [scenario] }, classes, { options: ["--clock=virtual", ...options] });

/** `phases` are called at the two calls of `phase`. Gives the code events of our own classes, cut at those calls. */
async function watch(scenario, phases = [], options = [], name = "Hot") {
  const parts = [[]];
  const onLoad = (env) => {
    const types = {};
    whenPrepared(env, `${name}*`, (type) => {
      types[type.name] = type;
      if (type.name === "Hot") env.setBreakpoint(named(type.methods, "phase"), 0);
    });
    const note = (event) => parts.at(-1).push(event);
    env.on(
      "CompiledMethodLoad",
      ({ method, level, loopBci }) => note(`+${method.name} ${level}${loopBci === undefined ? "" : "%"}`),
      { classes: `${name}*` },
    );
    env.on("CompiledMethodUnload", ({ method, cause }) => cause !== "replaced" && note(`-${method.name} ${cause}`), {
      classes: `${name}*`,
    });
    env.on("Breakpoint", (event) => {
      if (event.method.name !== "phase") return;
      parts.push([]);
      phases[parts.length - 2]?.(env, types);
    });
    env.on("VMDeath", () => parts.push(env.getCompilerState()));
  };
  const embedding = { options: ["--clock=virtual", ...options], agent: { name: "watch", onLoad } };
  const { outcome } = await runEmbedded({ name, args: [scenario] }, classes, embedding);
  expect(outcome).toMatchObject({ stderr: "", status: 0 });
  return { output: outcome.stdout, state: parts.pop(), parts };
}

/** Nothing but what holds `caller` is dropped, and its loop is optimized again. */
function expectRecompilation(events, cause) {
  expect(events).toContain(`-work ${cause}`);
  expect(events.filter((event) => /^-(idle|bystander)/.test(event))).toEqual([]);
  expect(events.slice(events.indexOf(`-work ${cause}`))).toContain("+work 4%");
}

test("a hot method climbs to level 3 and then 4, and a hot loop is entered while it runs", async () => {
  const { output, parts } = await watch("steady");
  expect(output).toBe(steady);
  expect(parts[0].filter((event) => /idle|bystander/.test(event)).sort()).toEqual([
    "+bystander 3",
    "+bystander 4",
    "+idle 3%",
    "+idle 4%",
  ]);
});

test.each([1, 2, 3])("-XX:TieredStopAtLevel=%i compiles at that level only", async (level) => {
  const { output, parts } = await watch("steady", [], [`-XX:TieredStopAtLevel=${level}`]);
  expect(output).toBe(steady);
  expect(new Set(parts.flat().flatMap((event) => event.match(/^\+\w+ (\d)/)?.[1] ?? []))).toEqual(
    new Set([`${level}`]),
  );
});

test.each(["-Xint", "-XX:TieredStopAtLevel=0"])("%s compiles nothing", async (option) => {
  expect(await watch("steady", [], [option])).toMatchObject({ output: steady, parts: [[], [], []] });
});

test("-Xcomp compiles a method before its first call", async () => {
  expect((await watch("steady", [], ["-Xcomp"])).parts[0]).toContain("+phases 4");
});

test("-XX:+PrintCompilation has HotSpot's columns", async () => {
  const pattern = /^ *\d+ +\d+ % +3 {7}Hot::idle @ \d+ \(\d+ bytes\)( {3}made not entrant)?$/gm;
  const withoutNumbers = ({ stdout }) =>
    stdout
      .replaceAll("%  b", "%   ")
      .match(pattern)
      .map((line) => line.slice(12));
  const theirs = await run([
    "java",
    "-Xbatch",
    "-XX:+PrintCompilation",
    "-XX:Tier4BackEdgeThreshold=999999999",
    "-cp",
    classes,
    "Hot",
    "steady",
  ]);
  const ours = withoutNumbers((await inMode("steady", "-XX:+PrintCompilation")).outcome);
  expect(ours).toEqual([withoutNumbers(theirs)[0], `${withoutNumbers(theirs)[0]}   made not entrant`]);
});

test("a subclass that is loaded late drops the code that took it for absent", async () => {
  const { output, parts } = await watch("subclass");
  expect(output).toBe((await onHotSpot("subclass")).stdout);
  expectRecompilation(parts[1], "subclass");
});

test("a breakpoint in an inlined method stops there with the right locals, and the rest stays compiled", async () => {
  const seen = [];
  const setBreakpoint = (env, { Hot }) => {
    const leaf = named(Hot.methods, "leaf");
    const store = env.getLineNumberTable(leaf).find(({ line }) => line === 27).startBci;
    env.setBreakpoint(leaf, store);
    env.on("Breakpoint", ({ thread, method }) => {
      const local = (depth, slot) => env.getLocal(thread, depth, slot).value;
      if (method !== leaf || local(0, 0) !== 777_777) return;
      seen.push(
        env
          .getStackTrace(thread)
          .slice(0, 3)
          .map(({ method, tier }) => `${method.name} ${tier?.isInlined}`),
      );
      seen.push([local(0, 0), local(0, 1), local(0, 3), local(1, 1), local(2, 4)]);
    });
  };
  const { output, parts } = await watch("steady", [setBreakpoint]);
  expect(output).toBe(steady);
  expect(seen).toEqual([
    ["leaf true", "caller true", "work false"],
    [777_777, 388_888, 777_777n ** 2n, 777_776, 777_776],
  ]);
  expectRecompilation(parts[1], "watched");
});

test("a field watch hears every access of code that was compiled, which recovers afterwards", async () => {
  let count = 0;
  const reading = (types) => named(types.Hot$Meter.fields, "reading");
  const start = (env, types) => {
    env.setFieldAccessWatch(reading(types));
    env.on("FieldAccess", () => count++);
  };
  const { output, parts } = await watch("steady", [start, (env, types) => env.clearFieldAccessWatch(reading(types))]);
  expect([output, count]).toEqual([steady, 800_000]);
  expectRecompilation(parts[2], "watched");
});

test("a frame whose pop is watched still runs its loop compiled", async () => {
  const results = [];
  const markWork = (env, { Hot }) => {
    const work = named(Hot.methods, "work");
    env.setBreakpoint(work, 0);
    env.on("Breakpoint", ({ thread, method }) => {
      if (method !== work) return;
      env.clearBreakpoint(work, 0);
      env.notifyFramePop(thread, 0);
    });
    env.on("FramePop", ({ returnValue }) => results.push(`${returnValue}`));
  };
  const { output, parts } = await watch("steady", [markWork]);
  expect([output, results]).toEqual([steady, [steady.split("\n")[1]]]);
  expect(parts[1]).toContain("+work 4%");
});

test("HotSwap of an inlined method drops what holds it, and the new code runs", async () => {
  const bytes = readFileSync(join(edited, "Hot$Meter.class"));
  const { output, parts } = await watch("steady", [
    (env, types) => env.redefineClasses([{ class: types.Hot$Meter, bytes }]),
  ]);
  const afterwards = (await run([...JAVA, "-cp", edited, "Hot", "steady"])).stdout;
  expect(output.split("\n")).toEqual([steady.split("\n")[0], ...afterwards.split("\n").slice(1)]);
  expectRecompilation(parts[1], "redefined");
});

test("a full code cache gives up its oldest code", async () => {
  const { output, parts, state } = await watch("steady", [], ["-Xcomp", "-XX:ReservedCodeCacheSize=1k"]);
  expect(output).toBe(steady);
  expect(parts.flat().filter((event) => event.endsWith("evicted"))).not.toEqual([]);
  expect(state.codeCache.usedBytes).toBeLessThanOrEqual(1024);
});

test("a method that cannot be compiled runs interpreted, and the reason is kept", async () => {
  const { output, state } = await watch("", [], [], "Huge");
  expect(output).toBe((await run([...JAVA, "-cp", classes, "Huge"])).stdout);
  expect(state.refusals.map(({ method, reason }) => `${method.name}: ${reason}`)).toEqual(["step: it is too large"]);
});

test.each([
  ["the stack overflows at one depth", "deep"],
  ["a hot loop in an initializer shuts another thread out", "initializer"],
])("%s in every mode", async (_, scenario) => {
  const interpreted = await inMode(scenario, "-Xint");
  expect(interpreted.outcome).toMatchObject({ stderr: "", status: 0 });
  for (const option of ["-Xmixed", "-Xcomp", "-XX:+DeoptimizeALot"])
    expect(await inMode(scenario, option), option).toEqual(interpreted);
});
