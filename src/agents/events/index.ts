import type { EventsBatch } from "../../protocol/index.ts";
import {
  type Agent,
  type Environment,
  EVENT_CAPABILITIES,
  EVENT_NAMES,
  type EventName,
  type Events,
  type JavaClass,
  type JavaLoader,
  type JavaMethod,
  type JavaObject,
  type JavaThread,
  type Subscription,
} from "../api/index.ts";
import { buffersOf, NONE } from "../support/batches.ts";
import { isLibraryClass } from "../support/library.ts";
import { DETAILS } from "./details.ts";
import { EventLog } from "./event-log.ts";

export type EventsCommand =
  | { readonly type: "configure"; readonly enabled: readonly EventName[]; readonly logLibrary: boolean }
  /** Posts an `EventsBatch`, if anything changed. */
  | { readonly type: "flush" };

/** The VM sends these only to the environment that set the breakpoint, the watch, the mark or the tag. */
const REQUESTED: readonly EventName[] = ["Breakpoint", "FramePop", "FieldAccess", "FieldModification", "ObjectFree"];

/** What events have in common, where they have it. */
interface Subject {
  readonly thread?: JavaThread;
  readonly method?: JavaMethod;
  readonly bci?: number;
  readonly class?: JavaClass;
  readonly classBeingRedefined?: JavaClass;
  readonly loader?: JavaLoader;
  readonly object?: JavaObject | null;
}

/** Counts the events that are switched on, and logs the newest, for the page's Events panel. */
export class EventsAgent implements Agent {
  readonly name = "events";
  private readonly counts = new Float64Array(EVENT_NAMES.length);
  private readonly handlers = new Map<EventName, (event: unknown) => void>();
  private readonly subscriptions = new Map<EventName, Subscription>();
  /** By class id. */
  private readonly isLibrary: (boolean | undefined)[] = [];
  private enabled: readonly EventName[] = [];
  private logLibrary = false;
  private reported: string | undefined;

  onLoad(env: Environment): void {
    const needed = Object.values(EVENT_CAPABILITIES).flatMap((name) => (name ? [[name, true]] : []));
    env.addCapabilities({
      ...Object.fromEntries(needed),
      canGenerateAllClassHookEvents: true,
      canGetLineNumbers: true,
    });
    const log = new EventLog(env);
    for (const name of EVENT_NAMES) this.handlers.set(name, this.handlerFor(name, log) as (event: unknown) => void);
    env.onCommand((message) => {
      const command = message as EventsCommand;
      if (command.type === "flush") this.flush(env, log);
      else this.configure(env, command.enabled, command.logLibrary);
    });
  }

  /** Goes on from the other's counts. */
  succeed(other: EventsAgent): void {
    this.counts.set(other.counts);
  }

  /** The same agent, with the events that it alone receives counted here too. */
  tap(agent: Agent): Agent {
    return {
      name: agent.name,
      onLoad: (env, options) => {
        agent.onLoad(env, options);
        const capabilities = env.getCapabilities();
        for (const name of REQUESTED) {
          const capability = EVENT_CAPABILITIES[name];
          if (!capability || !capabilities[capability]) continue;
          env.on(name, (event) => this.enabled.includes(name) && this.handlers.get(name)?.(event));
        }
      },
    };
  }

  private configure(env: Environment, enabled: readonly EventName[], logLibrary: boolean): void {
    this.enabled = EVENT_NAMES.filter((name) => enabled.includes(name));
    this.logLibrary = logLibrary;
    for (const [name, handler] of this.handlers) {
      if (!this.enabled.includes(name)) {
        this.subscriptions.get(name)?.dispose();
        this.subscriptions.delete(name);
      } else if (!this.subscriptions.has(name) && !REQUESTED.includes(name)) {
        this.subscriptions.set(name, env.on(name, handler));
      }
    }
  }

  private handlerFor<Name extends EventName>(name: Name, log: EventLog): (event: Events[Name]) => void {
    const index = EVENT_NAMES.indexOf(name);
    const detail = DETAILS[name] as ((event: Events[Name]) => string | undefined) | undefined;
    return (event) => {
      this.counts[index]++;
      const subject = event as Subject;
      const { method } = subject;
      const type = method
        ? method.declaringClass
        : (subject.class ?? subject.classBeingRedefined ?? subject.object?.class);
      if (!this.logLibrary && (type ? this.isOfLibrary(type) : subject.loader?.id === 0)) return;
      log.add(name, subject.thread, type, method, subject.bci ?? NONE, detail?.(event));
    };
  }

  private isOfLibrary(type: JavaClass): boolean {
    const { id } = type;
    while (this.isLibrary.length <= id) this.isLibrary.push(undefined);
    this.isLibrary[id] ??= isLibraryClass(type);
    return this.isLibrary[id];
  }

  private flush(env: Environment, log: EventLog): void {
    const { enabled } = this;
    const { elapsedMs } = env;
    // While anything is counted, time alone is news: it lets the rates fall to zero.
    const state = `${enabled} ${this.counts} ${enabled.length > 0 ? elapsedMs : ""}`;
    if (state === this.reported) return;
    this.reported = state;
    const counts = Object.fromEntries(EVENT_NAMES.map((name, index) => [name, this.counts[index]]));
    const batch = { elapsedMs, enabled: [...enabled], counts: counts as EventsBatch["counts"], ...log.take() };
    env.post(batch satisfies EventsBatch, buffersOf(batch.log));
  }
}
