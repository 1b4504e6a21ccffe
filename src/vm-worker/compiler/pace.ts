import { WARM_HEAT } from "../memory/layout.ts";
import type { VmOptions } from "../options.ts";

export interface Pace {
  /** The entries after which the interpreter first reports a method or a loop. */
  readonly first: number;
  /** Likewise in the class library. */
  readonly firstInLibrary: number;
  /** How many more a task may wait in the queue, for others to share its module. */
  readonly patience: number;
  /** The turns of a loop that level 3 watches. */
  readonly profile: number;
  /** A trap costs a thousandth of a compilation, so code may take this many. It doubles each time. */
  readonly traps: number;
}

const PACES: Record<"interpreted" | "mixed" | "compiled" | "stressed", Pace> = {
  interpreted: { first: WARM_HEAT, firstInLibrary: WARM_HEAT, patience: 0, profile: 0, traps: 0 },
  mixed: { first: WARM_HEAT, firstInLibrary: WARM_HEAT, patience: 2000, profile: 40_000, traps: 50 },
  compiled: { first: 0, firstInLibrary: 1000, patience: 100, profile: 0, traps: 2 },
  stressed: { first: 2, firstInLibrary: 400, patience: 20, profile: 1000, traps: 2 },
};

export function paceFor({ compilation, deoptimizeALot, tieredCompilation, compileThreshold }: VmOptions): Pace {
  if (compilation !== "mixed") return PACES[compilation];
  if (deoptimizeALot) return PACES.stressed;
  const first = Math.max(0, compileThreshold - 1);
  return tieredCompilation ? PACES.mixed : { ...PACES.mixed, first, firstInLibrary: first };
}

/** Whoever steers the compiler expects its thresholds to hold, so compiling then has no `PRICE`. */
export function isSteered(options: VmOptions): boolean {
  return options.whiteBoxApi || !options.tieredCompilation || !options.backgroundCompilation;
}

/**
 * Compiling has the program's own thread, so in the default mode it must be earned: this many ticks pay for the
 * compiler's start and its first functions, and this many for each further unit of weight. The hottest ask most often,
 * and so come first.
 */
export const PRICE = { start: 500_000, weight: 1500, freeWeight: 600, usualWeight: 30 };
