import * as v from "valibot";
import type { EventName, StepKind } from "../../protocol/index.ts";
import { classesBefore } from "../classes/history.ts";
import { EVENT_NAMES } from "../events/catalog.ts";
import { droppedEvents, eventRows, eventsBefore } from "../events/log.ts";
import { shareIn } from "../share/format.ts";
import { agentRefusal } from "../store/agents.ts";
import { aheadFrom } from "../store/recording.ts";
import { releaseInUse } from "../store/release.ts";
import type { AppStore } from "../store/state.ts";
import { checkedClassPath, codeOf } from "../workspace/class-path.ts";
import { readIncoming } from "../workspace/incoming.ts";
import { newWorkspace } from "../workspace/manifest.ts";
import { isScript, normalizePath } from "../workspace/paths.ts";
import { releaseSchema } from "../workspace/releases.ts";
import { toBytes } from "../workspace/text.ts";
import type { Launch, State, Vitrine } from "./api.ts";
import { checked, launchSchema, whole } from "./arguments.ts";
import { compilerActions } from "./compiler.ts";
import { debuggingActions } from "./debugging.ts";
import { heapActions } from "./heap.ts";
import { profilingActions } from "./profiling.ts";
import { racesActions } from "./races.ts";
import { caughtUp, launched, liveProgram, settle, until } from "./settle.ts";
import { travelActions } from "./travel.ts";

const DEFAULT_AGENT = "agent.js";

const configurationSchema = v.strictObject({
  classPath: v.optional(v.string()),
  stdinFile: v.optional(v.string()),
  release: v.optional(releaseSchema),
});

function read(contents: Record<string, string | Uint8Array>): ReturnType<typeof readIncoming> {
  return readIncoming(
    Object.entries(contents).map(([path, content]) => ({ path, blob: new Blob([content as BlobPart]) })),
  );
}

/** Every call waits for `ready`, so that the object can exist from the page's first moment. */
export function createVitrine(store: AppStore, ready: Promise<unknown>): Vitrine {
  const calls = Object.entries(actions(store)).map(([name, action]) => [
    name,
    (...args: unknown[]) => ready.then(() => action(...args)),
  ]);
  return Object.fromEntries(calls);
}

function actions(store: AppStore): Vitrine {
  const app = store.getState;

  async function start(mode: "run" | "debug", options: Launch = {}): Promise<State> {
    await app().start(mode, checked("The launch", launchSchema, options));
    return settle(store);
  }

  function pausedThread(): number {
    const { phase, selected, pause } = app();
    if (phase !== "paused" || !pause) throw new Error("The program is not paused.");
    return selected?.thread ?? pause.thread;
  }

  function move(kind?: StepKind): Promise<State> {
    pausedThread();
    if (kind) app().step(kind);
    else app().resume();
    return settle(store);
  }

  async function type(action: () => void): Promise<State> {
    await liveProgram(store);
    if (app().inputEnded) throw new Error("The input has ended.");
    action();
    return settle(store);
  }

  return {
    ...debuggingActions(store),
    ...travelActions(store),
    ...profilingActions(store),
    ...heapActions(store),
    ...compilerActions(store),
    ...racesActions(store),

    async open(contents) {
      const { files, manifest } = await read(contents);
      const share = manifest && shareIn({ files, manifest });
      if (share) return app().openShare(share);
      app().setWorkspace(manifest ? { files, manifest } : newWorkspace("Untitled", files));
    },

    async readFile(path) {
      const content = app().files.get(normalizePath(path));
      if (content === undefined) throw new Error(`The workspace has no file ${path}.`);
      return toBytes(content);
    },

    async configure(settings) {
      const { classPath, stdinFile, release } = checked("The configuration", configurationSchema, settings);
      checkedClassPath(app().files, { classPath });
      app().configureRun({ classPath, release, stdin: stdinFile && normalizePath(stdinFile) });
    },

    async release() {
      await launched(store);
      if (app().phase === "idle") await app().compile(codeOf(app()));
      const [release, { need }] = [releaseInUse(app()), app()];
      return { release, ...(need?.release === release && { reason: need.reason }) };
    },

    run: (options) => start("run", options),
    debug: (options) => start("debug", options),
    resume: () => move(),
    stepOver: () => move("over"),
    stepInto: () => move("into"),
    stepOut: () => move("out"),
    stepInstruction: () => move("instruction"),
    input: (line) => type(() => app().sendInput(line)),
    endInput: () => type(() => app().endInput()),

    async pause() {
      await launched(store);
      if (app().phase === "running") app().pauseProgram();
      await until(store, ({ phase }) => phase !== "running");
      return settle(store);
    },

    state: () => settle(store),

    async stop() {
      await app().stop();
      return settle(store);
    },

    async hotSwap(sources) {
      await liveProgram(store);
      if (Object.keys(sources).length > 0) app().putFiles((await read(sources)).files);
      const refusal = await app().hotSwap();
      if (refusal) throw new Error(refusal.message);
    },

    async setStress(level, { hotswap = 0, tested = "" } = {}) {
      app().setStressLevel(checked("The stress level", v.picklist([0, 1, 2, 3, "off"]), level));
      if (level !== "off") app().setHotSwap({ hotswap, tested });
      await caughtUp(store);
    },

    async setEvents(names, { logJdk = false } = {}) {
      const unknown = names.find((name) => !EVENT_NAMES.includes(name));
      if (unknown !== undefined) throw new Error(`There is no event "${unknown}".`);
      app().watch({ events: [...names], logLibrary: logJdk });
      await caughtUp(store);
    },

    async events() {
      const { tallies, names, stress } = app();
      const eventLog = eventsBefore(app().eventLog, aheadFrom(app()));
      const none = Object.fromEntries(EVENT_NAMES.map((name) => [name, 0])) as Record<EventName, number>;
      const { enabled = [], counts = none } = tallies.at(-1) ?? {};
      return { enabled, counts, log: eventRows(eventLog, names), dropped: droppedEvents(eventLog), stress };
    },

    classes: async () =>
      classesBefore(app().classHistory, aheadFrom(app())).classes.map(
        ({ name, loader, thread, origin, size, boot, unloadedAtMs }) => ({
          name,
          loader: loader.name,
          thread,
          origin,
          size,
          boot,
          ...(unloadedAtMs !== undefined && { unloaded: true as const }),
        }),
      ),

    async watchFrame(depth, action = "log") {
      const thread = pausedThread();
      app().watchFrame(
        thread,
        checked("The depth", whole(0), depth),
        checked("The action", v.picklist(["log", "pause"]), action),
      );
      await caughtUp(store);
      const { frameWatchError } = app();
      if (frameWatchError) throw new Error(frameWatchError);
    },

    framePops: async () =>
      app()
        .framePops.filter(({ moment }) => (moment?.ticks ?? 0) < aheadFrom(app()))
        .map(({ watch: { thread, className, methodName, height }, byException, text }) => ({
          thread: thread.name,
          class: className,
          method: methodName,
          height,
          byException,
          value: text,
        })),

    async loadAgent({ source, path: name = DEFAULT_AGENT, options = "" }) {
      const path = normalizePath(name);
      if (!isScript(path)) throw new Error(`An agent's path must end in .js, .mjs or .ts, unlike ${path}.`);
      await launched(store);
      app().putFiles(new Map([[path, checked("The agent's source", v.string(), source)]]));
      app().loadAgent(path, options);
      await until(store, ({ phase, agentOutcomes }) => phase === "idle" || agentOutcomes.has(path));
      const outcome = app().agentOutcomes.get(path);
      if (!outcome || !("error" in outcome)) return;
      app().unloadAgent(path);
      throw new Error(agentRefusal(path, outcome.error));
    },

    async unloadAgent(path = DEFAULT_AGENT) {
      app().unloadAgent(normalizePath(path));
      await caughtUp(store);
    },

    async sendToAgent(name, command) {
      await launched(store);
      const loaded = [...app().agentOutcomes.values()].some((outcome) => "name" in outcome && outcome.name === name);
      if (!loaded || app().phase === "idle") throw new Error(`No agent named "${name}" is running.`);
      app().post({ type: "agentCommand", name, command });
      await caughtUp(store);
    },

    agentMessages: async () => app().agentMessages.messages,
  };
}
