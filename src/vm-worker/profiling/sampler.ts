import type { RunStatus } from "../runtime/run-loop.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { jitter, type Turns } from "./turns.ts";

/** The mean ticks between two samples grow with the ticks so far, so that short and long runs both get enough. */
const INTERVAL = { shortest: 200, longest: 1_000_000, share: 1 / 100 } as const;

interface Used {
  ticks: number;
  ms: number;
}

/** Decides when stacks are sampled, and what each sample weighs. It ends slices there, which the program cannot tell. */
export class Sampler {
  private readonly vm: Vm;
  private readonly turns: Turns;
  private readonly charge: (thread: JavaThread, used: Used) => void;
  private readonly firstTick: number;
  private nextTick: number;
  private count = 0;
  /** The clocks at the last sample: of all threads together, and of each. */
  private last: Used = { ticks: 0, ms: 0 };
  private readonly lastOf = new WeakMap<JavaThread, Used>();

  constructor(vm: Vm, turns: Turns, charge: Sampler["charge"]) {
    this.vm = vm;
    this.turns = turns;
    this.charge = charge;
    this.firstTick = vm.scheduler.state.ticks;
    this.nextTick = this.firstTick + INTERVAL.shortest;
    // An agent may start it in the middle of a slice.
    vm.engine.sliceEnd = Math.min(vm.engine.sliceEnd, this.firstTick);
  }

  /** The thread's stack is still that of its wait. */
  waited(thread: JavaThread, ms: number): void {
    const last = this.lastOf.get(thread);
    if (last) last.ms += ms;
    this.turns.apart(() => this.charge(thread, { ticks: 0, ms }));
  }

  run(maxTicks: number, runSlice: (ticks: number) => RunStatus): RunStatus {
    const { engine } = this.vm;
    const { state } = this.vm.scheduler;
    const { mayEndEarly } = engine;
    for (const end = state.ticks + maxTicks; ; ) {
      const isLast = end < this.nextTick;
      // A sample falls on the same tick in every tier.
      engine.mayEndEarly = mayEndEarly && isLast;
      const status = runSlice(Math.min(end, this.nextTick) - state.ticks);
      if (status.kind !== "running" || isLast) return status;
      this.sample();
    }
  }

  /** A thread's first sample stands for all threads' time since the last, which makes up for those too short for one. */
  private sample(): void {
    const { turns, vm } = this;
    const { state, current } = vm.scheduler;
    const mean = Math.min(INTERVAL.shortest + (state.ticks - this.firstTick) * INTERVAL.share, INTERVAL.longest);
    this.nextTick = state.ticks + Math.ceil(mean * jitter(this.count++));
    const thread = current ?? vm.threads.at(state.lastThread);
    if (thread === undefined || vm.recorder?.turns !== turns) return;
    turns.apart(() => {
      const own = turns.trackOf(thread);
      const before = this.lastOf.get(thread);
      const [from, to] = before ? [before, own] : [this.last, turns.busy];
      this.charge(thread, { ticks: to.ticks - from.ticks, ms: to.ms - from.ms });
      this.last = { ...turns.busy };
      this.lastOf.set(thread, { ticks: own.ticks, ms: own.ms });
    });
  }
}
