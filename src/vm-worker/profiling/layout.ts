// What the probes read and write in the memory. Counts and times are doubles, which hold every count that can be reached.

/** The running thread's state. `Turns` swaps it at each turn. */
export const ProbeRegister = {
  /** The node of the innermost measured call, or 0 while the thread has none of its own. */
  node: 4256,
  /** The value of `node` that means "under no root". */
  outside: 4260,
  /** The room for new nodes. */
  top: 4264,
  end: 4268,
  /** What the VM's ticks lack of the thread's own, bulk work included. */
  tickOffset: 4272,
  /** The thread's ticks from which on a probe reads the clock. */
  nextReading: 4280,
} as const;

export const NodeLayout = {
  /** The address of its `KeyLayout`, or 0 in a thread's node. */
  key: 0,
  parent: 4,
  /** The child that was entered last. Children form a ring, in which calls that repeat in order are found at once. */
  child: 8,
  sibling: 12,
  calls: 16,
  /** With its callees. While a call is under way, less the thread's ticks. */
  ticks: 24,
  selfMs: 32,
  size: 40,
} as const;

/** A probe's operand is the address of one of these. There is one for each method, label and point. */
export const KeyLayout = {
  id: 0,
  /** For a method, 1 where its next new node is to be reported. For a point, the thread that it ignores. */
  flag: 4,
  size: 8,
} as const;

/** A bulk copy or scan counts one tick for each 32 bytes. */
export const BULK_SHIFT = 5;
