import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import type { Handle } from "../memory/cells.ts";
import type { Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { AgentFiles } from "./agent-files.ts";
import type { ClassTransformer } from "./class-transformer.ts";
import { type Context, isAlive } from "./mirrors.ts";
import { ObjectMirror } from "./object-mirror.ts";
import type { Requests } from "./requests.ts";
import { Stage, type Subscriptions } from "./subscriptions.ts";
import { Tags } from "./tags.ts";

/** Where agents' words go. */
export interface Outlet {
  log(line: string): void;
  post(agentName: string, message: unknown, transfer?: ArrayBuffer[]): void;
}

/** What all environments of one VM share. */
export interface Shared extends Context {
  readonly outlet: Outlet;
  readonly requests: Requests;
  readonly subscriptions: Subscriptions;
  readonly transformer: ClassTransformer;
  readonly files: AgentFiles;
  /** For `whenLoaded`, by the loader's id and the internal name. */
  readonly awaited: Map<string, Set<(type: JavaClass) => void>>;
  /** In the order of loading. */
  readonly agents: Set<AgentState>;
  exitStatus: number | undefined;
  /** What `forceEarlyReturn` has asked of the current event's thread, to be done when all its callbacks have run. */
  earlyReturn: { readonly value: number | bigint | undefined } | undefined;
}

/** A callback that throws on every instruction would bury the program's output. */
const MOST_REPORTS = 20;

const PHASES: Readonly<Record<"any" | "started" | "running", readonly api.Phase[]>> = {
  any: ["onLoad", "start", "live", "dead"],
  started: ["start", "live", "dead"],
  running: ["start", "live"],
};

/** The inside of one environment, and the checks that begin its functions. */
export class AgentState {
  readonly shared: Shared;
  readonly name: string;
  /** Its place in the order of loading. */
  readonly rank: number;
  readonly capabilities = new Set<api.Capability>();
  readonly tags: Tags;
  readonly globalRefs = new Map<api.JavaObject, Handle>();
  readonly commandCallbacks = new Set<(command: unknown) => void>();
  /** What else is to be undone when it is disposed of. Each takes itself out. */
  readonly cleanUps = new Set<() => void>();
  private reports = 0;

  constructor(shared: Shared, name: string, rank: number) {
    this.shared = shared;
    this.name = name;
    this.rank = rank;
    this.tags = new Tags(shared.vm);
    shared.agents.add(this);
  }

  /** The stage at which this agent's `start` phase begins. */
  get firstStage(): number {
    return this.capabilities.has("canGenerateEarlyVMStart") ? Stage.early : Stage.start;
  }

  get phase(): api.Phase {
    const { stage } = this.shared.subscriptions;
    if (stage >= Stage.live) return stage === Stage.live ? "live" : "dead";
    return stage >= this.firstStage ? "start" : "onLoad";
  }

  allow(capability?: api.Capability, when: keyof typeof PHASES = "running"): Shared {
    const { phase } = this;
    if (!this.shared.agents.has(this)) throw new AgentError("INVALID_ENVIRONMENT", "the environment was disposed of");
    if (!PHASES[when].includes(phase)) {
      throw new AgentError("WRONG_PHASE", `the VM has ${phase === "dead" ? "ended" : "not started"}`);
    }
    if (capability && !this.capabilities.has(capability)) {
      throw new AgentError("MUST_POSSESS_CAPABILITY", `add the capability ${capability} first`);
    }
    return this.shared;
  }

  requireNoCallback(what: string): void {
    if (this.shared.subscriptions.occasion !== undefined)
      throw new AgentError("WRONG_PHASE", `${what} is for onCommand, and not for an event's callback`);
  }

  /** At once between events. From a callback, at the next tick. */
  collect(cause: string, kind: api.CollectionRequest): void {
    const { vm, subscriptions } = this.allow();
    vm.hooks.intervention?.();
    if (subscriptions.occasion === undefined) vm.collector.collect(cause, kind);
    else vm.collector.request(cause, kind);
  }

  living(mirror: api.JavaThread): JavaThread {
    const thread = this.shared.mirrors.thread(mirror);
    if (isAlive(this.shared.vm, thread)) return thread;
    throw new AgentError("THREAD_NOT_ALIVE", `the thread "${mirror.name}" has ended`);
  }

  reference(object: api.JavaObject): Ref {
    return ObjectMirror.referenceOf(this.shared, object);
  }

  /** A callback's error never reaches the VM. */
  report(occasion: string, error: unknown): void {
    if (++this.reports > MOST_REPORTS) return;
    const stack = (error instanceof Error && error.stack) || "";
    // Firefox's stack has the frames alone.
    const reason = stack.includes(String(error)) ? stack : `${String(error)}\n${stack}`.trimEnd();
    this.shared.outlet.log(`The agent ${this.name} failed on ${occasion}: ${reason}`);
    if (this.reports === MOST_REPORTS)
      this.shared.outlet.log(`Further failures of the agent ${this.name} are not shown.`);
  }

  dispose(): void {
    const { agents, subscriptions, requests, files } = this.shared;
    if (!agents.delete(this)) return;
    for (const cleanUp of this.cleanUps) cleanUp();
    subscriptions.withdraw(this);
    requests.withdraw(this);
    files.closeAll(this);
    this.tags.clear();
    for (const handle of this.globalRefs.values()) this.shared.vm.handles.release(handle);
  }
}
