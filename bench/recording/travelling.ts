// Prints the milliseconds of jumps into a minute of javac, and of steps back from there. Arguments: the folder of
// classes, the file for javac.

import type { PausedEvent, TravelCommand } from "../../src/protocol/index.ts";
import { Session } from "./session.ts";

const MILLIS = 60_000;
const JUMPS = 16;
const STEPS = ["over", "over", "into", "into", "over", "out"] as const;
/** Its multiples fall evenly over the run, and each far from the one before. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

const [folder, source] = process.argv.slice(2);
const session = new Session();
await session.measure("debug", folder, source, "WarmJavac", MILLIS);
if (!session.recording) throw new Error(`Nothing was recorded: ${session.output}`);
const { startTicks, end } = session.recording;
const figures = { jumps: [] as number[], steps: [] as number[], megabytes: [] as number[] };

async function timed(times: number[], command: TravelCommand): Promise<PausedEvent> {
  const startMs = performance.now();
  const pause = await session.go(command);
  times.push(performance.now() - startMs);
  if (!pause || pause.problem) throw new Error(`${JSON.stringify(command)} led nowhere: ${pause?.problem}`);
  figures.megabytes.push((session.recording?.checkpoints.bytes ?? Number.NaN) / 2 ** 20);
  return pause;
}

for (let jump = 1; jump <= JUMPS; jump++) {
  const ticks = Math.round(startTicks + ((jump * GOLDEN_RATIO) % 1) * (end.ticks - startTicks));
  const { thread } = await timed(figures.jumps, { type: "travel", to: { ticks } });
  for (const kind of STEPS) await timed(figures.steps, { type: "stepBack", kind, thread, intoJdk: true });
}
console.log(JSON.stringify(figures));
