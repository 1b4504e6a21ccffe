import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { nodeHost, parseVmOptions, Tooling, Vm } from "../../dist/node/vm.js";
import { METASPACE } from "../../src/vm-worker/memory/layout.ts";
import { root } from "../../tools/paths.ts";
import { compile, JAVA, removeFolder, run, temporaryFolder } from "../harness/commands.ts";

const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.VITRINE_MUTATOR_SEEDS ?? "1").split("-").map(Number);
const STEPS = "90000";
const classes = temporaryFolder();

beforeAll(() => {
  const own = ["Mutator", "Shapes"].map((name) => join(root, `test/heap/programs/${name}.java`));
  const support = ["MemoryLoader", "Assembler", "Op"].map((name) => join(root, `test/programs/support/${name}.java`));
  return compile([...own, ...support], classes);
});
afterAll(() => removeFolder(classes));

/** A VM, with what it has printed and the collections that it has made. */
function observe(start) {
  const seen = { output: "", collections: [] };
  const console = { write: (_, bytes) => (seen.output += Buffer.from(bytes)), read: () => -1, available: () => -1 };
  const clock = { wallMs: () => 1e12, monotonicMs: () => 0 };
  const vm = new Vm({ host: nodeHost({ console, clock, entropy: (into) => into.fill(1) }), ...start });
  const finish = (afterSlice = () => {}) => {
    while (vm.run(20_000).kind === "running") afterSlice();
    return seen;
  };
  vm.hooks.collectionFinish = (report) => seen.collections.push({ ...report, phase: vm.collector.phase });
  return { vm, seen, finish };
}

function launch(options, name, ...args) {
  const started = observe({ options: parseVmOptions(["--clock=virtual", ...options, "-cp", classes]) });
  started.vm.launch({ mode: "class", name, args });
  return started;
}

const seeds = Array.from({ length: LAST_SEED - FIRST_SEED + 1 }, (_, index) => String(FIRST_SEED + index));

test.each(seeds)("the heap stays sound under random mutator %s, and all tiers collect alike", async (seed) => {
  const options = ["-XX:GCEveryBytes=160k", "-XX:+VerifyAfterGC"];
  const expected = run([...JAVA, "-cp", classes, "Mutator", seed, STEPS]);
  const interpreted = launch([...options, "-Xint"], "Mutator", seed, STEPS);
  let midway: { checkpoint: unknown; done: number } | undefined;
  const { output, collections } = interpreted.finish(() => {
    const done = interpreted.seen.collections.length;
    if (!midway && done > 40 && interpreted.vm.collector.isMarking)
      midway = { checkpoint: interpreted.vm.checkpoint(), done };
  });
  expect(output).toBe((await expected).stdout);
  expect(new Set(collections.map(({ kind, phase }) => `${kind} ${phase}`))).toSatisfy((met) =>
    ["young marking", "young remembering", "remark remembering", "mixed idle", "full idle"].every((each) =>
      met.has(each),
    ),
  );
  for (const kind of ["remark", "full"])
    expect(collections.some((each) => each.kind === kind && each.unloadedClasses > 0)).toBe(true);

  for (const mode of [["-Xcomp"], ["-XX:+DeoptimizeALot"]].slice(0, LAST_SEED > FIRST_SEED ? 2 : 1)) {
    const compiled = launch([...options, ...mode], "Mutator", seed, STEPS);
    expect(compiled.finish()).toEqual({ output, collections });
    expect(compiled.vm.compiler.units().some(({ method }) => method.owner.name === "Mutator")).toBe(true);
  }
  // A checkpoint holds the marks, the cards and the mark stack.
  expect(observe(midway).finish()).toEqual({ output, collections: collections.slice(midway.done) });
});

test("marking follows a chain that overflows its stack", () => {
  expect(launch([], "Shapes", "deep").finish().output).toBe("1500000\n");
});

test("a young collection frees a humongous object that has died", () => {
  const { output, collections } = launch(["-Xmx32m"], "Shapes", "large").finish();
  expect(output).toBe("27\n");
  expect(collections.filter(({ kind, after }) => kind === "young" && after.humongous === 0)).toHaveLength(19);
  expect(collections.filter(({ kind }) => kind === "full")).toEqual([]);
});

test("a slow leak fills the heap, and ends without hundreds of full collections", () => {
  const { output, collections } = launch(["-Xmx64m"], "Shapes", "leak").finish();
  expect(output).toBe("true\n");
  expect(collections.filter(({ kind }) => kind === "full").length).toBeLessThan(25);
});

test("a cycle ends in a program that only sleeps", () => {
  const { output, collections } = launch(["-XX:+ExplicitGCInvokesConcurrent"], "Shapes", "asleep").finish();
  expect(output).toBe("cleared\n");
  expect(collections.at(-1)).toMatchObject({ kind: "remark" });
  expect(collections.filter(({ kind }) => kind === "full")).toEqual([]);
});

test("a flood of classes is unloaded unasked, its memory is used again, and agents hear of it", () => {
  const { vm, finish } = launch([], "Shapes", "classes");
  const unloaded = [];
  let environment: unknown;
  let first: unknown;
  const onLoad = (env) => {
    environment = env;
    env.on("ClassLoad", (event) => {
      if (event.class.name === "Shapes$Plugin") first ??= event.class;
    });
    env.on("ClassUnload", ({ name, loader }) => unloaded.push(`${name} of ${loader.name}`));
  };
  new Tooling(vm, { log() {}, post() {} }).load({ name: "unloads", onLoad });
  let checked = false;
  const { output } = finish(() => {
    if (checked || unloaded.length === 0) return;
    checked = true;
    expect(first).toMatchObject({ status: "unloaded", methods: [{ name: "<init>" }, { name: "getAsInt" }] });
    expect(environment.getLoadedClasses()).not.toContain(first);
  });
  expect(output).toBe("60000\n");
  expect(checked).toBe(true);
  expect(unloaded.filter((each) => each === "Shapes$Plugin of support.MemoryLoader").length).toBeGreaterThan(3000);
  expect(vm.classes.unloadedCount).toBe(unloaded.length);
  // Without reuse each of the classes would take about 1 KB.
  expect(vm.memory.word(METASPACE.topAddress) - METASPACE.start).toBeLessThan(6000 * 700);
});
