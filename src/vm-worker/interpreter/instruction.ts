/**
 * A decoded instruction. The depth of the operand stack is known at every bytecode, so an instruction names the slots
 * that it reads and writes, and there is no stack pointer.
 */
export const Instruction = {
  /** Sixteen bits: the handler, plus `PATCHED`. */
  op: 0,
  /** Three slot numbers of sixteen bits. As a rule `a` is the result, and `b` and `c` are the operands. */
  a: 2,
  b: 4,
  c: 6,
  /** A branch target, or what resolution found. */
  x: 8,
  /** A constant operand. One of 64 bits takes `x` too. */
  y: 12,
  size: 16,
} as const;

/** Makes the engine return before the instruction, unless it is being stepped. */
export const PATCHED = 0x8000;

/** Marks a target in a switch's table as a backward one. */
export const BACKWARD = 1;

/** Why the engine returned. It stands before an instruction: after the first two and from `hot` to `stoppedEarly`, before a new one. */
export const Exit = {
  stepped: 0,
  outOfTicks: 1,
  patched: 2,
  unresolved: 3,
  native: 4,
  routine: 5,
  /** The callee in `detail` has no code yet, or the stack has no room for it. */
  call: 6,
  /** The pair table has no entry for the two details. */
  subtypeMiss: 7,
  dispatchMiss: 8,
  /** The class and, for an array, the length. */
  allocate: 9,
  allocateNested: 10,
  monitorEnter: 11,
  monitorExit: 12,
  subroutineReturn: 13,
  throw: 14,
  nullPointer: 15,
  /** The index and the length. */
  outOfBounds: 16,
  divisionByZero: 17,
  /** The object's class and the class that it is not. */
  classCast: 18,
  arrayStore: 19,
  methodEntry: 20,
  /** It has entered a method or a loop whose hot spot, in `detail`, is warm or has compiled code. */
  hot: 21,
  /** The frame at `Register.boundary` has returned. */
  returned: 22,
  /** There is nothing to do but to go on. Like the next two, it comes from compiled code. */
  none: 23,
  /** The host's stack or the thread's has too little room for compiled code. */
  noRoom: 24,
  /** Compiled code has met what it was not compiled for: see `Register.trap`. */
  trap: 25,
  /** One of the profiler's probes needs its `Recorder`. */
  probe: 26,
  /** Compiled code, of the level in `detail`, has ended the slice a few ticks early. */
  stoppedEarly: 27,
  /** `Object`'s constructor is to run for the object in `detail`, which has a finalizer. */
  finalizable: 28,
} as const;

/** The events of one instruction, in order. `JavaThread.announced` is the last that was sent. */
export const Announced = { singleStep: 1, breakpoint: 2, field: 3, methodExit: 4, framePop: 5 } as const;
