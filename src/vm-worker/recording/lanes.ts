import type { RecordingQueries, ThreadLane } from "../../protocol/index.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";

type Lane = Omit<ThreadLane, "running">;

/** Beyond this, every second pair of switches is forgotten. */
const MOST_SWITCHES = 1 << 20;
/** A thread that the VM starts has its name and its group only after its constructor has run. */
const DESCRIBED_TURNS = 8;

/** Which thread ran when. */
export class Lanes {
  private ticks: number[] = [];
  private serials: number[] = [];
  private readonly lanes = new Map<number, Lane & { turns: number }>();
  private refresh = (_drawn: readonly number[]): void => {};

  /** From now on, and in place of any other VM. */
  follow(vm: Vm, describe: (thread: JavaThread) => Pick<Lane, "name" | "system">): void {
    const { state } = vm.scheduler;
    let last: { thread: JavaThread; lane: Lane & { turns: number } } | undefined;
    const leave = (): void => {
      if (!last) return;
      if (vm.threads.at(last.thread.address) !== last.thread) last.lane.endTicks ??= state.ticks;
      else if (last.lane.turns++ < DESCRIBED_TURNS) Object.assign(last.lane, describe(last.thread));
    };
    const begin = (thread: JavaThread): void => {
      if (thread === last?.thread) return;
      leave();
      const serial = vm.threads.serialOf(thread);
      const lane = this.lanes.get(serial) ?? { ...describe(thread), startTicks: state.ticks, turns: 0 };
      this.lanes.set(serial, lane);
      last = { thread, lane };
      this.ticks.push(state.ticks);
      if (this.serials.push(serial) < MOST_SWITCHES) return;
      this.ticks = this.ticks.filter((_, index) => index & 2);
      this.serials = this.serials.filter((_, index) => index & 2);
    };
    vm.hooks.turnStart = begin;
    if (vm.scheduler.current) begin(vm.scheduler.current);
    this.refresh = (drawn) => {
      leave();
      for (const serial of drawn) {
        const thread = vm.threads.withSerial(serial);
        if (thread) Object.assign(this.lanes.get(serial) ?? {}, describe(thread));
      }
    };
  }

  /** Forgets all after that tick. */
  cut(ticks: number): void {
    this.ticks.length = this.serials.length = this.indexAt(ticks) + 1;
    for (const [serial, lane] of this.lanes) {
      if (lane.startTicks > ticks) this.lanes.delete(serial);
      else if ((lane.endTicks ?? 0) >= ticks) lane.endTicks = undefined;
    }
  }

  threadAt(ticks: number): number | undefined {
    return this.serials[this.indexAt(ticks)];
  }

  draw(params: RecordingQueries["lanes"]["params"], endTicks: number): RecordingQueries["lanes"]["result"] {
    const { edges, most } = params;
    const columns = edges.length - 1;
    const [fromTicks, toTicks] = [edges[0], edges[columns]];
    const alive = [...this.lanes].filter(
      ([, lane]) => lane.startTicks <= toTicks && (lane.endTicks ?? toTicks) >= fromTicks,
    );
    const shares = new Map(alive.slice(0, most).map(([serial]) => [serial, new Float64Array(columns)]));
    this.refresh([...shares.keys()]);
    for (let column = 0; column < columns; column++) {
      const [left, right] = [edges[column], edges[column + 1]];
      for (let index = Math.max(0, this.indexAt(left)); this.ticks[index] < right; index++) {
        const share = shares.get(this.serials[index]);
        const ran = Math.min(right, this.ticks[index + 1] ?? endTicks) - Math.max(left, this.ticks[index]);
        if (share && ran > 0) share[column] += ran / (right - left);
      }
    }
    const lanes = alive.slice(0, most).map(([serial, { turns: _, ...lane }]) => ({
      ...lane,
      running: Uint8Array.from(shares.get(serial) ?? [], (share) => Math.min(255, Math.ceil(share * 255))),
    }));
    return { lanes, omitted: alive.length - lanes.length };
  }

  /** Of the last switch that is not later, or -1. */
  private indexAt(ticks: number): number {
    let [low, high] = [-1, this.ticks.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.ticks[middle] <= ticks) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
