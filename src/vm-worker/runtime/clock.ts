import type { Vm } from "../vm.ts";

/** Under the virtual clock: about what a tick takes in the interpreter. */
export const MS_PER_TICK = 50e-6;
/** The virtual clock starts at the first moment of 2025, UTC. */
const VIRTUAL_EPOCH_MS = Date.UTC(2025, 0, 1);

/** The program's time. It stands still while the VM is paused. */
export class VmClock {
  readonly isVirtual: boolean;
  private readonly vm: Vm;
  /** The last reading of the real clock, from which a restored VM goes on; what the virtual one has jumped over. */
  private readonly state: { elapsedMs: number };
  private origin: number;
  private peekedMs = 0;
  private pausedMs = 0;
  /** The host's two clocks when the pause that is under way began. */
  private stoppedAt: { monotonicMs: number; wallMs: number } | undefined;

  constructor(vm: Vm) {
    this.vm = vm;
    this.isVirtual = vm.options.clock === "virtual" || vm.options.schedule !== undefined;
    this.state = vm.saved("clock", () => ({ elapsedMs: 0 }));
    this.origin = this.isVirtual ? 0 : vm.host.clock.monotonicMs() - this.state.elapsedMs;
  }

  /** Since the VM started, as the program reads it. A recording keeps every such reading. */
  elapsedMs(): number {
    if (this.isVirtual) return this.state.elapsedMs + this.vm.scheduler.state.ticks * MS_PER_TICK;
    const { tape } = this.vm.host;
    if (tape && !this.vm.isRunning) return this.peekMs();
    const liveMs = this.liveMs();
    this.state.elapsedMs = tape ? tape.time(liveMs) : liveMs;
    if (tape?.isReplaying) this.origin += liveMs - this.state.elapsedMs;
    return this.state.elapsedMs;
  }

  /** The same for onlookers, such as agents and the compiler, whose readings a replay does not repeat. */
  peekMs(): number {
    if (this.isVirtual || !this.vm.host.tape) return this.elapsedMs();
    this.peekedMs = Math.max(this.peekedMs, this.liveMs());
    return this.peekedMs;
  }

  /** Since 1970, at the program's last reading. */
  get lastWallMs(): number {
    return this.isVirtual || !this.vm.host.tape ? this.wallMs() : this.vm.host.tape.epochMs + this.state.elapsedMs;
  }

  /** Since 1970. */
  wallMs(): number {
    if (this.isVirtual) return VIRTUAL_EPOCH_MS + this.elapsedMs();
    if (this.vm.host.tape) return this.vm.host.tape.epochMs + this.elapsedMs();
    return (this.stoppedAt?.wallMs ?? this.vm.host.clock.wallMs()) - this.pausedMs;
  }

  /** For the virtual clock, when every thread waits. It passes the moment by a tick, which outweighs any rounding. */
  jumpTo(elapsedMs: number): void {
    this.state.elapsedMs += elapsedMs - this.elapsedMs() + MS_PER_TICK;
  }

  stop(): void {
    const { clock } = this.vm.host;
    if (!this.isVirtual) this.stoppedAt = { monotonicMs: clock.monotonicMs(), wallMs: clock.wallMs() };
  }

  start(): void {
    if (this.stoppedAt) this.pausedMs += this.vm.host.clock.monotonicMs() - this.stoppedAt.monotonicMs;
    this.stoppedAt = undefined;
  }

  private liveMs(): number {
    return (this.stoppedAt?.monotonicMs ?? this.vm.host.clock.monotonicMs()) - this.origin - this.pausedMs;
  }
}
