import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { nodeHost, parseVmOptions, search, stressAgent, Vm } from "../../dist/node/vm.js";
import { vitrine } from "../cli/command.ts";
import { compile, removeFolder, temporaryFolder } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";

/** How many schedules a correct program is tried under. With it, the slow cases run too. */
const ASKED_SEEDS = Number(process.env.VITRINE_EXPLORE_SEEDS ?? 0);

const classes = temporaryFolder();

beforeAll(() =>
  compile(
    ["Classics", "Hazards"].map((name) => join(import.meta.dirname, `programs/${name}.java`)),
    classes,
  ),
);
afterAll(() => removeFolder(classes));

function explore(name, { args = [], seeds = 200, ...settings } = {}) {
  const subject = { host: nodeHost(), options: { classPath: classes }, launch: { mode: "class", name, args } };
  return search({ ...subject, input: () => new Uint8Array() }, { seeds, ...settings }, () => {});
}

describe.each([
  ["LostUpdate", "output", "writes count", { stdout: "100\n", status: 0 }],
  ["CheckThenAct", "assertion", "calls Map.put()", { stderr: expect.stringContaining("booked twice") }],
  ["LockOrder", "deadlock", "locks KNIFE", { stdout: expect.stringContaining("Found 1 deadlock"), status: 1 }],
  ["MissedNotify", "deadlock", "locks BELL", { stdout: expect.stringContaining("in Object.wait()"), status: 1 }],
  ["SharedList", "output", "reads size", { stdout: "[a]\n", status: 0 }],
])("%s", (simpleName, kind, before, replayed) => {
  const name = `Classics$${simpleName}`;

  test("is found, cut down to one switch, and replayed", async () => {
    const { failure, switches, turns, replay } = explore(name).finding;
    expect([failure.kind, switches.kept]).toEqual([kind, 1]);
    expect(turns.find(({ end }) => end?.isForced).end.text).toBe(`is preempted before it ${before}`);
    expect((await runEmbedded({ name }, classes, { options: replay })).outcome).toMatchObject(replayed);
  });

  test("raises no alarm once it is corrected", () => {
    const seeds = ASKED_SEEDS || 4;
    expect(explore(name, { args: ["fixed"], seeds })).toEqual({ tried: seeds, notes: [] });
  });
});

const QUICK = [
  ["SwallowedTask", /^Failed task in pool-1-thread-\d: java.util.NoSuchElementException$/],
  ["Singleton", /^Differing output, after a data race on Hazards\$Singleton.instance$/],
];
const SLOW = [
  ["AfterSleep", /^Differing output$/],
  ["SwallowedFuture", /^Failed task in ForkJoinPool.*NullPointerException/],
  ["Locks", /^Deadlock: left and right wait for each other's locks$/],
  ["Livelock", /^Endless run/],
];

test.each(ASKED_SEEDS ? [...QUICK, ...SLOW] : QUICK)("finds %s", (name, summary) => {
  expect(explore(`Hazards$${name}`).finding.failure.summary).toMatch(summary);
});

test("spins, timeouts, logs, timings and expected failures raise no alarm", () => {
  const { finding, notes } = explore("Hazards$Correct", { seeds: ASKED_SEEDS || 4 });
  expect(finding).toBeUndefined();
  expect(notes).toEqual([
    expect.stringMatching(/^The output varies/),
    expect.stringContaining("NumberFormatException"),
  ]);
});

test("a schedule gives one execution: interpreted, compiled, stepped, and restored from checkpoints", async () => {
  const switches = Array.from({ length: 120 }, (_, index) => `${1 + (index % 2)}.${index + 1}:${2 - (index % 2)}`);
  const schedule = `--schedule=v1,${switches}`;
  const program = { name: "Classics$LostUpdate" };
  const interpreted = await runEmbedded(program, classes, { options: [schedule, "-Xint"] });
  expect(Number(interpreted.outcome.stdout)).toBeLessThan(200);
  expect(await runEmbedded(program, classes, { options: [schedule, "-Xcomp"] })).toEqual(interpreted);
  const stepped = await runEmbedded(program, classes, {
    options: [schedule],
    agent: stressAgent,
    agentOptions: "stress3",
  });
  expect(stepped.schedule).toEqual(interpreted.schedule);

  let stdout = "";
  const host = nodeHost({ console: { write: (_, bytes) => (stdout += Buffer.from(bytes)) } });
  let vm = new Vm({ host, options: parseVmOptions(["-cp", classes, schedule]) });
  vm.launch({ mode: "class", name: program.name, args: [] });
  while (vm.steering.state.steps < 10) vm.run(20);
  for (let restores = 0; restores < 5 && vm.run(7).kind === "running"; restores++)
    vm = new Vm({ host, checkpoint: vm.checkpoint() });
  while (vm.run(100_000).kind === "running");
  expect(stdout).toBe(interpreted.outcome.stdout);
});

test("the command gives every run the input, keeps the files, and ends with the options that replay", async () => {
  const cwd = temporaryFolder();
  try {
    writeFileSync(join(cwd, "kept.txt"), "");
    const program = ["-cp", classes, "Hazards$InputAndFiles"];
    const { stdout, status } = await vitrine(["explore", "--seeds", "20", ...program], { cwd, input: "3\n" });
    expect([status, readdirSync(cwd)]).toEqual([1, ["kept.txt"]]);
    expect(stdout).toMatch(/^Differing exit status: 3, where another schedule gives 0\n/);
    const replay = /\nreplay: (.*)\n$/.exec(stdout)[1].split(" ");
    expect(await vitrine(["run", ...replay, ...program], { cwd, input: "3\n" })).toMatchObject({ status: 3 });
  } finally {
    removeFolder(cwd);
  }
});
