import { type ChangeDesc, ChangeSet, type ChangeSpec, type Line, Text } from "@codemirror/state";
import { diffArrays } from "diff";

/** How one version of a file became another. */
export interface Edit {
  before: Text;
  after: Text;
  changes: ChangeDesc;
}

/** A line of the old version and the line that it became, both counted from 0. */
type Pair = [old: number, next: number];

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

/** The lines that stayed and, between those, the lines that were only retouched. */
function pairLines(old: string[], next: string[]): Pair[] {
  const pairs: Pair[] = [];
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
        pairs.push([line, best]);
        free = free.filter((other) => other > best);
      }
    } else if (!part.removed) {
      for (let index = 0; index < part.count; index++) pairs.push([from + index, to + index]);
    }
    removed = part.removed ? indices(from) : [];
    if (!part.added) from += part.count;
    if (!part.removed) to += part.count;
  }
  return pairs;
}

/** For a file that was written anew, and not typed in. */
export function replacement(before: string, after: string): Edit {
  const lines = [before, after].map((text) => text.split(/\r\n?|\n/));
  const [old, next] = lines.map((each) => Text.of(each));
  const [oldCode, nextCode] = lines.map((each) => each.map((line) => line.trim()));
  const changes: ChangeSpec[] = [];
  let [from, nextFrom] = [0, 0];
  const changeUpTo = (to: number, nextTo: number): void => {
    const insert = next.slice(nextFrom, nextTo);
    if (!insert.eq(old.slice(from, to))) changes.push({ from, to, insert });
    [from, nextFrom] = [to, nextTo];
  };
  for (const [index, nextIndex] of pairLines(oldCode, nextCode)) {
    const [line, nextLine] = [old.line(index + 1), next.line(nextIndex + 1)];
    // The first character of its code is what `followLine` follows, so that is kept.
    changeUpTo(codeStart(line), codeStart(nextLine));
    if (line.text.trim() !== "" && nextLine.text.trim() !== "") [from, nextFrom] = [from + 1, nextFrom + 1];
    changeUpTo(line.to, nextLine.to);
  }
  changeUpTo(old.length, next.length);
  return { before: old, after: next, changes: ChangeSet.of(changes, old.length).desc };
}

function codeStart({ from, text }: Line): number {
  return from + text.length - text.trimStart().length;
}

export function composeEdits(first: Edit | undefined, second: Edit): Edit {
  if (!first) return second;
  const changes = first.after.eq(second.before)
    ? first.changes.composeDesc(second.changes)
    : replacement(first.before.toString(), second.after.toString()).changes;
  return { before: first.before, after: second.after, changes };
}

export function invertEdit({ before, after, changes }: Edit): Edit {
  return { before: after, after: before, changes: changes.invertedDesc };
}

/** Where a line's code went, or undefined where it is gone. */
export function followLine(number: number, { before, after, changes }: Edit): number | undefined {
  if (number > before.lines) return undefined;
  const line = before.line(number);
  const code = line.text.trim();
  const start = codeStart(line);

  let removed = false;
  const written: [first: number, last: number][] = [];
  changes.iterChangedRanges((from, to, newFrom, newTo) => {
    if (from <= start && to >= line.to && (from < line.from || to > line.to)) removed = true;
    if (newTo > newFrom) written.push([after.lineAt(newFrom).number, after.lineAt(newTo).number]);
  });
  if (!removed) return after.lineAt(changes.mapPos(start, 1)).number;

  // Moving a line, or pasting a new version over the file, removes the line and writes it again.
  let nearest: number | undefined;
  for (const [first, last] of code === "" ? [] : written) {
    for (let n = first; n <= last; n++) {
      const nearer = nearest === undefined || Math.abs(n - number) < Math.abs(nearest - number);
      if (nearer && after.line(n).text.trim() === code) nearest = n;
    }
  }
  return nearest;
}

/** At each old line's number, the line where it is now. A line that is gone gets the line of what took its place. */
export function movedLines(edit: Edit): number[] {
  const { before, after, changes } = edit;
  return Array.from({ length: before.lines + 1 }, (_, line) =>
    line === 0 ? 0 : (followLine(line, edit) ?? after.lineAt(changes.mapPos(before.line(line).from, 1)).number),
  );
}
