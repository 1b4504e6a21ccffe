import { type ChangeDesc, ChangeSet, Text } from "@codemirror/state";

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
  const start = line.from + line.text.length - line.text.trimStart().length;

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
