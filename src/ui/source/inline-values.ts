import type { Text } from "@codemirror/state";

const MAX_LENGTH = 24;
/** Names, and what must not be taken for one: a literal, a comment, or a member of something else. */
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*|\.\s*[\p{L}\p{N}_$]+|[\p{L}\p{N}_$]+/gu;

/** By line, the values to write after it: each variable beside its last mention from `first` to `current`. */
export function inlineValues(
  doc: Text,
  first: number,
  current: number,
  values: ReadonlyMap<string, string>,
): Map<number, string> {
  const left = new Map(values);
  const byLine = new Map<number, string>();
  for (let line = Math.min(current, doc.lines); line >= Math.max(first, 1) && left.size > 0; line--) {
    const parts: string[] = [];
    for (const name of doc.line(line).text.match(TOKEN) ?? []) {
      const text = left.get(name);
      if (text === undefined) continue;
      left.delete(name);
      parts.push(`${name} = ${text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH - 1)}…` : text}`);
    }
    if (parts.length > 0) byLine.set(line, parts.join(", "));
  }
  return byLine;
}
