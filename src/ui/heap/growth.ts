import type { ClassCount, Histogram } from "../../protocol/index.ts";

const LIBRARY_CLASSES_SHOWN = 5;

export interface ClassRow extends ClassCount {
  /** Since the histogram before. Missing in the first. */
  growth?: { count: number; bytes: number };
}

/** The user's classes first, and in each part those that have grown most, and then the largest. */
export function classRows(now: Histogram, before: Histogram | undefined): ClassRow[] {
  const earlier = new Map(before?.classes.map((row) => [row.id, row]));
  const present = new Set(now.classes.map(({ id }) => id));
  const gone = [...earlier.values()]
    .filter(({ id, count }) => !present.has(id) && count > 0)
    .map((row) => ({ ...row, count: 0, bytes: 0, garbage: 0 }));
  const rows = [...now.classes, ...gone].map((row): ClassRow => {
    const { count = 0, bytes = 0 } = earlier.get(row.id) ?? {};
    return before ? { ...row, growth: { count: row.count - count, bytes: row.bytes - bytes } } : row;
  });
  const grown = ({ growth }: ClassRow): number => Math.max(growth?.bytes ?? 0, 0);
  return rows.sort((a, b) => Number(a.library) - Number(b.library) || grown(b) - grown(a) || b.bytes - a.bytes);
}

/** The JDK's largest few stay, since a leak is often one of strings or arrays. */
export function withoutLibrary(rows: ClassRow[]): ClassRow[] {
  const largest = rows
    .filter(({ library }) => library)
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, LIBRARY_CLASSES_SHOWN);
  return rows.filter((row) => !row.library || largest.includes(row));
}
