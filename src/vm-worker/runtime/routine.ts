// No host frame ever waits for Java. Where the VM needs Java to run, it pushes the frame of a routine: a list of steps
// whose whole state is in that frame. So a thread can stop, block or be copied in the middle of one.

import { CODE } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { RoutineFrame } from "./routines.ts";

/** A step that throws a request runs again afterwards. One that returns is done; what it called runs before the next. */
export type Step = (frame: RoutineFrame, vm: Vm) => void;

export interface Routine {
  readonly id: number;
  readonly steps: readonly Step[];
  /** Where an exception that reaches the frame leads. One that is thrown from here on passes the frame by. */
  readonly recover: readonly Step[];
}

/** By id. A frame names its routine so, which holds in every VM of one build. */
export const ROUTINES: Routine[] = [];

export function defineRoutine(definition: { steps: readonly Step[]; recover?: readonly Step[] }): Routine {
  const routine = { id: ROUTINES.length, recover: [], ...definition };
  ROUTINES.push(routine);
  return routine;
}

/** The frame of a routine, in bytes. The arguments of a method that it calls start at `result`. */
export const RoutineLayout = {
  routine: 0,
  step: 4,
  resultIsReference: 8,
  /** The thread's `announced` in the frame below, for its retry. */
  announced: 12,
  /** Six words. */
  words: 16,
  /** Four references, then the exception. */
  references: 40,
  exception: 56,
  header: 60,
  result: 68,
  size: 76,
} as const;

/** Every routine runs these two instructions, the first of all decoded code: it calls at one, and resumes at the next. */
export const ROUTINE_PC = CODE.start;
