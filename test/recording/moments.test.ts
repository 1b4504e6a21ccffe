import { createHash } from "node:crypto";
import { basename } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { ProgramClient } from "../agents/support/sessions.ts";
import { hasJava25 } from "../harness/commands.ts";
import { programsOn, sourcesOn } from "../harness/programs.ts";
import { compiled, compiledAll, Traveller } from "./support.ts";

const SEED = Number(process.env.VITRINE_RECORDING_SEED ?? 1);
/** A pattern for names such as `17:threads/Monitors`. */
const OTHERS = process.env.VITRINE_RECORDING_PROGRAMS;
const MOST_MOMENTS = 6;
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

/** Pauses at random moments of a run, then jumps to them in another order. `mostTicks` is the longest way between two. */
async function travelIn(launch, settings, mostTicks, input = "") {
  const client = new Traveller(settings).launch({ ...launch, settings });
  if (input) client.send({ type: "input", text: input });
  client.send({ type: "endOfInput" });
  const hop = fc.record({ ticks: fc.integer({ min: 1, max: mostTicks }), steps: fc.nat(4), order: fc.nat() });
  const hops = fc.sample(fc.noBias(hop), { seed: SEED, numRuns: MOST_MOMENTS });
  const seen = [];
  let stop = await client.stands();
  for (const { ticks, steps, order } of hops) {
    if (stop.type === "paused") stop = await client.go({ type: "resume", maxTicks: ticks });
    // The debugger holds a value that was just returned, which would be one more root in the dump.
    for (let left = steps; (left > 0 || stop.returned) && stop.type === "paused"; left--)
      stop = await client.step("instruction", { intoJdk: true });
    if (stop.type === "paused") seen.push({ order, state: await stateOf(client) });
  }
  const finish = async () => {
    do stop = await client.resume();
    while (stop.type === "paused");
    return stop;
  };
  const { status } = stop.type === "paused" ? await finish() : stop;
  const { console } = client;

  for (const { state } of seen.sort((one, other) => one.order - other.order)) {
    expect(await client.go({ type: "travel", to: state.now })).toMatchObject({ type: "paused", reason: "travel" });
    expect(client.pause.problem).toBeUndefined();
    expect(await stateOf(client)).toEqual(state);
  }
  if (seen.length > 0) {
    const pauses = client.all("paused").length;
    expect(await finish()).toMatchObject({ status, recorded: true });
    expect(client.all("paused").flatMap(({ problem }, index) => (index >= pauses && problem) || [])).toEqual([]);
  }
  expect(client.console).toBe(console);
  return { moments: seen.length, client };
}

const BUDGET = 8 * 2 ** 20;
const CASES = [
  { name: "interpreted", release: 17, mode: "-Xint", args: [] },
  { name: "compiled", release: 17, mode: "-Xcomp", args: [] },
  { name: "with virtual threads on Java 25", release: 25, mode: "-Xmixed", args: ["virtual"] },
];

test.each(CASES.filter(({ release }) => release === 17 || hasJava25))(
  "random moments are as the forward run had them, $name",
  async ({ release, mode, args }) => {
    const launch = { mainClass: "Busy", classes: busy, args, recordingBytes: BUDGET };
    const settings = { release, jars: [], vmOptions: [mode, "-Xmx16m"], seed: SEED };
    const { moments, client } = await travelIn(launch, settings, 250_000);
    expect(moments).toBe(MOST_MOMENTS);
    const updates = client.all("update");
    expect(Math.max(...updates.map(({ counters }) => counters.collections))).toBeGreaterThan(1);
    expect(Math.max(...updates.map(({ recording }) => recording?.checkpoints.bytes ?? 0))).toBeLessThanOrEqual(BUDGET);
  },
);

for (const release of OTHERS === undefined ? [] : hasJava25 ? [17, 25] : [17]) {
  const programs = programsOn(release).filter(({ name }) => `${release}:${name}`.match(OTHERS));
  describe.runIf(programs.length > 0)(`the test programs on Java ${release}`, () => {
    let classes: typeof busy;
    beforeAll(async () => {
      classes = await compiledAll(sourcesOn(release), release);
    });

    test.each(programs)("$name", async ({ name, options, args, input }) => {
      const launch = { mainClass: basename(name), classes, args };
      const settings = { release, jars: [], vmOptions: options, seed: SEED };
      const plain = new ProgramClient(settings).launch({ ...launch, mode: "run", settings });
      if (input) plain.send({ type: "input", text: input });
      plain.send({ type: "endOfInput" });
      await plain.next("exited");
      const mostTicks = Math.ceil((1.5 * plain.all("update").at(-1).counters.ticks) / MOST_MOMENTS);
      for (const mode of ["-Xint", "-Xcomp"])
        await travelIn(launch, { ...settings, vmOptions: [...options, mode] }, mostTicks, input);
    });
  });
}
