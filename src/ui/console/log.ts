export type Stream = "debugger" | "stdout" | "stderr" | "stdin";

export interface Chunk {
  stream: Stream;
  text: string;
  stamps?: Stamp[];
}

/** When the text from an offset of the log on was written. */
export interface Stamp {
  offset: number;
  ticks: number;
  startsLine: boolean;
}

/** In a recorded run, `ticks` has an entry for each line of the text, or part of one. */
type Written = Omit<Chunk, "stamps"> & { ticks?: number[] };

/** The tail of a run's output. Offsets count from the run's first character, so a view can catch up by the difference. */
export interface Log {
  chunks: Chunk[];
  start: number;
  end: number;
  droppedLines: number;
}

export const EMPTY_LOG: Log = { chunks: [], start: 0, end: 0, droppedLines: 0 };

const MAX_CHARACTERS = 1_000_000;
const MAX_CHUNKS = 20_000;
/** Neighbours of one stream are joined up to this size, which keeps both the list and each copy small. */
const JOIN_BELOW = 4096;

export function appendToLog(log: Log, added: Written[], limit = MAX_CHARACTERS): Log {
  if (added.length === 0) return log;
  const chunks = [...log.chunks];
  let { start, end, droppedLines } = log;
  for (const { stream, text, ticks } of added) {
    const last = chunks.at(-1);
    const stamps = ticks && stampsOf(text, ticks, end, last?.text.endsWith("\n") ?? true);
    if (last?.stream === stream && last.text.length < JOIN_BELOW) {
      chunks[chunks.length - 1] = {
        stream,
        text: last.text + text,
        stamps: stamps ? (last.stamps?.concat(stamps) ?? stamps) : last.stamps,
      };
    } else chunks.push({ stream, text, stamps });
    end += text.length;
  }

  let first = 0;
  while (end - start > limit || chunks.length - first > MAX_CHUNKS) {
    const { text } = chunks[first];
    const excess = end - start - limit;
    // Cut at the end of a line where one is near. A line without end is cut anywhere.
    const lineEnd = text.indexOf("\n", excess - 1) + 1;
    const cut = excess <= 0 ? text.length : Math.min(lineEnd || excess, text.length);
    droppedLines += countLines(text.slice(0, cut));
    start += cut;
    if (cut === text.length) first++;
    else chunks[first] = { ...chunks[first], text: text.slice(cut) };
  }
  return { chunks: chunks.slice(first), start, end, droppedLines };
}

function stampsOf(text: string, ticks: number[], offset: number, startsLine: boolean): Stamp[] {
  let at = 0;
  return ticks.map((each, line) => {
    if (line > 0) at = text.indexOf("\n", at) + 1;
    return { offset: offset + at, ticks: each, startsLine: startsLine || line > 0 };
  });
}

/** Where the text begins that was written at these ticks or later. */
export function offsetAt({ chunks, start, end }: Log, ticks: number): number {
  if (ticks === Infinity) return end;
  const chunk = chunks.find(({ stamps }) => (stamps?.at(-1)?.ticks ?? -1) >= ticks);
  return Math.max(chunk?.stamps?.find((stamp) => stamp.ticks >= ticks)?.offset ?? end, start);
}

export function ticksAt({ chunks }: Log, offset: number): number | undefined {
  const chunk = chunks.findLast(({ stamps }) => (stamps?.at(0)?.offset ?? Infinity) <= offset);
  return chunk?.stamps?.findLast((stamp) => stamp.offset <= offset)?.ticks;
}

/** The log as it was before these ticks. */
export function logBefore(log: Log, ticks: number): Log {
  const end = offsetAt(log, ticks);
  if (end === log.end) return log;
  let offset = log.start;
  const chunks = log.chunks.flatMap(({ stream, text, stamps }): Chunk[] => {
    const kept = text.slice(0, Math.max(end - offset, 0));
    offset += text.length;
    return kept ? [{ stream, text: kept, stamps: stamps?.filter((stamp) => stamp.offset < end) }] : [];
  });
  return { ...log, chunks, end };
}

/** The start of the line that begins at an offset. */
export function lineAt(log: Log, offset: number): string {
  const text = logSince(log, offset)
    .slice(0, 8)
    .map(({ text }) => text.slice(0, 120))
    .join("");
  return text.slice(0, 120).split("\n")[0];
}

/** Accounts for output that never reached the page. What came before it goes too, so that the log has no hole. */
export function skipInLog(log: Log, skipped: { lines: number; characters: number }): Log {
  if (skipped.characters === 0) return log;
  const kept = log.chunks.reduce((lines, { text }) => lines + countLines(text), 0);
  const end = log.end + skipped.characters;
  return { chunks: [], start: end, end, droppedLines: log.droppedLines + kept + skipped.lines };
}

export function clearLog({ end }: Log): Log {
  return { ...EMPTY_LOG, start: end, end };
}

/** What the log holds from an offset on. */
export function logSince(log: Log, offset: number): Chunk[] {
  const tail: Chunk[] = [];
  for (let i = log.chunks.length - 1, end = log.end; i >= 0 && end > offset; i--) {
    const { stream, text } = log.chunks[i];
    end -= text.length;
    tail.push({ stream, text: text.slice(Math.max(0, offset - end)) });
  }
  return tail.reverse();
}

function countLines(text: string): number {
  let lines = 0;
  for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) lines++;
  return lines;
}

export function streamText({ chunks }: Log, wanted: Stream): string {
  return chunks.map(({ stream, text }) => (stream === wanted ? text : "")).join("");
}
