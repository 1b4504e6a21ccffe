import { type ChangeDesc, ChangeSet, Text } from "@codemirror/state";
import { pairLines } from "./line-pairs.ts";

/** How one version of a file became another. */
export interface Edit {
  before: Text;
  after: Text;
  changes: ChangeDesc;
}

export function replacement(before: string, after: string): Edit {
  const [old, next] = [before, after].map((text) => Text.of(text.split(/\r\n?|\n/)));
  return { before: old, after: next, changes: ChangeSet.of({ from: 0, to: old.length, insert: next }, old.length) };
}

const comparisons = new WeakMap<Edit, Map<number, number>>();

/** Where a comparison of the two texts finds a line. */
function comparedLine(number: number, edit: Edit): number | undefined {
  const codeOf = (text: Text): string[] => text.toJSON().map((line) => line.trim());
  const pairs = comparisons.get(edit) ?? pairLines(codeOf(edit.before), codeOf(edit.after));
  comparisons.set(edit, pairs);
  const index = pairs.get(number - 1);
  return index === undefined ? undefined : index + 1;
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
export function followLine(number: number, edit: Edit): number | undefined {
  const { before, after, changes } = edit;
  if (number > before.lines) return undefined;
  const line = before.line(number);
  const code = line.text.trim();
  const start = line.from + line.text.length - line.text.trimStart().length;

  let removed = false;
  const written: [first: number, last: number][] = [];
  changes.iterChangedRanges((from, to, newFrom, newTo) => {
    if (from <= start && to >= line.to && (from < line.from || to > line.to)) removed = true;
    if (newTo > newFrom) written.push([after.lineAt(newFrom).number, after.lineAt(newTo).number]);
  });
  if (!removed) return after.lineAt(changes.mapPos(start, 1)).number;

  // Moving a line, or pasting a new version over the file, removes the line and writes it again.
  const compared = comparedLine(number, edit);
  if (compared && written.some(([first, last]) => compared >= first && compared <= last)) return compared;
  let nearest: number | undefined;
  for (const [first, last] of code === "" ? [] : written) {
    for (let n = first; n <= last; n++) {
      const nearer = nearest === undefined || Math.abs(n - number) < Math.abs(nearest - number);
      if (nearer && after.line(n).text.trim() === code) nearest = n;
    }
  }
  return nearest;
}

/** At each old line's number, the line where it is now. A line that is gone comes after the last one that is not. */
export function movedLines(edit: Edit): number[] {
  let last = 0;
  return Array.from({ length: edit.before.lines + 1 }, (_, line) => {
    const followed = line === 0 ? 0 : followLine(line, edit);
    last = followed ?? last;
    return followed ?? Math.min(last + 1, edit.after.lines);
  });
}
