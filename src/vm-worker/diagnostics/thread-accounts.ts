import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";

export interface ThreadAccount {
  blockedCount: number;
  waitedCount: number;
  /** These two grow while `timesWaits` is set, and the next two while `isMetering` is. */
  blockedMs: number;
  waitedMs: number;
  runMs: number;
  allocatedBytes: number;
  /** When the times of its waits were last brought up to date. */
  sinceMs: number;
}

interface AccountsState {
  startedCount: number;
  peakCount: number;
  timesWaits: boolean;
  isMetering: boolean;
  /** The readings up to which turns have been charged. */
  meteredMs: number;
  meteredBytes: number;
  /** By the thread's record. */
  readonly accounts: Map<number, ThreadAccount>;
}

function isWait(state: number): boolean {
  return state === ThreadState.waiting || state === ThreadState.parked || state === ThreadState.sleeping;
}

/** What `ThreadMXBean` reports, which is of platform threads. The clock is read only once a program has asked for times. */
export class ThreadAccounts {
  readonly state: AccountsState;
  private readonly vm: Vm;

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("threadAccounts", () => ({
      startedCount: 0,
      peakCount: 0,
      timesWaits: false,
      isMetering: false,
      meteredMs: 0,
      meteredBytes: 0,
      accounts: new Map(),
    }));
  }

  /** Brought up to date. */
  of(thread: JavaThread): ThreadAccount {
    if (thread === this.vm.scheduler.current) this.meter(thread);
    return this.withWaitsTimed(thread);
  }

  open({ address }: JavaThread): void {
    const { state } = this;
    const times = { blockedMs: 0, waitedMs: 0, runMs: 0, sinceMs: 0 };
    state.startedCount++;
    state.accounts.set(address, { blockedCount: 0, waitedCount: 0, allocatedBytes: 0, ...times });
    state.peakCount = Math.max(state.peakCount, state.accounts.size);
  }

  close({ address }: JavaThread): void {
    this.state.accounts.delete(address);
  }

  beforeState(thread: JavaThread, next: number): void {
    if (thread.isVirtual) return;
    if (isWait(next)) this.withWaitsTimed(thread).waitedCount++;
    else if (this.state.timesWaits) this.withWaitsTimed(thread);
  }

  /** Once for each monitor that it has to wait for, however often it is woken in vain. */
  countBlock(thread: JavaThread): void {
    if (!thread.isVirtual) this.withWaitsTimed(thread).blockedCount++;
  }

  /** Charges the thread whose turn it was with all since the last call. Without one, nobody was running. */
  meter(thread?: JavaThread): void {
    const { state, vm } = this;
    if (!state.isMetering) return;
    const [now, bytes] = [vm.clock.elapsedMs(), vm.pools.totalAllocatedBytes];
    const account = thread && state.accounts.get(vm.carriers.beneath(thread).address);
    if (account) {
      account.runMs += now - state.meteredMs;
      account.allocatedBytes += bytes - state.meteredBytes;
    }
    state.meteredMs = now;
    state.meteredBytes = bytes;
  }

  /** Says that the meters run. */
  startMetering(): true {
    if (!this.state.isMetering) {
      this.state.isMetering = true;
      this.meter();
    }
    return true;
  }

  resetWaitTimes(): void {
    const sinceMs = this.vm.clock.elapsedMs();
    for (const account of this.state.accounts.values()) Object.assign(account, { blockedMs: 0, waitedMs: 0, sinceMs });
  }

  private withWaitsTimed({ address, state }: JavaThread): ThreadAccount {
    const account = this.state.accounts.get(address) as ThreadAccount;
    if (!this.state.timesWaits) return account;
    const now = this.vm.clock.elapsedMs();
    if (state === ThreadState.blocked) account.blockedMs += now - account.sinceMs;
    else if (isWait(state)) account.waitedMs += now - account.sinceMs;
    account.sinceMs = now;
    return account;
  }
}
