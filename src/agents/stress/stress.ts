import {
  type Environment,
  EVENT_NAMES,
  type EventName,
  type JavaClass,
  type MethodEvent,
  type Subscription,
} from "../api/index.ts";
import { eventsAtLevel, hotSwapMode, type Level, type StressSettings } from "./settings.ts";
import { describe, resolveAny, resolveCall, type Subject } from "./subjects.ts";
import { TestedClasses } from "./tested-classes.ts";

const FAILED_STATUS = 97;
const FREQUENT_EVENTS: readonly EventName[] = ["MethodEntry", "MethodExit", "SingleStep"];

export interface StressState {
  /** After the mode has raised it. */
  readonly level: Level;
  readonly hotswap: number;
  readonly tested: string;
  readonly redefinitions: number;
  readonly verdict: "passed" | "failed";
  readonly reason?: string;
}

/** One run of the stress agent: its subscriptions, its counts and its verdict. */
export class Stress {
  private readonly env: Environment;
  private readonly tested: TestedClasses;
  private readonly counts = new Float64Array(EVENT_NAMES.length);
  /** Nobody reads it. Storing it keeps the host from optimizing the handlers' work away. */
  private readonly nameLengths = new Float64Array(1);
  private settings: StressSettings;
  private subscriptions: Subscription[] = [];
  private redefinitions = 0;
  private isDead = false;
  private reason: string | undefined;

  constructor(env: Environment, settings: StressSettings) {
    this.env = env;
    this.settings = settings;
    env.addCapabilities(env.getPotentialCapabilities());
    // A path that cannot be written is refused now, and not after the whole run.
    if (settings.report !== undefined) env.createFile(settings.report).close();
    this.tested = new TestedClasses(env);
    this.configure({});
  }

  get state(): StressState {
    const { level, hotswap, tested } = this.settings;
    const verdict =
      this.reason === undefined ? { verdict: "passed" as const } : { verdict: "failed" as const, reason: this.reason };
    return {
      level: Math.max(level, hotSwapMode(hotswap).leastLevel) as Level,
      hotswap,
      tested,
      redefinitions: this.redefinitions,
      ...verdict,
    };
  }

  /** Throws, and changes nothing, for a mode that does not exist. */
  configure(changes: Partial<StressSettings>): void {
    const mode = hotSwapMode(changes.hotswap ?? this.settings.hotswap);
    this.settings = { ...this.settings, ...changes };
    const { level, hotswap, tested } = this.state;
    const old = this.subscriptions;
    this.subscriptions = eventsAtLevel(level).map((name) => {
      const swaps = mode.events.includes(name) ? (mode.swapsAll ? "all" : "own") : undefined;
      return this.env.on(name, this.handlerFor(name, swaps));
    });
    // The old ones go last, so that the VM does not switch off an event that stays on.
    for (const subscription of old) subscription.dispose();
    if (this.env.phase === "live") this.chooseTested();
    const swapping =
      hotswap === 0 ? "" : `, hotswap=${hotswap} of ${tested ? `classes named *${tested}*` : "the program's classes"}`;
    this.note(`stress${level} with ${this.subscriptions.length} events${swapping}`);
  }

  private handlerFor(name: EventName, swaps: "all" | "own" | undefined): (event: object) => void {
    const { counts, nameLengths } = this;
    const index = EVENT_NAMES.indexOf(name);
    const logs = this.settings.verbosity === 2;
    if (FREQUENT_EVENTS.includes(name) && !swaps && !logs) {
      return (event) => {
        counts[index]++;
        if (this.isDead) this.fail(`${name} followed VMDeath`);
        try {
          nameLengths[0] += resolveCall(event as MethodEvent);
        } catch (error) {
          this.failCall(name, error);
        }
      };
    }
    return (event: Subject) => {
      counts[index]++;
      if (this.isDead) this.fail(`${name} followed VMDeath`);
      try {
        nameLengths[0] += resolveAny(event);
        if (logs) this.note(describe(name, event));
        if (swaps) this.swap(name, swaps === "own" ? event.method?.declaringClass : undefined);
        if (name === "VMInit" || name === "VMDeath") this.pass(name);
      } catch (error) {
        this.failCall(name, error);
      }
    };
  }

  private pass(milestone: "VMInit" | "VMDeath"): void {
    if (milestone === "VMInit") this.chooseTested();
    else {
      this.isDead = true;
      this.note(
        `${this.state.verdict} after ${this.counts.reduce((sum, count) => sum + count)} events and ${this.redefinitions} redefinitions`,
      );
      this.writeReport();
    }
  }

  private chooseTested(): void {
    this.tested.choose(this.settings.hotswap === 0 ? undefined : this.settings.tested);
  }

  private swap(cause: EventName, type: JavaClass | undefined): void {
    const swapped = this.tested.swap(type);
    this.redefinitions += swapped.length;
    if (this.settings.verbosity > 0) for (const each of swapped) this.note(`redefined ${each.class.name} at ${cause}`);
  }

  private note(message: string): void {
    if (this.settings.verbosity > 0) this.env.log(`stress: ${message}`);
  }

  private failCall(event: EventName, error: unknown): void {
    this.fail(`a call at ${event} failed: ${error instanceof Error ? error.message : error}`);
  }

  /** The first reason stands: the rest often follow from it. */
  private fail(reason: string): void {
    if (this.reason !== undefined) return;
    this.reason = reason;
    this.env.log(`stress: failed: ${reason}`);
    this.env.setExitStatus(FAILED_STATUS);
    if (this.isDead) this.writeReport();
  }

  private writeReport(): void {
    if (this.settings.report === undefined) return;
    const { level, hotswap, redefinitions, verdict, reason } = this.state;
    const seen = EVENT_NAMES.map((name, index) => [name, this.counts[index]]).filter(([, count]) => count !== 0);
    const file = this.env.createFile(this.settings.report);
    file.write(
      `${JSON.stringify({ level, hotswap, redefinitions, events: Object.fromEntries(seen), verdict, reason })}\n`,
    );
    file.close();
  }
}
