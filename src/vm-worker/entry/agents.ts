import type { Agent } from "../../agents/api/index.ts";
import { type ClassesCommand, classesAgent } from "../../agents/classes/index.ts";
import { compilationsAgent } from "../../agents/compilations/index.ts";
import {
  type DebuggerInput,
  type DebuggerMessage,
  debuggerAgent,
  type Whereabouts,
} from "../../agents/debugger/index.ts";
import { isSystemThread } from "../../agents/debugger/views/threads.ts";
import { diagnosticsAgent } from "../../agents/diagnostics/index.ts";
import { EventsAgent, type EventsCommand } from "../../agents/events/index.ts";
import { type FramePopsCommand, framePopsAgent } from "../../agents/frame-pops/index.ts";
import { type HeapCommand, heapAgent } from "../../agents/heap/index.ts";
import { type HotSwapAgentCommand, type HotSwapAgentMessage, hotSwapAgent } from "../../agents/hotswap/index.ts";
import type { ProfilerCommand } from "../../agents/profile/live.ts";
import { eventsAtLevel, stressAgent } from "../../agents/stress/index.ts";
import { threadDumpAgent } from "../../agents/thread-dump/index.ts";
import type {
  Breakpoint,
  ClassesBatch,
  CompilerBatch,
  DebuggerCommand,
  DebuggerEvent,
  EventsBatch,
  FailedEvent,
  FramePopsEvent,
  HeapBatch,
  HotSwapCommand,
  HotSwappedEvent,
  Launch,
  PausedEvent,
  Reply,
  StressStatus,
  Watching,
  WatchingCommand,
  WatchingUpdate,
} from "../../protocol/index.ts";
import { Announced } from "../interpreter/instruction.ts";
import { momentOf } from "../recording/moment.ts";
import type { JavaThread } from "../runtime/threads.ts";
import { type Slot, Tooling } from "../tooling/tooling.ts";
import type { RunStatus, Vm } from "../vm.ts";
import type { Swap } from "./machine.ts";
import { ProfilerFeed } from "./profiler-feed.ts";
import { ScheduleStops } from "./schedule-stops.ts";
import { failedEvent } from "./surroundings.ts";
import type { ImportedAgent } from "./user-agents.ts";
import { ANSWERED_BY, type VmRequest } from "./vm-requests.ts";

const NOTHING: Watching = { events: [], logLibrary: false };
const OWN_NAMES = [
  ...["classes", "debugger", "events", "frame-pops", "hotswap", "stress", "thread-dump"],
  ...Object.values(ANSWERED_BY),
];
const MOST_MESSAGES = 10_000;
/** The programs of one run give out objects' ids, refs and compilations' ids from ranges of their own. */
const IDS_PER_PROGRAM = 2 ** 30;

/** The `number` of the agents that gave out an id. */
export function ownerOf(id: number): number {
  return Math.floor(id / IDS_PER_PROGRAM);
}

export type Arrival = Omit<Extract<DebuggerInput, { type: "arrive" }>, "type">;

export type AgentsCommand = Exclude<WatchingCommand, { type: "attachAgent" }> | DebuggerCommand | ProfilerCommand;
export type AgentsEvent = DebuggerEvent | FailedEvent | FramePopsEvent | HotSwappedEvent;

type Log = (stream: "stderr" | "debugger", line: string) => void;
type Loaded = ReturnType<Tooling["load"]>;

/** The page's own agents and the user's, on one VM: loads them, hands them commands, and collects what they post. */
export class Agents {
  readonly feed = new ProfilerFeed();
  /** Set at the launch. */
  post: (event: AgentsEvent) => void = () => {};
  /** Among the programs of its run. */
  number = 0;
  private readonly vm: Vm;
  private readonly tooling: Tooling;
  private readonly events = new EventsAgent();
  /** By path. */
  private readonly users = new Map<string, Loaded & { name: string; imported: ImportedAgent }>();
  private stress: Loaded | undefined;
  private stressStatus: StressStatus | undefined;
  private onSwapped = (_swap: Swap): void => {};
  private isStirred = false;
  private readonly log: Log;
  private watching = NOTHING;
  private update: WatchingUpdate = {};
  /** The clock at the launch, and how far it is ahead of the Classes panel's times. */
  private origin = { launchMs: 0, waitedMs: 0 };
  private isRecorded = false;
  /** The page has had all that this program does from another. */
  private isReplaying = false;
  /** For when the page comes back from another program. */
  private latest: Pick<WatchingUpdate, "heap" | "compiler" | "obsoleteFrames"> & Pick<FramePopsEvent, "pending"> = {
    pending: [],
  };
  /** The thread whose frame pop asks for a pause, from that pop until the debugger has paused. */
  private poppedThread: number | undefined;
  /** Why the debugger was asked to pause, until it has. */
  private pauseReason: PausedEvent["reason"] | undefined;
  /** Events of the running slice. They leave after it, when the agents can be asked for their batches. */
  private readonly outbox: AgentsEvent[] = [];

  private readonly stops: ScheduleStops;

  /** Before the VM first runs, or else for `join`. */
  constructor(vm: Vm, watching: Watching | undefined, log: Log) {
    this.vm = vm;
    this.stops = new ScheduleStops(vm);
    this.log = log;
    this.tooling = new Tooling(vm, {
      log: (line) => log("stderr", line),
      post: (name, message) => this.received(name, message),
    });
    if (vm.life.state.launch) return;
    for (const agent of [classesAgent, this.events, threadDumpAgent]) this.tooling.load(agent);
    this.setWatching(watching ?? NOTHING);
  }

  /** The status that an agent put in place of the program's. */
  get exitStatus(): number | undefined {
    return this.tooling.exitStatus;
  }

  /** An agent is on that may do anything to the program at any time. */
  get steers(): boolean {
    return this.stress !== undefined || this.users.size > 0 || this.vm.recorder !== undefined;
  }

  /** There is something to report, whether or not the program has moved. */
  get hasNews(): boolean {
    return Object.keys(this.update).length > 0;
  }

  /**
   * The most ticks to run without looking at the clock. What a tick costs can leap: a thousandfold, where a HotSwap
   * mode meets a tested class.
   */
  get mostTicks(): number | undefined {
    if (this.stressStatus?.on && this.stressStatus.hotswap !== 0) return 16;
    return this.stress || this.users.size > 0 ? 2000 : undefined;
  }

  launch(launch: Launch, post: (event: AgentsEvent) => void): void {
    this.post = post;
    if (launch.mode === "debug") this.stops.watch(launch.replay ? undefined : launch.pauseAtStep);
    this.tooling.command("classes", { type: "launch" } satisfies ClassesCommand);
    this.isRecorded = launch.mode === "debug";
    this.origin = { launchMs: this.vm.clock.peekMs(), waitedMs: 0 };
    this.loadPanels(launch.replay ? { ...launch, breakpoints: [] } : launch, launch.replay !== undefined);
    if (launch.profiling) this.feed.profiler.command({ type: "setProfiling", settings: launch.profiling });
    this.deliver();
  }

  /** For a VM that was restored from the run that `present` watches. Its agents log nothing until they `succeed`. */
  join(launch: Launch, present: Agents, swaps: readonly Swap[], number: number, isRecorded: boolean): void {
    const { tooling } = this;
    this.number = number;
    this.origin = present.origin;
    this.isRecorded = isRecorded;
    this.isReplaying = true;
    tooling.load(threadDumpAgent);
    this.loadPanels(launch, true);
    tooling.command(heapAgent.name, { type: "launched", atMs: this.origin.launchMs } satisfies HeapCommand);
    tooling.command("debugger", { type: "setReplaying", on: true } satisfies DebuggerInput);
    for (const { command, classes } of swaps) {
      const swapped = { ...command, breakpoints: launch.breakpoints, classes, uninitialized: [] };
      tooling.command("hotswap", { type: "inherit", command, classes } satisfies HotSwapAgentCommand);
      tooling.command("debugger", { ...swapped, type: "swapped" } satisfies DebuggerInput);
    }
  }

  /** Takes the place of the present's agents, from here on. */
  succeed(present: Agents): void {
    this.isReplaying = false;
    this.stops.watch(undefined);
    this.events.succeed(present.events);
    for (const agent of [classesAgent, this.events]) this.tooling.load(agent);
    this.tooling.command("classes", { type: "join", waitedMs: this.origin.waitedMs } satisfies ClassesCommand);
    this.setWatching(present.watching);
    for (const { imported } of present.users.values()) this.attach(imported);
  }

  stopReplaying(breakpoints: Breakpoint[]): void {
    this.tooling.command("debugger", { type: "setReplaying", on: false } satisfies DebuggerInput);
    this.tooling.command("debugger", { type: "setBreakpoints", breakpoints } satisfies DebuggerInput);
  }

  /** The page has shown the other's program until now. */
  takeStageFrom(other: Agents): void {
    const { heap, compiler, obsoleteFrames = [], pending } = this.latest;
    const names = { threads: [], classes: [], methods: [] };
    if (heap) this.update.heap ??= { ...heap, collections: [] };
    if (compiler) this.update.compiler ??= { ...compiler, compiled: [], dropped: [], names };
    if (obsoleteFrames.length > 0 || other.latest.obsoleteFrames?.length) this.update.obsoleteFrames ??= obsoleteFrames;
    if (pending.length + other.latest.pending.length > 0) this.outbox.push({ type: "framePops", pending });
  }

  /** Pauses where the VM stands. The breakpoints of that very place have had their turn. */
  arrive(arrival: Arrival): void {
    const { scheduler, code, paused } = this.vm;
    const thread = scheduler.current;
    if (!paused && thread && !code.isRoutine(thread.pc)) thread.announced ||= Announced.breakpoint;
    this.tooling.command("debugger", { ...arrival, type: "arrive" } satisfies DebuggerInput);
    this.deliver();
  }

  watchRegions(on: boolean): void {
    const count = this.outbox.length;
    this.answer({ type: "request", id: 0, query: "watchRegions", params: { on } });
    this.outbox.length = count;
  }

  describeThread(thread: JavaThread): { name: string; system: boolean } {
    const mirror = this.tooling.threadMirror(thread);
    return { name: mirror.name, system: isSystemThread(mirror) };
  }

  /** A child that the debugger has shown. `parent` is an address, or 0 for statics. Throws if the ref is stale. */
  locate(
    target: Extract<DebuggerInput, { type: "locate" }>["target"],
  ): Pick<Whereabouts, "name" | "text" | "raw"> & { parent: number; slot: Slot | undefined } {
    const { tooling } = this;
    let found = new Error("The program has ended.") as Whereabouts | Error;
    const onFound = (whereabouts: typeof found): void => {
      found = whereabouts;
    };
    tooling.command("debugger", { type: "locate", target, onFound } satisfies DebuggerInput);
    if (found instanceof Error) throw found;
    const { home, parent } = found;
    return {
      ...found,
      parent: parent ? tooling.addressOf(parent) : 0,
      slot: home && tooling.slotOf(home.object, home.at),
    };
  }

  addressOfId(objectId: number): number {
    return this.tooling.addressWithTag("debugger", objectId);
  }

  /** Replies with the object's `Value`. */
  inspectAt(id: number, address: number): void {
    this.tooling.command("debugger", {
      type: "inspect",
      id,
      object: this.tooling.objectAt(address),
    } satisfies DebuggerInput);
    this.deliver();
  }

  /** This VM is a fresh copy of the other's, and its objects get the ids that they have there. */
  copyIdsFrom(other: Agents): void {
    this.tooling.copyTags("debugger", other.tooling);
  }

  /** Throws what the agent's `onLoad` throws. */
  attach(imported: ImportedAgent): void {
    const { path, agent, options } = imported;
    this.detach(path);
    const { name } = agent;
    if (OWN_NAMES.includes(name) || [...this.users.values()].some((user) => user.name === name)) {
      throw new Error(`another agent has the name "${name}"`);
    }
    const loaded = this.tooling.load(this.events.tap(agent), options);
    this.users.set(path, { name, imported, dispose: () => loaded.dispose() });
  }

  command(command: AgentsCommand): void {
    switch (command.type) {
      case "setWatching":
        this.setWatching(command.watching);
        break;
      case "watchFrame":
      case "unwatchFrame":
        this.tooling.command("frame-pops", command satisfies FramePopsCommand);
        break;
      case "dumpThreads":
        this.tooling.requestDataDump();
        break;
      case "setProfiling":
      case "resetProfile":
      case "takeProfile":
        this.feed.profiler.command(command);
        break;
      case "detachAgent":
        this.detach(command.path);
        break;
      case "agentCommand":
        if (!OWN_NAMES.includes(command.name)) this.tooling.command(command.name, command.command);
        break;
      default:
        this.tooling.command("debugger", command);
    }
    this.deliver();
  }

  /** `deliver` sends the reply. */
  answer(request: VmRequest): void {
    const { tooling } = this;
    if (request.query !== "inspectObject") {
      tooling.command(ANSWERED_BY[request.query], request);
      return;
    }
    tooling.command(heapAgent.name, {
      type: "find",
      object: request.params.object,
      onFound: (object) =>
        tooling.command("debugger", { type: "inspect", id: request.id, object } satisfies DebuggerInput),
    } satisfies HeapCommand);
  }

  /** `onApplied` is called if it succeeds, before the program goes on. */
  hotSwap(command: HotSwapCommand, onApplied: (swap: Swap) => void): void {
    this.onSwapped = onApplied;
    this.tooling.command("hotswap", command);
    this.deliver();
  }

  /** `deliver` sends the `paused` that follows. */
  pause(reason: PausedEvent["reason"], thread?: number): void {
    this.pauseReason = reason;
    this.tooling.command("debugger", { type: "pause", thread } satisfies DebuggerCommand);
  }

  /** Lets the debugger cut off an evaluation. Returns whether the VM has something to do again. */
  sliceEnded(status: RunStatus): boolean {
    if (status.kind === "exited") return false;
    this.isStirred = false;
    const stop = this.stops.take();
    if (stop) this.pause(stop.reason, this.tooling.idOf(stop.thread));
    const idleMs = status.kind === "idle" ? (status.wakeInMs ?? Number.POSITIVE_INFINITY) : 0;
    this.tooling.command("debugger", { type: "sliceEnded", idleMs } satisfies DebuggerInput);
    return this.isStirred;
  }

  /** After each slice. */
  deliver(): void {
    if (this.poppedThread !== undefined) {
      // The debugger may have paused at the same event, at the end of a step out.
      if (!this.outbox.some(({ type }) => type === "paused")) this.pause("framePop", this.poppedThread);
      this.tooling.command("frame-pops", { type: "release" } satisfies FramePopsCommand);
      this.poppedThread = undefined;
    }
    for (const event of this.outbox.splice(0)) this.post(event);
  }

  /** Between slices. */
  takeUpdate(isLast: boolean): WatchingUpdate {
    if (this.stress) this.tooling.command("stress", { type: "status" });
    this.tooling.command("events", { type: "flush" } satisfies EventsCommand);
    this.tooling.command("hotswap", { type: "status" } satisfies HotSwapAgentCommand);
    this.tooling.command("classes", { type: "flush" } satisfies ClassesCommand);
    this.tooling.command("compilations", { type: "flush" });
    this.tooling.command(heapAgent.name, { type: "flush", isLast } satisfies HeapCommand);
    const { update } = this;
    this.update = {};
    const launch = update.classes?.phases.find(({ name }) => name === "launch");
    if (launch) this.origin.waitedMs = this.origin.launchMs - launch.atMs;
    const {
      heap = this.latest.heap,
      compiler = this.latest.compiler,
      obsoleteFrames = this.latest.obsoleteFrames,
    } = update;
    this.latest = { ...this.latest, heap, compiler, obsoleteFrames };
    return update;
  }

  /** Before the workspace is read for the last time. */
  flushFiles(): void {
    this.tooling.flush();
  }

  private loadPanels(launch: Launch, joinsLater: boolean): void {
    const settings = { ...launch, firstId: this.number * IDS_PER_PROGRAM, isRecorded: this.isRecorded, joinsLater };
    for (const agent of [framePopsAgent, debuggerAgent(settings), hotSwapAgent(launch.classes)])
      this.tooling.load(this.events.tap(agent));
    this.tooling.load(this.feed.profiler);
    for (const agent of [compilationsAgent, heapAgent, diagnosticsAgent]) this.tooling.load(agent);
  }

  private detach(path: string): void {
    this.users.get(path)?.dispose();
    this.users.delete(path);
  }

  private setWatching(watching: Watching): void {
    const { stress } = watching;
    const changed = JSON.stringify(stress) !== JSON.stringify(this.watching.stress);
    this.watching = watching;
    if (stress && changed) {
      this.stress ??= this.tooling.load(stressAgent);
      this.tooling.command("stress", { type: "configure", ...stress });
    }
    if (this.stress) this.tooling.command("stress", { type: "status" });
    if (!stress && this.stress) {
      this.stress.dispose();
      this.stress = undefined;
      if (this.stressStatus) this.noteStress({ ...this.stressStatus, on: false });
    }
    this.configureEvents();
  }

  private noteStress(status: StressStatus): void {
    const before = this.stressStatus;
    if (JSON.stringify(status) === JSON.stringify(before)) return;
    this.stressStatus = this.update.stress = status;
    if (status.level !== before?.level) this.configureEvents();
  }

  private configureEvents(): void {
    const { events, logLibrary } = this.watching;
    const enabled = [...events, ...(this.stressStatus?.on ? eventsAtLevel(this.stressStatus.level) : [])];
    this.tooling.command("events", { type: "configure", enabled, logLibrary } satisfies EventsCommand);
  }

  private receivedFromHotSwap(message: HotSwapAgentMessage): void {
    if ("failure" in message) {
      this.outbox.push(failedEvent(message.failure));
      return;
    }
    if ("obsoleteFrames" in message) {
      this.update.obsoleteFrames = message.obsoleteFrames;
      return;
    }
    const { event, command, classes, uninitialized } = message;
    this.outbox.push(event);
    if ("refusal" in event.outcome) return;
    this.onSwapped({ command, classes });
    this.tooling.command("debugger", { ...command, type: "swapped", classes, uninitialized } satisfies DebuggerInput);
  }

  private receivedFromDebugger(message: DebuggerMessage): void {
    if (message.type === "stirred") {
      this.isStirred = true;
    } else if (message.type === "log") {
      this.log("debugger", message.line);
    } else if (message.type === "paused") {
      this.outbox.push({ ...message, reason: this.pauseReason ?? message.reason });
      this.pauseReason = undefined;
    } else {
      this.outbox.push(message);
    }
  }

  private received(name: Agent["name"], message: unknown): void {
    if (Object.values(ANSWERED_BY).includes(name) && (message as Reply).type === "reply") {
      this.outbox.push(message as Reply);
    } else if (name === heapAgent.name) {
      this.update.heap = { ...(message as HeapBatch), ...(this.isReplaying && { collections: [] }) };
    } else if (name === "events") {
      this.update.events = message as EventsBatch;
    } else if (name === "compilations") {
      const batch = message as CompilerBatch;
      const own = <Code extends { id: number }>(list: Code[]): Code[] =>
        this.isReplaying ? [] : list.map((code) => ({ ...code, id: code.id + this.number * IDS_PER_PROGRAM }));
      this.update.compiler = { ...batch, compiled: own(batch.compiled), dropped: own(batch.dropped) };
    } else if (name === "classes") {
      this.update.classes = message as ClassesBatch;
    } else if (name === "stress") {
      this.noteStress({ ...(message as Omit<StressStatus, "on">), on: true });
    } else if (name === "hotswap") {
      this.receivedFromHotSwap(message as HotSwapAgentMessage);
    } else if (name === "frame-pops") {
      const event = message as FramePopsEvent;
      this.latest.pending = event.pending;
      if (event.popped && this.isRecorded) event.popped.moment = momentOf(this.vm);
      if (event.popped?.watch.action === "pause") this.poppedThread = event.popped.watch.thread.id;
      this.outbox.push(event);
    } else if (name === "debugger") {
      this.receivedFromDebugger(message as DebuggerMessage);
    } else {
      // Copied now: the agent may change it later, and one that cannot be copied is that agent's fault alone.
      const entry = { name, message: structuredClone(message) };
      this.update.agentMessages ??= { dropped: 0, messages: [] };
      const batch = this.update.agentMessages;
      if (batch.messages.length === MOST_MESSAGES) batch.dropped += batch.messages.splice(0, MOST_MESSAGES / 2).length;
      batch.messages.push(entry);
    }
  }
}
