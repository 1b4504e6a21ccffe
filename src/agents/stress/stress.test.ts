import { expect, test } from "vitest";
import { eventsAtLevel, stressAgent } from "./index.ts";

/** An environment that sends whatever it is told to, as a faulty VM would. */
function load(options) {
  const listeners = new Set();
  const seen = { files: [], posts: [], status: undefined };
  const commands = [];
  const on = (name, callback) => {
    const listener = { name, callback };
    listeners.add(listener);
    return { dispose: () => listeners.delete(listener) };
  };
  stressAgent.onLoad(
    {
      phase: "live",
      on,
      onCommand: (callback) => commands.push(callback),
      post: (message) => seen.posts.push(message),
      setExitStatus: (status) => (seen.status = status),
      createFile: () => ({ write: (text) => seen.files.push(JSON.parse(text)), close() {} }),
      getLoadedClasses: () => [],
      getPotentialCapabilities: () => ({}),
      ...Object.fromEntries(
        ["addCapabilities", "createRawMonitor", "bindNative", "log"].map((name) => [name, () => {}]),
      ),
    },
    options,
  );
  return {
    seen,
    command: commands[0],
    enabled: () => new Set([...listeners].map(({ name }) => name)),
    send(name, event = {}) {
      for (const listener of [...listeners]) if (listener.name === name) listener.callback(event);
    },
  };
}

test("each level adds the events of its row", () => {
  const added = (level) => eventsAtLevel(level).filter((name) => !eventsAtLevel(level - 1).includes(name));
  expect(eventsAtLevel(0)).toHaveLength(30);
  expect([1, 2, 3].map(added)).toEqual([["ExceptionCatch"], ["MethodEntry", "MethodExit"], ["SingleStep"]]);
});

test("a mode raises the level only while it is set", () => {
  const { command, enabled, seen } = load("stress1");
  for (const [hotswap, level] of [
    [4, 3],
    [20, 2],
    [0, 1],
  ]) {
    command({ type: "configure", level: 1, hotswap, tested: "Cart" });
    command({ type: "status" });
    expect(seen.posts.at(-1)).toEqual({ level, hotswap, tested: "Cart", redefinitions: 0, verdict: "passed" });
    expect(enabled()).toEqual(new Set(eventsAtLevel(level)));
  }
});

test.each(["MethodEntry", "ThreadEnd"])("%s after VMDeath turns the report's verdict", (name) => {
  const { send, seen } = load("stress2,report=out.json");
  send("VMDeath");
  expect(seen).toMatchObject({ files: [{ verdict: "passed" }], status: undefined });
  send(name);
  expect(seen.files.at(-1)).toMatchObject({ verdict: "failed", reason: `${name} followed VMDeath` });
  expect(seen.status).toBe(97);
});
