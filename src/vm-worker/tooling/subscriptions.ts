import type * as api from "../../agents/api/index.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { Owner } from "./requests.ts";

export interface Listener {
  readonly owner: Owner;
  readonly thread: JavaThread | undefined;
  readonly classes: readonly string[] | undefined;
  /** Never throws. */
  readonly call: (event: never) => void;
}

/** What an event's listeners are chosen by. A filter passes an event that lacks what it looks at. */
export interface Source {
  readonly thread?: JavaThread;
  readonly type?: JavaClass;
  readonly owners?: ReadonlySet<Owner>;
}

function hears({ owner, thread, classes }: Listener, source: Source): boolean {
  if (source.owners && !source.owners.has(owner)) return false;
  if (thread && source.thread && thread !== source.thread) return false;
  if (!classes || !source.type) return true;
  const name = source.type.binaryName;
  return classes.some((pattern) => (pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern));
}

/** All agents' subscriptions, in the order in which they were made. */
export class Subscriptions {
  private readonly vm: Vm;
  /** Each list is replaced and never changed, so that one added by a callback waits for the next event. */
  private readonly listeners = new Map<api.EventName, readonly Listener[]>();
  private readonly active = new Set<Listener>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  add(name: api.EventName, listener: Listener): api.Subscription {
    this.active.add(listener);
    this.replace(name, [...(this.listeners.get(name) ?? []), listener]);
    return { dispose: () => this.remove(name, (each) => each === listener) };
  }

  withdraw(owner: Owner): void {
    for (const name of this.listeners.keys()) this.remove(name, (each) => each.owner === owner);
  }

  /** Makes the event only if someone hears it. */
  send<Name extends api.EventName>(name: Name, source: Source, make: () => api.Events[Name]): void {
    let event: api.Events[Name] | undefined;
    for (const listener of this.listeners.get(name) ?? []) {
      if (!this.active.has(listener) || !hears(listener, source)) continue;
      event ??= make();
      listener.call(event as never);
    }
  }

  updateStepping(thread: JavaThread): void {
    thread.singleStep =
      this.listeners.get("SingleStep")?.some((each) => !each.thread || each.thread === thread) ?? false;
  }

  private remove(name: api.EventName, goes: (listener: Listener) => boolean): void {
    const all = this.listeners.get(name) ?? [];
    for (const listener of all.filter(goes)) this.active.delete(listener);
    this.replace(
      name,
      all.filter((listener) => !goes(listener)),
    );
  }

  private replace(name: api.EventName, listeners: readonly Listener[]): void {
    this.listeners.set(name, listeners);
    if (name === "SingleStep") for (const thread of this.vm.threads.all()) this.updateStepping(thread);
  }
}
