import { FIXED_END, PairTable } from "./layout.ts";
import type { Memory } from "./memory.ts";

export const PAIR_HASH_FACTOR = 0x9e3779b1 | 0;
export const PAIR_HASH_SHIFT = 32 - Math.log2(PairTable.buckets);

/** What the table holds for a class and a type that it is tested against. A miss is 0. */
export const Subtype = { yes: 1, no: 2 } as const;

/** Teaches the engine the answer for a class and a second class or an interface method. It evicts the older entry. */
export function rememberPair(memory: Memory, first: number, second: number, value: number): void {
  const hash = Math.imul(first + (second << 7), PAIR_HASH_FACTOR) >>> PAIR_HASH_SHIFT;
  const bucket = PairTable.start + hash * PairTable.bucketBytes;
  memory.u8.copyWithin(bucket + PairTable.entryBytes, bucket, bucket + PairTable.entryBytes);
  memory.setWord(bucket, first);
  memory.setWord(bucket + 4, second);
  memory.setWord(bucket + 8, value);
}

export function forgetPairs(memory: Memory): void {
  memory.u8.fill(0, PairTable.start, FIXED_END);
}
