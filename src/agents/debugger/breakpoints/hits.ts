import type { BreakpointOptions } from "../../../protocol/index.ts";
import type { JavaMethod, JavaObject, JavaThread } from "../../api/index.ts";
import { simpleName } from "../../support/value-text.ts";
import { globTest } from "../class-patterns.ts";
import type { Evaluator } from "../evaluation/evaluator.ts";
import { EvaluationError, plainText } from "../evaluation/results.ts";
import { Kept, type Task } from "../jobs.ts";
import type { Parts } from "../parts.ts";
import type { Activation } from "../stacks.ts";
import type { Returned } from "../step.ts";
import { splitTemplate } from "./log-template.ts";

/** The id of the place that `runTo` aims at. */
export const RUN_TO = Number.NEGATIVE_INFINITY;

export interface Details {
  readonly description?: string;
  /** The breakpoint names no place: the thread is wherever it happened to throw, or to load a class. */
  readonly isPassing?: boolean;
  readonly exception?: JavaObject;
  readonly returned?: Returned;
}

/** Hits that ask for a pause. */
export interface Verdict extends Details {
  readonly thread: JavaThread;
  readonly ids: readonly number[];
  readonly alone: boolean;
  readonly problem?: string;
}

type QuickTest = (frame: Activation) => boolean | undefined;

/** A breakpoint's options, ready to apply, and its count. */
export class Trigger {
  readonly options: BreakpointOptions;
  readonly condition: string;
  readonly isThread: ((name: string) => boolean) | undefined;
  /** By method and bci. */
  readonly quickTests = new Map<JavaMethod, QuickTest[]>();
  hits: number;

  constructor(options: BreakpointOptions, hits: number) {
    this.options = options;
    this.condition = options.condition?.trim() ?? "";
    this.isThread = options.thread?.trim() ? globTest(options.thread) : undefined;
    this.hits = hits;
  }

  /** Counts a hit, and tells whether it is one of those that were asked for. */
  count(): boolean {
    const hits = ++this.hits;
    const { when, count } = this.options.hitCount ?? { when: "atLeast", count: 1 };
    return when === "equal" ? hits === count : when === "multiple" ? hits % count === 0 : hits >= count;
  }
}

interface Hit {
  readonly trigger: Trigger;
  readonly frame: Activation;
  readonly details: Details;
  /** Its condition is known to hold. */
  readonly isMet: boolean;
}

/** Decides what follows when a thread reaches a breakpoint: nothing, a line in the log, or a pause. */
export class Hits {
  /** The library uses its own classes before the program's first is there. */
  hasProgram = false;
  mayRunJava = true;
  private readonly parts: Parts;
  private readonly evaluator: Evaluator;
  private readonly onVerdict: (verdict: Verdict) => void;
  private gathered: Hit[] = [];
  private isGathering = false;

  constructor(parts: Parts, evaluator: Evaluator, onVerdict: (verdict: Verdict) => void) {
    this.parts = parts;
    this.evaluator = evaluator;
    this.onVerdict = onVerdict;
  }

  /** Until `judge`, hits are of one place, and make one pause. */
  gather(): void {
    this.isGathering = true;
  }

  /** A hot loop spends its time here, so a condition that is plainly false costs as little as can be. */
  note(trigger: Trigger, frame: Activation, details?: () => Details): void {
    if (this.parts.holds.ignores(frame.thread) || !this.hasProgram || trigger.isThread?.(frame.thread.name) === false)
      return;
    const isMet = trigger.condition === "" || this.quickTest(trigger, frame)(frame);
    if (isMet === false) return;
    this.gathered.push({ trigger, frame, details: details?.() ?? {}, isMet: isMet ?? false });
    if (!this.isGathering) this.judge();
  }

  judge(): void {
    this.isGathering = false;
    if (this.gathered.length === 0) return;
    const kept = new Kept(this.parts.env);
    const hits = this.gathered.splice(0).map((hit) => {
      const { exception, returned } = hit.details;
      const keptReturn = returned && { ...returned, value: kept.add(returned.value) };
      return { ...hit, details: { ...hit.details, exception: kept.add(exception), returned: keptReturn } };
    });
    const unclaim = this.parts.holds.claim(hits[0].frame.thread);
    this.parts.jobs.add(this.weigh(hits));
    this.parts.jobs.run(() => {
      unclaim();
      kept.clear();
    });
  }

  private quickTest({ quickTests, condition }: Trigger, frame: Activation): QuickTest {
    let byBci = quickTests.get(frame.method);
    if (!byBci) {
      byBci = [];
      quickTests.set(frame.method, byBci);
    }
    byBci[frame.bci] ??= this.evaluator.quickTest(frame, condition);
    return byBci[frame.bci];
  }

  private *weigh(hits: readonly Hit[]): Task<void> {
    const pausing: Hit[] = [];
    let problem: string | undefined;
    for (const hit of hits) {
      const { trigger, frame } = hit;
      try {
        if (!hit.isMet && !(yield* this.test(frame, trigger.condition))) continue;
        if (!trigger.count()) continue;
        if (trigger.options.log === undefined) pausing.push(hit);
        else this.parts.post({ type: "log", line: yield* this.lineOf(hit, trigger.options.log) });
      } catch (error) {
        if (!(error instanceof EvaluationError)) throw error;
        problem = `The condition ${trigger.condition} failed: ${error.message}`;
        pausing.push(hit);
      }
    }
    if (pausing.length > 0) {
      this.onVerdict({
        ...pausing.find(({ details }) => details.description)?.details,
        thread: pausing[0].frame.thread,
        ids: pausing.map(({ trigger }) => trigger.options.id),
        alone: pausing.every(({ trigger }) => trigger.options.suspend === "thread"),
        problem,
      });
    }
  }

  private *test(frame: Activation, condition: string): Task<boolean> {
    const { evaluator } = this;
    const target = { descriptor: "Z" };
    const result = this.mayRunJava
      ? yield* evaluator.evaluate(frame, condition, target)
      : evaluator.look(frame, condition, target);
    if (!result) throw new EvaluationError("It has to run Java or to assign, which would change the past.");
    return Boolean(result.value);
  }

  private *lineOf({ frame, details }: Hit, template: string): Task<string> {
    if (template.trim() === "") {
      const { method, bci } = frame;
      const place = `${simpleName(method.declaringClass)}.${method.name}:${this.parts.classes.lineOf(frame) ?? `@${bci}`}`;
      return `${details.description ?? "Breakpoint"} at ${place}`;
    }
    let line = "";
    for (const [index, part] of splitTemplate(template).entries()) {
      try {
        line += index % 2 === 0 ? part : plainText(yield* this.evaluator.evaluate(frame, part));
      } catch (error) {
        if (!(error instanceof EvaluationError)) throw error;
        line += `<${part}: ${error.message.split("\n")[0]}>`;
      }
    }
    return line;
  }
}
