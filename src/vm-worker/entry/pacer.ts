const SLICE_MS = 5;
const FEWEST_TICKS = 4;
const MOST_TICKS = 1_000_000;

/** Cuts a VM's work into slices of a few milliseconds. A tick takes a thousand times longer watched than compiled. */
export class Pacer {
  private ticks = FEWEST_TICKS;

  /** The cost of a tick may be about to change. */
  slowDown(): void {
    this.ticks = FEWEST_TICKS;
  }

  /** Calls `run` until it has no more to do or the slice is over, and tells whether it has. */
  slice(run: (maxTicks: number) => boolean, mostTicks = MOST_TICKS): boolean {
    const end = performance.now() + SLICE_MS;
    for (let start = performance.now(); start < end; ) {
      this.ticks = Math.min(this.ticks, mostTicks);
      if (!run(this.ticks)) return false;
      const now = performance.now();
      if (now - start < SLICE_MS / 4) this.ticks *= 2;
      else if (now - start > SLICE_MS)
        this.ticks = Math.max(FEWEST_TICKS, Math.floor((this.ticks * SLICE_MS) / 4 / (now - start)));
      start = now;
    }
    return true;
  }
}
