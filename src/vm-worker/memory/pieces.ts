/**
 * The parts of the memory that a checkpoint holds. A patch has a byte for every four words, with a `Word` for each, and
 * after it what those need. Where all four are the same, the next byte counts the further groups that are too.
 */
import { HEAP_START } from "./layout.ts";
import type { Memory } from "./memory.ts";

/** What the memory held: `base`, or else zeros, with the patch applied. Checkpoints share both. */
export interface Piece {
  readonly address: number;
  readonly length: number;
  readonly base?: Uint8Array | undefined;
  readonly patch?: Uint8Array | undefined;
}

const Word = {
  /** As in the base. */
  same: 0,
  /** One byte: its place among the recent words. */
  recent: 1,
  /** Two bytes: how many objects' alignments it lies from the last reference. */
  near: 2,
  literal: 3,
} as const;

export const PAGE_BYTES = 16 * 1024;
/** A patch covers whole groups. */
export const GROUP_BYTES = 16;

const ZEROS = new Int32Array(PAGE_BYTES / 4);
const recent = new Int32Array(256);
const scratch = new Uint8Array(PAGE_BYTES + PAGE_BYTES / GROUP_BYTES);

const placeOf = (word: number): number => Math.imul(word, 0x9e3779b1) >>> 24;

/** For a page at most. It is good until the next call, and missing where it would take more than `mostBytes`. */
export function makePatch(
  { i32 }: Memory,
  { address, length, base }: Piece,
  mostBytes: number,
): Uint8Array | undefined {
  const old = base ? new Int32Array(base.buffer) : ZEROS;
  const first = address >> 2;
  let reference = address;
  let size = 0;
  /** Where the count of a run of same groups lies, while it can grow. */
  let runAt = -1;
  recent.fill(0);
  for (let group = 0; group < length >> 2; group += 4) {
    const at = first + group;
    const low = (i32[at] ^ old[group]) | (i32[at + 1] ^ old[group + 1]);
    if ((low | (i32[at + 2] ^ old[group + 2]) | (i32[at + 3] ^ old[group + 3])) === 0) {
      if (runAt >= 0 && scratch[runAt] < 255) scratch[runAt]++;
      else {
        scratch[size++] = 0;
        runAt = size;
        scratch[size++] = 0;
      }
      continue;
    }
    runAt = -1;
    const tagsAt = size++;
    let tags = 0;
    for (let index = 0; index < 4; index++) {
      const word = i32[at + index];
      if (word === old[group + index]) continue;
      const place = placeOf(word);
      if (recent[place] === word) {
        tags |= Word.recent << (2 * index);
        scratch[size++] = place;
        continue;
      }
      const distance = (word - reference) | 0;
      const isNear = (distance << 13) >> 13 === distance && (distance & 7) === 0;
      const stored = isNear ? distance >> 3 : word;
      tags |= (isNear ? Word.near : Word.literal) << (2 * index);
      scratch[size++] = stored;
      scratch[size++] = stored >> 8;
      if (!isNear) {
        scratch[size++] = stored >> 16;
        scratch[size++] = stored >> 24;
      }
      recent[place] = word;
      if (word >= HEAP_START) reference = word;
    }
    if (size > mostBytes) return undefined;
    scratch[tagsAt] = tags;
  }
  return scratch.subarray(0, size);
}

export function writePiece({ i32, u8 }: Memory, { address, length, base, patch }: Piece): void {
  if (base) u8.set(base, address);
  else u8.fill(0, address, address + length);
  if (!patch) return;
  let reference = address;
  recent.fill(0);
  for (let group = address >> 2, from = 0; from < patch.length; group += 4) {
    let tags = patch[from++];
    if (tags === 0) group += 4 * patch[from++];
    for (let at = group; tags !== 0; tags >>= 2, at++) {
      const kind = tags & 3;
      if (kind === Word.same) continue;
      if (kind === Word.recent) {
        i32[at] = recent[patch[from++]];
        continue;
      }
      let word = patch[from++] | (patch[from++] << 8);
      if (kind === Word.near) word = (reference + ((word << 16) >> 13)) | 0;
      else word |= (patch[from++] << 16) | (patch[from++] << 24);
      i32[at] = recent[placeOf(word)] = word;
      if (word >= HEAP_START) reference = word;
    }
  }
}
