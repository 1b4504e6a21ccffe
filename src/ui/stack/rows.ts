import type { Frame, ThreadId, ThreadInfo, Value } from "../../protocol/index.ts";
import type { Stack } from "../store/stack.ts";

type ThreadRow = { thread: ThreadId } & (
  | { kind: "thread"; info: ThreadInfo; running: boolean }
  | { kind: "monitor"; relation: "holds" | "waits for"; object: Value; owner?: ThreadInfo }
  | { kind: "frame"; frame: Frame }
  /** A run of the JDK's frames, in one row. */
  | { kind: "folded"; count: number }
  | { kind: "more"; remaining: number }
);

export type StackRow = { key: string; level: number; expanded?: boolean } & (
  | ThreadRow
  | { kind: "virtualThreads"; count: number }
  | { kind: "moreThreads"; remaining: number }
);

export const frameKey = (thread: ThreadId, depth: number): string => `${thread}/${depth}`;

interface StackView {
  threads: ThreadInfo[];
  stacks: ReadonlyMap<ThreadId, Stack>;
  /** The key of the selected frame, which is never folded away. */
  selected: string | undefined;
  showJdk: boolean;
  othersRun?: boolean | undefined;
  /** How many there are, listed or not. */
  virtualThreads?: number | undefined;
  foldsVirtual?: boolean;
}

/** The user's threads come first, then the virtual ones. The JDK's own show only when asked for or unfolded by a pause. */
export function stackRows(view: StackView): StackRow[] {
  const { threads, stacks, showJdk } = view;
  const own = threads.filter(({ system, virtual }) => !system && !virtual);
  const ofJdk = threads.filter(({ id, system }) => system && (showJdk || stacks.has(id)));
  const rowsOf = (some: ThreadInfo[]): StackRow[] => some.flatMap((info) => threadRows(view, info, 1));
  return [...rowsOf(own), ...virtualRows(view), ...rowsOf(ofJdk)];
}

/** A folded group still shows the threads whose stacks are open. */
function virtualRows(view: StackView): StackRow[] {
  const { threads, stacks, virtualThreads = 0, foldsVirtual } = view;
  const listed = threads.filter(({ virtual }) => virtual);
  if (listed.length === 0) return [];
  const count = Math.max(virtualThreads, listed.length);
  const shown = listed.filter(({ id }) => !foldsVirtual || stacks.has(id));
  const rows: StackRow[] = [
    { kind: "virtualThreads", key: "virtual", level: 1, expanded: !foldsVirtual, count },
    ...shown.flatMap((info) => threadRows(view, info, 2)),
  ];
  const remaining = count - listed.length;
  if (remaining > 0 && !foldsVirtual) rows.push({ kind: "moreThreads", key: "virtual/more", level: 2, remaining });
  return rows;
}

function threadRows(view: StackView, info: ThreadInfo, level: number): StackRow[] {
  const { threads, stacks, selected, showJdk, othersRun } = view;
  const thread = info.id;
  const running = othersRun === true && !info.paused && !info.frozen;
  const stack = running ? undefined : stacks.get(thread);
  const expanded = running ? undefined : stack !== undefined;
  const rows: StackRow[] = [{ kind: "thread", key: `${thread}`, level, expanded, thread, info, running }];
  if (!stack) return rows;

  const inside = { level: level + 1, thread };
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
  return rows;
}

/** `Cart.java:13`, as far as the class file tells. */
export function placeOfFrame({ sourceFile, className, line, native }: Frame): string {
  if (native) return "native method";
  return `${sourceFile ?? className}${line === undefined ? "" : `:${line}`}`;
}
