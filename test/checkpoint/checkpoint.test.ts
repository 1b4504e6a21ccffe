import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { MemoryFileSystem, nodeHost, Vm, writeFile } from "../../dist/node/vm.js";
import { compile, isExhaustive, removeFolder, temporaryFolder } from "../harness/commands.ts";

const SEED = Number(process.env.VITRINE_CHECKPOINT_SEED ?? 1);
const MOMENTS_A_STAGE = isExhaustive ? 3 : 1;
const SLICE_TICKS = 100_000;
const BOOT = "while booting";
/** As Journey.java announces them. */
const STAGES = [
  BOOT,
  "inside a class loader",
  "with threads blocked",
  "with threads racing",
  "writing a zip stream",
  "reading a zip stream",
  "with a file mapped",
];

/** A VM with files of its own, and all that it has printed. */
class Run {
  output = "";

  constructor(files, start) {
    this.files = files;
    const host = nodeHost({
      root: files,
      workingDirectory: "/work",
      environment: {},
      clock: { wallMs: () => 1e12, monotonicMs: () => 0 },
      entropy: (into) => into.fill(1),
      console: { write: (_, bytes) => (this.output += Buffer.from(bytes)), read: () => -1, available: () => -1 },
    });
    this.vm = new Vm({ host, ...start });
  }

  get ticks() {
    return this.vm.stats().ticks;
  }

  get stage() {
    return [...this.output.matchAll(/^> (.*)\n/gm)].at(-1)?.[1] ?? BOOT;
  }

  runTo(ticks) {
    while (this.ticks < ticks) this.vm.run(Math.min(ticks - this.ticks, SLICE_TICKS));
  }

  finish(sliceTicks = SLICE_TICKS, afterSlice = () => {}) {
    for (;;) {
      const { kind, status } = this.vm.run(sliceTicks);
      if (kind === "exited") return { output: this.output, status, ...this.vm.stats() };
      // The virtual clock jumps, so a VM that waits has lost a wake-up.
      if (kind !== "running") throw new Error(`The VM is ${kind} after printing:\n${this.output}`);
      afterSlice();
    }
  }
}

const program = new MemoryFileSystem({ now: () => 0 });
/** For each stage, the first and last ticks at which an undisturbed run was seen in it. */
const seenAt = new Map();
let undisturbed: ReturnType<Run["finish"]>;

function launch() {
  const options = { classPath: "/work", clock: "virtual", seed: SEED, collectEveryBytes: 1 << 20, verifyHeap: true };
  const run = new Run(program.clone(), { options });
  run.vm.launch({ mode: "class", name: "Journey", args: [] });
  return run;
}

beforeAll(async () => {
  const classes = temporaryFolder();
  await compile([fileURLToPath(new URL("Journey.java", import.meta.url))], classes);
  for (const name of readdirSync(classes)) writeFile(program, `/work/${name}`, readFileSync(join(classes, name)));
  removeFolder(classes);

  const run = launch();
  undisturbed = run.finish(1000, () =>
    seenAt.set(run.stage, { from: seenAt.get(run.stage)?.from ?? run.ticks, to: run.ticks }),
  );
});

test("the length of the slices does not change the run", () => {
  expect(undisturbed).toMatchObject({ status: 7 });
  expect(undisturbed.collections).toBeGreaterThan(3);
  expect(launch().finish()).toEqual(undisturbed);
});

test.each(STAGES)("a VM saved %s goes on in a fresh one to the same output and tick count", (stage) => {
  const { from, to } = seenAt.get(stage);
  const moments = fc.sample(fc.noBias(fc.integer({ min: from, max: to })), { seed: SEED, numRuns: MOMENTS_A_STAGE });
  const original = launch();
  const saved = moments
    .sort((a, b) => a - b)
    .map((moment) => {
      original.runTo(moment);
      expect(original.stage).toBe(stage);
      return { moment, checkpoint: original.vm.checkpoint(), files: original.files.clone(), printed: original.output };
    });
  expect(original.finish(), "the run that was saved").toEqual(undisturbed);

  // The first is restored twice: running on from a checkpoint must leave it whole.
  for (const { moment, checkpoint, files, printed } of [...saved, saved[0]]) {
    const restored = new Run(files.clone(), { checkpoint }).finish();
    expect({ ...restored, output: printed + restored.output }, `restored at tick ${moment}`).toEqual(undisturbed);
  }
});
