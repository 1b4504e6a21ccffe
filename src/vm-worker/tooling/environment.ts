import type * as api from "../../agents/api/index.ts";
import { AgentError, CAPABILITIES, EVENT_CAPABILITIES } from "../../agents/api/index.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { AgentState } from "./agent-state.ts";
import { classFunctions, watchFunctions } from "./class-functions.ts";
import { compilerFunctions } from "./compiler-functions.ts";
import { diagnosticFunctions } from "./diagnostic-functions.ts";
import { frameFunctions } from "./frame-functions.ts";
import { heapFunctions } from "./heap-functions.ts";
import { memoryFunctions } from "./memory-functions.ts";
import { profilingFunctions } from "./profiling-functions.ts";
import { Listener } from "./subscriptions.ts";
import { threadFunctions } from "./thread-functions.ts";

const asCapabilities = (names: Iterable<api.Capability>): api.Capabilities =>
  Object.fromEntries([...names].map((name) => [name, true]));

/** The functions after which a replay would not go as the run did. So do those that collect. */
const INTERVENTIONS = [
  ...["setLocal", "setField", "setStaticField", "setElement", "internString", "redefineClasses", "retransformClasses"],
  ...["popFrame", "restartFrame", "forceEarlyReturn", "stopThread", "interruptThread", "suspendThread"],
  ...["callMethod", "callMethodOnNewThread", "liftAccessChecks", "bindNative", "startCallTree"],
] as const satisfies readonly (keyof api.Environment)[];

export function environmentOf(agent: AgentState): api.Environment {
  const env = functionsOf(agent);
  for (const name of INTERVENTIONS) {
    const intervene = env[name] as (...args: unknown[]) => unknown;
    Object.assign(env, {
      [name](...args: unknown[]) {
        agent.shared.vm.hooks.intervention?.();
        return intervene(...args);
      },
    });
  }
  return env;
}

function functionsOf(agent: AgentState): api.Environment {
  const { shared, capabilities, commandCallbacks } = agent;
  const { vm, outlet } = shared;
  return {
    ...threadFunctions(agent),
    ...frameFunctions(agent),
    ...classFunctions(agent),
    ...watchFunctions(agent),
    ...heapFunctions(agent),
    ...memoryFunctions(agent),
    ...diagnosticFunctions(agent),
    ...compilerFunctions(agent),
    ...profilingFunctions(agent),

    get phase() {
      return agent.phase;
    },
    get ticks() {
      return vm.scheduler.state.ticks;
    },
    get elapsedMs() {
      return vm.clock.peekMs();
    },

    addCapabilities(asked) {
      agent.allow(undefined, "any");
      const wanted = Object.entries(asked).flatMap(([name, on]) => (on ? [name as api.Capability] : []));
      const unknown = wanted.find((name) => !CAPABILITIES.includes(name));
      if (unknown) throw new AgentError("NOT_AVAILABLE", `this VM has no capability ${unknown}`);
      for (const name of wanted) capabilities.add(name);
    },
    getCapabilities: () => asCapabilities(capabilities),
    getPotentialCapabilities: () => asCapabilities(CAPABILITIES),

    on(name, callback, { thread, classes } = {}) {
      if (!Object.hasOwn(EVENT_CAPABILITIES, name))
        throw new AgentError("INVALID_EVENT_TYPE", `there is no event ${name}`);
      const { subscriptions } = agent.allow(EVENT_CAPABILITIES[name], "any");
      if (typeof callback !== "function")
        throw new AgentError("ILLEGAL_ARGUMENT", `the callback for ${name} is no function`);
      return subscriptions.add(name, new Listener(agent, callback, thread && agent.living(thread), classes));
    },
    dispose: () => agent.dispose(),
    createRawMonitor: (name) => rawMonitor(agent, name),

    log: (message) => void outlet.log(String(message)),
    post: (message, transfer) => void outlet.post(agent.name, message, transfer),
    onCommand(callback) {
      agent.allow(undefined, "any");
      const own = (command: unknown): void => callback(command);
      commandCallbacks.add(own);
      return { dispose: () => void commandCallbacks.delete(own) };
    },
    createFile: (path) => agent.allow(undefined, "any").files.create(agent, path),
    setExitStatus(status) {
      if (!Number.isInteger(status)) throw new AgentError("ILLEGAL_ARGUMENT", `${status} is no exit status`);
      agent.allow(undefined, "any").exitStatus = status;
    },
  };
}

function rawMonitor(agent: AgentState, name: string): api.RawMonitor {
  let holder: JavaThread | undefined;
  let entries = 0;
  // Outside every callback the caller is no thread at all, which counts as one more.
  const caller = (): JavaThread | undefined => {
    const { vm, subscriptions } = agent.allow(undefined, "any");
    return subscriptions.occasion === undefined ? undefined : vm.scheduler.current;
  };
  return {
    name,
    enter() {
      if (entries > 0 && holder !== caller()) throw new AgentError("NOT_MONITOR_OWNER", `another thread holds ${name}`);
      holder = caller();
      entries++;
    },
    exit() {
      if (entries === 0 || holder !== caller())
        throw new AgentError("NOT_MONITOR_OWNER", `this thread does not hold ${name}`);
      entries--;
    },
  };
}
