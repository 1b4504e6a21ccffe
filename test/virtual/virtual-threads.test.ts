import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { nodeHost, search } from "../../dist/node/vm.js";
import { hasJava25, isExhaustive } from "../harness/commands.ts";
import { runEmbedded } from "../harness/embedded.ts";
import { pathsOf, runnerIn, scratchFolder } from "../profiler/support.ts";
import { compiled, Traveller } from "../recording/support.ts";

const path = join(import.meta.dirname, "Tasks.java");
const lines = readFileSync(path, "utf8").split("\n");
const at = (mark, more = {}) => ({
  id: 1,
  path: "Tasks.java",
  line: lines.findIndex((line) => line.endsWith(`// ${mark}`)) + 1,
  ...more,
});
const markOf = ({ frame, problem }) => problem ?? lines[frame.line - 1].replace(/.*\/\/ /, "");

const CROWD = isExhaustive ? 100_000 : 10_000;

describe.skipIf(!hasJava25)("virtual threads", () => {
  const folder = scratchFolder();
  let classes: Awaited<ReturnType<typeof compiled>>;
  beforeAll(async () => {
    classes = await compiled("Tasks", path, 25);
    for (const { name, bytes } of classes) writeFileSync(join(folder, `${name}.class`), bytes);
  });

  function debug(args, breakpoints) {
    const settings = { jars: [], vmOptions: [], release: 25 };
    return new Traveller(settings).launch({ mainClass: "Tasks", classes, settings, args, breakpoints });
  }

  test("are stepped over a sleep, and back", async () => {
    const client = debug(["work", "6"], [at("doubles", { condition: "number == 4" })]);
    const { thread, threads } = await client.stands();
    expect(threads.find(({ id }) => id === thread)).toMatchObject({ virtual: true, state: "RUNNABLE" });
    expect(threads.filter(({ system, virtual }) => !system && !virtual).map(({ name }) => name)).toEqual(["main"]);
    const stops = [await client.step("over"), await client.step("over")];
    expect(await client.variables()).toMatchObject({ number: { text: "4" }, doubled: { text: "8" } });
    stops.push(await client.back("over"), await client.back("over"));
    expect(Object.keys(await client.variables())).toEqual(["number"]);
    stops.push(await client.step("over"));
    expect(stops.map(markOf)).toEqual(["sleeps", "adds", "sleeps", "doubles", "sleeps"]);
    expect(stops.map((stop) => stop.thread)).toEqual(stops.map(() => thread));
    client.send({ type: "setBreakpoints", breakpoints: [] });
    while ((await client.resume()).type === "paused");
    expect(client.text("stdout")).toBe("30\n");
  });

  test("pause the debugger when they deadlock", async () => {
    const client = debug(["deadlock"], [at("doubles")]);
    const { reason, threads, deadlocks } = await client.stands();
    expect(reason).toBe("deadlock");
    const cycle = deadlocks[0].map((id) => threads.find((thread) => thread.id === id));
    expect(cycle.map(({ name, state }) => `${name} ${state}`).sort()).toEqual(["left BLOCKED", "right BLOCKED"]);
  });

  test("can be a crowd, of which a pause lists a few", async () => {
    const client = debug(["crowd", String(CROWD)], [at("gathered")]);
    const { threads, virtualThreads } = await client.stands();
    expect(virtualThreads).toBe(CROWD);
    expect(threads.length).toBeLessThan(100);
    const more = (await client.ask("virtualThreads", { count: 1000 })).threads;
    expect(more).toHaveLength(1000);
    const { id: thread, state } = more.at(-1);
    expect(state).toBe("WAITING");
    const { depth } = (await client.ask("frames", { thread })).frames.find(({ library }) => !library);
    expect(await client.variables({ thread, depth })).toMatchObject({ number: { text: "999" } });
    expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
    expect(client.text("stdout")).toBe(`${(CROWD * (CROWD - 1)) / 2}\n`);
  });

  test("are profiled if a root has started them, and share a tree if they have no name", () => {
    const profile = runnerIn(folder, folder, 25).profile("Tasks work 20", "root=Tasks.spawn,spawned=on");
    expect(pathsOf(profile)).toEqual([
      "main > Tasks.spawn 1",
      "Virtual threads > Tasks.lambda$spawn$0 20",
      "Virtual threads > Tasks.lambda$spawn$0 > Tasks.work 20",
    ]);
  });

  function explore(argument, seeds) {
    const launch = { mode: "class", name: "Tasks", args: [argument] };
    const subject = { host: nodeHost({ release: 25 }), options: { classPath: folder }, launch };
    return search({ ...subject, input: () => new Uint8Array() }, { seeds }, () => {});
  }

  test("are explored: a lost update is found and replayed", async () => {
    const { failure, switches, turns, replay } = explore("update", 200).finding;
    expect([failure.kind, switches.kept]).toEqual(["output", 1]);
    expect(turns.find(({ end }) => end?.isForced).end.text).toBe("is preempted before it writes count");
    const { outcome } = await runEmbedded({ name: "Tasks", args: ["update"], release: 25 }, folder, {
      options: replay,
    });
    expect(outcome.stdout).toBe("1\n");
  });

  test("are explored: a deadlock is found, and correct code raises no alarm", () => {
    expect(explore("order", 200).finding.failure.summary).toMatch(/^Deadlock: (left and right|right and left) wait/);
    expect(explore("correct", 2)).toEqual({ tried: 2, notes: [] });
  });
});
