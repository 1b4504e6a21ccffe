import { readClassFile } from "../../../classfile/reader.ts";
import type { Breakpoint, BreakpointStatus, CompiledClass, SourceLine } from "../../../protocol/index.ts";
import type { JavaClass } from "../../api/index.ts";
import type { Parts } from "../parts.ts";
import { type Binder, binderFor } from "./binders.ts";
import { type Hits, RUN_TO, Trigger } from "./hits.ts";
import { lineStarts } from "./line-locations.ts";

/** How far a breakpoint without code moves down: past a header and a comment, but not across the file. */
const MAX_MOVE_LINES = 5;

interface Armed {
  /** As it was asked for. */
  readonly breakpoint: Breakpoint;
  readonly line: number;
  readonly trigger: Trigger;
  readonly bind: Binder;
  readonly removers: (() => void)[];
  lacksCode: boolean;
}

/** The user's breakpoints. They bind as classes are prepared, in every loader. */
export class Breakpoints {
  private readonly parts: Parts;
  private readonly hits: Hits;
  private readonly linesOfClass = new WeakMap<CompiledClass, number[]>();
  private all: Armed[] = [];
  private target: Armed | undefined;
  private reported = "";

  constructor(parts: Parts, hits: Hits) {
    this.parts = parts;
    this.hits = hits;
  }

  get canHit(): boolean {
    return this.all.some(({ lacksCode, removers }) => !lacksCode || removers.length > 0);
  }

  replace(wanted: readonly Breakpoint[]): void {
    this.rearm(wanted);
    this.reported = "";
    this.report();
  }

  /** Finds the same places again, after a class was redefined. */
  rebind(): void {
    this.rearm(this.all.map(({ breakpoint }) => breakpoint));
    this.target &&= this.arm(disarm(this.target).breakpoint);
  }

  /** A breakpoint that the page does not list. */
  runTo(line: SourceLine | undefined): void {
    if (this.target) disarm(this.target);
    this.target = line && this.arm({ id: RUN_TO, path: line.path, attached: line.attached, line: line.line });
  }

  classPrepared(type: JavaClass): void {
    let hasNews = false;
    for (const armed of this.target ? [...this.all, this.target] : this.all) {
      const before = stateOf(armed);
      if (armed.bind(type)) armed.lacksCode = true;
      hasNews ||= stateOf(armed) !== before;
    }
    if (hasNews) this.report();
  }

  /** Tells the page, if a status has changed. */
  report(): void {
    const breakpoints = this.all.map((armed): BreakpointStatus => {
      const { hits } = armed.trigger;
      const { breakpoint, line } = armed;
      const move = "line" in breakpoint && breakpoint.line !== line && { movedFrom: breakpoint.line };
      return { id: breakpoint.id, line, state: stateOf(armed), ...move, ...(hits > 0 && { hits }) };
    });
    const text = JSON.stringify(breakpoints);
    if (text !== this.reported) this.parts.post({ type: "breakpoints", breakpoints });
    this.reported = text;
  }

  private rearm(wanted: readonly Breakpoint[]): void {
    const key = ({ id, hitCount }: Breakpoint): string => `${id} ${hitCount?.when} ${hitCount?.count}`;
    const hits = new Map(this.all.map(disarm).map(({ breakpoint, trigger }) => [key(breakpoint), trigger.hits]));
    this.all = wanted.map((breakpoint) => this.arm(breakpoint, hits.get(key(breakpoint))));
  }

  private arm(breakpoint: Breakpoint, hits = 0): Armed {
    const { parts } = this;
    const line = "line" in breakpoint ? this.lineWithCode(breakpoint) : 0;
    const trigger = new Trigger(breakpoint, hits);
    const removers: (() => void)[] = [];
    const bind = binderFor("line" in breakpoint ? { ...breakpoint, line: line ?? breakpoint.line } : breakpoint, {
      ...parts,
      own: (remove) => void removers.push(remove),
      hit: (frame, details) => this.hits.note(trigger, frame, details),
    });
    let lacksCode = line === undefined;
    for (const type of parts.env.getLoadedClasses()) if (type.isPrepared && bind(type)) lacksCode = true;
    return { breakpoint, line: line ?? (breakpoint as SourceLine).line, trigger, bind, removers, lacksCode };
  }

  /** The classes of an attached source are not known before they load, so its lines are taken as they are. */
  private lineWithCode({ path, attached, line }: SourceLine): number | undefined {
    if (attached) return line;
    const lines = this.parts.classes.compiled
      .filter(({ sourcePath }) => sourcePath === path)
      .flatMap((compiled) => {
        const own = this.linesOfClass.get(compiled) ?? lineStarts(readClassFile(compiled.bytes)).map((at) => at.line);
        this.linesOfClass.set(compiled, own);
        return own.filter((each) => each >= line && each <= line + MAX_MOVE_LINES);
      });
    return lines.length > 0 ? Math.min(...lines) : undefined;
  }
}

function stateOf({ removers, lacksCode }: Armed): BreakpointStatus["state"] {
  return removers.length > 0 ? "bound" : lacksCode ? "noCode" : "pending";
}

function disarm(armed: Armed): Armed {
  for (const remove of armed.removers.splice(0)) remove();
  return armed;
}
