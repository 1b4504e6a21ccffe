export interface TraceLink {
  /** The place of `Cart.java:13` in the line. */
  from: number;
  to: number;
  path: string;
  line: number;
}

const FRAME = /^\s*at (?:\S*\/)?([^\s(/]+)\.[^\s.(]+\(([^()]+):(\d+)\)/d;

/** Where a line of a stack trace points, if its class came from the workspace. `sources` maps classes to paths. */
export function traceLink(text: string, sources: ReadonlyMap<string, string>): TraceLink | undefined {
  const match = FRAME.exec(text);
  const path = match && sources.get(match[1]);
  const from = match?.indices?.[2]?.[0];
  return path && from ? { from, to: match[0].length - 1, path, line: Number(match[3]) } : undefined;
}
