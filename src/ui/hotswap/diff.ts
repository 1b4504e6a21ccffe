import { structuredPatch } from "diff";
import type { FileContent, Files } from "../workspace/format.ts";
import { sameContent } from "../workspace/text.ts";

const CONTEXT_LINES = 2;
const MOST_LINES = 2000;

export interface DiffLine {
  kind: "same" | "added" | "removed" | "gap";
  /** In the newer text or, for a removed line, in the older. */
  number?: number;
  text: string;
}

export interface FileDiff {
  path: string;
  state: "changed" | "added" | "removed";
  /** Empty for a file that is not text. */
  lines: DiffLine[];
}

/** The paths whose content differs, or that only one of the two has. */
export function differingPaths(one: Files, other: Files): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) => {
    const [left, right] = [one.get(path), other.get(path)];
    return left !== right && (left === undefined || right === undefined || !sameContent(left, right));
  });
}

function diffLines(before: FileContent, after: FileContent): DiffLine[] {
  if (typeof before !== "string" || typeof after !== "string") return [];
  const [old, next] = [before, after].map((text) => text.replace(/\r\n?/g, "\n").replace(/[^\n]$/, "$&\n"));
  const patch = structuredPatch("", "", old, next, "", "", { context: CONTEXT_LINES, maxEditLength: MOST_LINES });
  if (!patch) return [{ kind: "gap", text: `More than ${MOST_LINES} lines differ.` }];
  return patch.hunks.flatMap(({ oldStart, newStart, lines }, index) => {
    let [oldNumber, number] = [oldStart, newStart];
    const rows = lines.map((line): DiffLine => {
      const text = line.slice(1);
      if (line.startsWith("-")) return { kind: "removed", number: oldNumber++, text };
      if (line.startsWith(" ")) oldNumber++;
      return { kind: line.startsWith("+") ? "added" : "same", number: number++, text };
    });
    return index === 0 ? rows : [{ kind: "gap", text: "⋯" }, ...rows];
  });
}

export function diffFiles(before: Files, after: Files): FileDiff[] {
  return differingPaths(before, after).map((path) => ({
    path,
    state: !before.has(path) ? "added" : after.has(path) ? "changed" : "removed",
    lines: diffLines(before.get(path) ?? "", after.get(path) ?? ""),
  }));
}
