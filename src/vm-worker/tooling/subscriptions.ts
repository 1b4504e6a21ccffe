import type * as api from "../../agents/api/index.ts";
import { classMatcher, EVENT_NAMES } from "../../agents/api/index.ts";
import type { Engine } from "../interpreter/engine.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { AgentState } from "./agent-state.ts";

/** The VM's phases. `early` is the start phase of the agents that have `canGenerateEarlyVMStart`. */
export const Stage = { onLoad: 0, early: 1, start: 2, live: 3, dead: 4 } as const;

/** As in JVMTI, all other events wait for the live phase. */
const START_EVENTS: readonly api.EventName[] = [
  "VMStart",
  "ThreadStart",
  "ThreadEnd",
  "ClassFileLoadHook",
  "ClassLoad",
  "ClassPrepare",
  "ClassInitialize",
  "ClassLoadFailed",
  "ClassRedefine",
  "NativeMethodBind",
  "DynamicCodeGenerated",
];

export class Listener {
  readonly owner: AgentState;
  readonly callback: (event: never) => void;
  readonly thread: JavaThread | undefined;
  readonly matches: ((name: string) => boolean) | undefined;
  isActive = true;
  private readonly verdicts = new Map<JavaClass, boolean>();

  constructor(
    owner: AgentState,
    callback: Listener["callback"],
    thread?: JavaThread,
    classes?: api.EventFilter["classes"],
  ) {
    this.owner = owner;
    this.callback = callback;
    this.thread = thread;
    this.matches = classes === undefined ? undefined : classMatcher(classes);
  }

  /** A filter passes an event that lacks what it looks at. */
  hears(thread: JavaThread | undefined, type: JavaClass | string | undefined): boolean {
    if (!this.isActive || (this.thread !== undefined && thread !== undefined && thread !== this.thread)) return false;
    if (this.matches === undefined || type === undefined) return true;
    if (typeof type === "string") return this.matches(type);
    let verdict = this.verdicts.get(type);
    if (verdict === undefined) {
      verdict = this.matches(type.binaryName);
      this.verdicts.set(type, verdict);
    }
    return verdict;
  }
}

/** One event's subscriptions. */
export class Channel<Name extends api.EventName = api.EventName> {
  readonly name: Name;
  all: readonly Listener[] = [];
  /** Those whose phase has come. It is replaced and never changed, so a callback's new one waits for the next event. */
  listeners: readonly Listener[] = [];
  /** The only listener, if it has no filter. */
  sole: Listener | undefined;
  private readonly hub: Subscriptions;

  constructor(hub: Subscriptions, name: Name) {
    this.hub = hub;
    this.name = name;
  }

  get isHeard(): boolean {
    return this.listeners.length > 0;
  }

  /** `owners` are the only agents that hear it. */
  send(event: api.Events[Name], thread?: JavaThread, type?: JavaClass | string, owners?: readonly AgentState[]): void {
    const { sole } = this;
    if (sole !== undefined && owners === undefined) this.call(sole, event);
    else this.sendToEach(event, thread, type, owners);
  }

  private sendToEach(
    event: api.Events[Name],
    thread?: JavaThread,
    type?: JavaClass | string,
    owners?: readonly AgentState[],
  ): void {
    const { listeners } = this;
    for (let index = 0; index < listeners.length; index++) {
      const listener = listeners[index];
      if (listener.hears(thread, type) && (owners === undefined || owners.includes(listener.owner)))
        this.call(listener, event);
    }
  }

  call(listener: Listener, event: api.Events[Name]): void {
    const { hub } = this;
    const outer = hub.occasion;
    hub.occasion = this.name;
    // The callback may change any frame.
    hub.engine.isDisturbed = true;
    try {
      listener.callback(event as never);
    } catch (error) {
      listener.owner.report(this.name, error);
    }
    hub.occasion = outer;
  }
}

export type Channels = { readonly [Name in api.EventName]: Channel<Name> };

/** All agents' subscriptions. Agents hear an event in the order of their loading. */
export class Subscriptions {
  readonly channels = Object.fromEntries(EVENT_NAMES.map((name) => [name, new Channel(this, name)])) as Channels;
  stage: number;
  /** What the running callback was called for. Without one, the VM stands between two slices. */
  occasion: api.EventName | "other" | undefined;
  /** Told when an event gains or loses listeners. */
  onChange: (name: api.EventName) => void = () => {};

  readonly engine: Engine;

  constructor(engine: Engine, stage: number) {
    this.engine = engine;
    this.stage = stage;
  }

  add(name: api.EventName, listener: Listener): api.Subscription {
    const channel: Channel = this.channels[name];
    channel.all = [...channel.all, listener].sort((a, b) => a.owner.rank - b.owner.rank);
    this.update(channel);
    return { dispose: () => this.remove(channel, (each) => each === listener) };
  }

  withdraw(owner: AgentState): void {
    for (const channel of Object.values(this.channels)) this.remove(channel, (each) => each.owner === owner);
  }

  enter(stage: number): void {
    this.stage = stage;
    // All change at once, because a change can drop compiled code, which is an event.
    const changed = Object.values(this.channels).filter((channel) => this.chooseListeners(channel));
    for (const { name } of changed) this.onChange(name);
  }

  /** For an agent's code that the VM runs in the middle of something, though not for an event. */
  inside<T>(action: () => T): T {
    const outer = this.occasion;
    this.occasion = "other";
    try {
      return action();
    } finally {
      this.occasion = outer;
    }
  }

  private remove(channel: Channel, goes: (listener: Listener) => boolean): void {
    for (const listener of channel.all) if (goes(listener)) listener.isActive = false;
    channel.all = channel.all.filter(({ isActive }) => isActive);
    this.update(channel);
  }

  private update(channel: Channel): void {
    if (this.chooseListeners(channel)) this.onChange(channel.name);
  }

  /** Says whether they have changed. */
  private chooseListeners(channel: Channel): boolean {
    const { stage } = this;
    const isEarly = START_EVENTS.includes(channel.name);
    const before = channel.listeners;
    const now = channel.all.filter(
      ({ owner }) => stage < Stage.dead && stage >= (isEarly ? owner.firstStage : Stage.live),
    );
    if (now.length === before.length && now.every((listener, index) => listener === before[index])) return false;
    channel.listeners = now;
    channel.sole = now.length === 1 && !now[0].thread && !now[0].matches ? now[0] : undefined;
    return true;
  }
}
