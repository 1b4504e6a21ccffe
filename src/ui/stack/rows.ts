import type { Frame, ThreadId, ThreadInfo, Value } from "../../protocol/index.ts";
import type { Stack } from "../store/stack.ts";

export type StackRow = { key: string; level: number; expanded?: boolean; thread: ThreadId } & (
  | { kind: "thread"; info: ThreadInfo; running: boolean }
  | { kind: "monitor"; relation: "holds" | "waits for"; object: Value; owner?: ThreadInfo }
  | { kind: "frame"; frame: Frame }
  /** A run of the JDK's frames, in one row. */
  | { kind: "folded"; count: number }
  | { kind: "more"; remaining: number }
);

export const frameKey = (thread: ThreadId, depth: number): string => `${thread}/${depth}`;

interface StackView {
  threads: ThreadInfo[];
  stacks: ReadonlyMap<ThreadId, Stack>;
  /** The key of the selected frame, which is never folded away. */
  selected: string | undefined;
  showJdk: boolean;
  othersRun?: boolean | undefined;
}

/** The user's threads come first, and the JDK's own only when asked for or unfolded by a pause. */
export function stackRows({ threads, stacks, selected, showJdk, othersRun }: StackView): StackRow[] {
  const rows: StackRow[] = [];
  const listed = threads.filter(({ id, system }) => showJdk || !system || stacks.has(id));
  for (const info of listed.toSorted((a, b) => Number(a.system) - Number(b.system))) {
    const thread = info.id;
    const running = othersRun === true && !info.paused && !info.frozen;
    const stack = running ? undefined : stacks.get(thread);
    const expanded = running ? undefined : stack !== undefined;
    rows.push({ kind: "thread", key: `${thread}`, level: 1, expanded, thread, info, running });
    if (!stack) continue;

    const inside = { level: 2, thread };
    const awaited = info.awaitedMonitor ?? info.awaitedLock;
    if (awaited) {
      const { object, owner: ownerId } = awaited;
      const owner = threads.find(({ id }) => id === ownerId);
      rows.push({ ...inside, kind: "monitor", key: `${thread}/awaited`, relation: "waits for", object, owner });
    }
    for (const [i, object] of [...info.ownedMonitors, ...(info.ownedLocks ?? [])].entries()) {
      rows.push({ ...inside, kind: "monitor", key: `${thread}/held${i}`, relation: "holds", object });
    }
    for (const frame of stack.frames) {
      const key = frameKey(thread, frame.depth);
      const last = rows[rows.length - 1];
      if (showJdk || !frame.library || key === selected) rows.push({ ...inside, kind: "frame", key, frame });
      else if (last.kind === "folded") last.count++;
      else rows.push({ ...inside, kind: "folded", key, count: 1 });
    }
    const remaining = stack.total - stack.frames.length;
    if (remaining > 0) rows.push({ ...inside, kind: "more", key: `${thread}/more`, remaining });
  }
  return rows;
}

/** `Cart.java:13`, as far as the class file tells. */
export function placeOfFrame({ sourceFile, className, line, native }: Frame): string {
  if (native) return "native method";
  return `${sourceFile ?? className}${line === undefined ? "" : `:${line}`}`;
}
