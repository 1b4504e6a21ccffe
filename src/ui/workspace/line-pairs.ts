import { diffArrays } from "diff";

/** Beyond this many changed lines, the two are taken for different files. */
const MOST_DIFFERENCES = 1000;

/** The share of the longer line that the two have in common at their starts and ends. */
function likeness(one: string, other: string): number {
  const shorter = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < shorter && one[start] === other[start]) start++;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return (start + end) / Math.max(one.length, other.length, 1);
}

/** The new index of each line that stayed or, between those, was only retouched. */
export function pairLines(old: string[], next: string[]): Map<number, number> {
  const pairs = new Map<number, number>();
  let [from, to] = [0, 0];
  let removed: number[] = [];
  for (const part of diffArrays(old, next, { maxEditLength: MOST_DIFFERENCES }) ?? []) {
    const indices = (first: number): number[] => part.value.map((_, index) => first + index);
    if (part.added) {
      let free = indices(to);
      for (const line of removed.filter((each) => !next.includes(old[each]))) {
        const score = (other: number): number => likeness(old[line], next[other]);
        const [best] = free.filter((other) => score(other) >= 0.3).sort((a, b) => score(b) - score(a));
        if (best === undefined) continue;
        pairs.set(line, best);
        free = free.filter((other) => other > best);
      }
    } else if (!part.removed) {
      for (let index = 0; index < part.count; index++) pairs.set(from + index, to + index);
    }
    removed = part.removed ? indices(from) : [];
    if (!part.added) from += part.count;
    if (!part.removed) to += part.count;
  }
  return pairs;
}
