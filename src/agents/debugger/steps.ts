import type { StepFilters, StepKind } from "../../protocol/index.ts";
import type { JavaClass, JavaThread, Subscription } from "../api/index.ts";
import { classTest } from "./class-patterns.ts";
import type { Parts } from "./parts.ts";
import { type Returned, Step } from "./step.ts";

/** A thread that stands where a step left it. The breakpoints there have been judged already. */
interface Arrival {
  /** The SingleStep for this very place has yet to come. */
  isUnannounced: boolean;
  watch?: Subscription;
}

/** The steps under way, one a thread. */
export class Steps {
  private readonly parts: Parts;
  private readonly steps = new Map<JavaThread, Step>();
  private readonly arrivals = new Map<JavaThread, Arrival>();
  private filter: (type: JavaClass) => boolean = () => false;

  constructor(parts: Parts, filters: StepFilters = { jdk: true, classes: [] }) {
    this.parts = parts;
    this.setFilters(filters);
  }

  setFilters({ jdk, classes: patterns }: StepFilters): void {
    const { classes } = this.parts;
    const tests = patterns.filter((pattern) => pattern.trim()).map((pattern) => classTest(pattern, classes));
    this.filter = (type) => (jdk && classes.isLibrary(type)) || tests.some((test) => test(type));
  }

  isFiltered(type: JavaClass): boolean {
    return this.filter(type);
  }

  /** The thread must stand still. `byTrap` tells that the breakpoints of that place are having their turn too. */
  start(
    thread: JavaThread,
    kind: StepKind,
    unfiltered: boolean,
    onEnd: (returned: Returned | undefined, byTrap: boolean) => void,
  ): void {
    this.cancel(thread);
    const request = { thread, kind, isFiltered: unfiltered ? () => false : this.filter };
    const step = new Step(this.parts, request, (returned, byTrap) => {
      this.steps.delete(thread);
      if (!byTrap) this.arrive(thread, false);
      onEnd(returned, byTrap);
    });
    this.steps.set(thread, step);
  }

  /** One thread's, or all. */
  cancel(only?: JavaThread): void {
    for (const [thread, step] of this.steps) {
      if (only && thread !== only) continue;
      step.cancel();
      this.steps.delete(thread);
    }
  }

  arrive(thread: JavaThread, isUnannounced: boolean): void {
    this.leave(thread);
    this.arrivals.set(thread, { isUnannounced });
  }

  /** The program goes on. Until now, watching would have slowed evaluations down. */
  resume(): void {
    const { env, holds } = this.parts;
    for (const [thread, arrival] of this.arrivals) {
      const stepped = (): void => {
        if (holds.ignores(thread)) return;
        if (!arrival.isUnannounced) this.leave(thread);
        arrival.isUnannounced = false;
      };
      arrival.watch ??= env.on("SingleStep", stepped, { thread });
    }
  }

  /** Returns whether the thread still stood where it had arrived. */
  leave(thread: JavaThread): boolean {
    if (this.arrivals.size === 0) return false;
    this.arrivals.get(thread)?.watch?.dispose();
    return this.arrivals.delete(thread);
  }
}
