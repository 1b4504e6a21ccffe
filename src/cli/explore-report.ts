import type { Finding, SearchResult, SourcePlace } from "../protocol/index.ts";

/** With more threads than this the columns would not fit, so each line names its thread. */
const MOST_COLUMNS = 4;
const COLUMN_INDENT = 24;

const count = (number: number, one: string, many = `${one}s`): string =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** What `vitrine explore` prints. */
export function formatResult({ tried, notes, finding }: SearchResult): string {
  const lines = finding
    ? formatFinding(finding, tried)
    : [`No failure in ${count(tried, "schedule")}.`, ...notes.map((note) => `note: ${note}`)];
  return `${lines.join("\n")}\n`;
}

function formatFinding(finding: Finding, tried: number): string[] {
  const { failure, switches, replay } = finding;
  const { lines, stackTrace } = failure;
  const listed = (title: string, texts: string[]): string[] => [
    title,
    ...(texts.length > 0 ? texts : ["(no such line)"]).map((text) => `    ${text}`),
  ];
  const origin =
    switches.kept === 0
      ? "It needs no forced switch."
      : `Found in schedule ${tried}, and cut from ${count(switches.found, "forced switch", "forced switches")} to ${switches.kept}.`;
  return [
    failure.summary,
    ...(stackTrace ? ["", stackTrace] : []),
    ...(lines
      ? ["", ...listed("Another schedule prints:", lines.usual), ...listed("This one prints:", lines.failing)]
      : []),
    "",
    origin,
    "",
    ...formatSchedule(finding),
    "",
    `replay: ${replay.join(" ")}`,
  ];
}

function formatSchedule({ turns, failure, threads }: Finding): string[] {
  const numbers = [...new Set([...turns, ...failure.threads].map(({ thread }) => thread))].sort((a, b) => a - b);
  const hasColumns = numbers.length <= MOST_COLUMNS;
  const widest = Math.max(...numbers.map((number) => threads[number].length));
  const rows: [string, string][] = [];
  const add = (thread: number, text: string, place?: SourcePlace): void => {
    const start = hasColumns
      ? " ".repeat(numbers.indexOf(thread) * COLUMN_INDENT)
      : `${threads[thread].padEnd(widest)}  `;
    const where = place && `${place.file ?? place.className}${place.line === undefined ? "" : `:${place.line}`}`;
    rows.push([where ?? "", start + text]);
  };
  if (hasColumns) rows.push(["", numbers.map((number) => `${threads[number]} `.padEnd(COLUMN_INDENT)).join("")]);
  for (const { thread, turnsOmitted, steps, end } of turns) {
    if (turnsOmitted > 0) rows.push(["", `... ${count(turnsOmitted, "more turn")}`]);
    for (const { stepsOmitted, text, place } of steps) {
      if (stepsOmitted > 0) add(thread, `... ${count(stepsOmitted, "more step")}`);
      add(thread, text, place);
    }
    if (end) add(thread, `${end.isForced ? ">>" : "--"} ${end.text}`, end.place);
  }
  for (const { thread, text, place } of failure.threads) add(thread, `!! ${text}`, place);
  const width = Math.max(...rows.map(([where]) => where.length));
  return rows.map(([where, text]) => `  ${where.padEnd(width)}  ${text}`.trimEnd());
}
