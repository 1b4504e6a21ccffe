/** What `NativeMemory` gives blocks out for. It keeps totals for each. */
export const NativeSite = {
  unsafe: 0,
  threadRecord: 1,
  threadStack: 2,
  lockStack: 3,
  monitor: 4,
  mappedFile: 5,
  perfCounter: 6,
  callTree: 7,
  testBlock: 8,
  testRange: 9,
} as const;
export type NativeSite = (typeof NativeSite)[keyof typeof NativeSite];
