/** A turn that goes to another thread than it usually would. Threads are numbered as they start, and `main` is 0. */
export interface Switch {
  readonly thread: number;
  /** How many switch points that thread has reached. */
  readonly step: number;
  /** 0 preempts it before that step. Otherwise it has given way by itself, for this time since the step. */
  readonly stop: number;
  readonly next: number;
}

export type Schedule = readonly Switch[];

const VERSION = "v1";
const SWITCH = /^(\d{1,9})\.(\d{1,15})(?:\.(\d{1,9}))?:(\d{1,9})$/;

/** As in `v1,1.5:2,0.3.1:2`. */
export function formatSchedule(schedule: Schedule): string {
  const switches = schedule.map(({ thread, step, stop, next }) => `${thread}.${step}${stop ? `.${stop}` : ""}:${next}`);
  return [VERSION, ...switches].join();
}

/** Gives the fault of a text that is no schedule. */
export function parseSchedule(text: string): Schedule | string {
  const [version, ...items] = text.split(",");
  if (version !== VERSION) {
    return /^v\d+$/.test(version)
      ? "this schedule comes from a later version of Vitrine"
      : `a schedule starts with ${VERSION}, as "vitrine explore" prints it`;
  }
  const switches: Switch[] = [];
  for (const item of items) {
    const match = SWITCH.exec(item);
    if (!match) return `"${item}" is no switch, which is written THREAD.STEP:NEXT`;
    const [thread, step, stop, next] = match.slice(1).map((digits) => Number(digits ?? 0));
    switches.push({ thread, step, stop, next });
  }
  return switches;
}
