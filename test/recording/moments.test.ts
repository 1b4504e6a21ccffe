import { createHash } from "node:crypto";
import { basename } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { compiled, Traveller } from "./support.ts";

const SEED = Number(process.env.VITRINE_RECORDING_SEED ?? 1);
/** Source files of other programs to travel in, separated by spaces. */
const OTHERS = process.env.VITRINE_RECORDING_PROGRAMS?.split(" ") ?? [];
const MOST_MOMENTS = 12;
/** An HPROF file begins with its format's name and the time of the dump. */
const DUMP_HEADER_BYTES = 31;

let busy: Awaited<ReturnType<typeof compiled>>;
beforeAll(async () => {
  busy = await compiled("Busy");
});

/** Every object, static and class, every frame with its locals and operands, the files and the console. */
async function stateOf(client: Traveller) {
  const heap = Buffer.concat(await client.ask("dumpHeap")).subarray(DUMP_HEADER_BYTES);
  const threads = [];
  for (const { id, name, state } of client.pause.threads) {
    const { frames } = await client.ask("frames", { thread: id });
    const slots = [];
    for (const { depth, methodName, bci } of frames) {
      const { locals, operandStack } = await client.ask("bytecode", { thread: id, depth });
      slots.push([methodName, bci, ...locals.map(({ value }) => value.text), ...operandStack.map(({ text }) => text)]);
    }
    threads.push({ id, name, state, slots });
  }
  const { files, console, recording } = client;
  const hash = createHash("sha1").update(heap).digest("hex");
  return { now: recording.now, threads, files: Object.fromEntries(files), console, heap: hash };
}

async function travelIn(mainClass, classes, vmOptions, recordingBytes?) {
  const settings = { jars: [], vmOptions, seed: SEED };
  const client = new Traveller(settings).launch({ mainClass, classes, settings, recordingBytes });
  client.send({ type: "endOfInput" });
  const hop = fc.record({ ticks: fc.integer({ min: 1, max: 250_000 }), steps: fc.nat(4), order: fc.nat() });
  const hops = fc.sample(fc.noBias(hop), { seed: SEED, numRuns: MOST_MOMENTS });
  const seen = [];
  let stop = await client.stands();
  for (const { ticks, steps, order } of hops) {
    if (stop.type === "paused") stop = await client.go({ type: "resume", maxTicks: ticks });
    for (let left = steps; left > 0 && stop.type === "paused"; left--)
      stop = await client.step("instruction", { intoJdk: true });
    if (stop.type === "paused") seen.push({ order, state: await stateOf(client) });
  }
  if (stop.type === "paused") stop = await client.resume();
  expect(stop).toMatchObject({ type: "exited", recorded: true });
  const { console, recording } = client;

  for (const { state } of seen.sort((one, other) => one.order - other.order)) {
    expect(await client.go({ type: "travel", to: state.now })).toMatchObject({ type: "paused", reason: "travel" });
    expect(client.pause.problem).toBeUndefined();
    expect(await stateOf(client)).toEqual(state);
  }
  if (seen.length > 0) expect(await client.resume()).toMatchObject({ type: "exited", status: stop.status });
  expect(client.console).toBe(console);
  return { moments: seen.length, recording, client };
}

test.each([
  ["interpreted", ["-Xint", "-Xmx16m"]],
  ["compiled", ["-Xcomp", "-Xmx16m"]],
])("random moments are as the forward run had them, %s", async (_, vmOptions) => {
  const { moments, client } = await travelIn("Busy", busy, vmOptions);
  expect(moments).toBeGreaterThan(8);
  expect(client.all("update").at(-1).counters.collections).toBeGreaterThan(2);
});

test("checkpoints stay within their budget, and every moment within reach", async () => {
  const budget = 12 * 2 ** 20;
  const { client } = await travelIn("Busy", busy, ["-Xmx16m"], budget);
  const sizes = client.all("update").map(({ recording }) => recording.checkpoints.bytes);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(budget);
});

test.runIf(OTHERS.length > 0).each(OTHERS)("random moments of %s", async (path) => {
  const name = basename(path, ".java");
  const classes = await compiled(name, path);
  for (const mode of ["-Xint", "-Xcomp"]) await travelIn(name, classes, [mode]);
});
