import type { DebuggerQueries, Evaluation, Queries, Request } from "../../protocol/index.ts";
import type { JavaObject, JavaThread } from "../api/index.ts";
import { replyTo } from "../support/requests.ts";
import { Edits, type Tools } from "./edits.ts";
import { CANCELLED, EvaluationError, type Result } from "./evaluation/results.ts";
import type { Task } from "./jobs.ts";
import type { Parts } from "./parts.ts";
import { listThreads } from "./views/threads.ts";

type FrameChange = "dropFrame" | "forceReturn" | "throwException";
type Slow = Extract<Request, { query: FrameChange | "evaluate" | "callToString" | "setVariable" }>;

const COLLECTED = "That object has been collected.";

/** Answers each of the page's requests once. Those that may run Java wait their turn, and the others go first. */
export class Requests {
  private readonly parts: Parts;
  private readonly tools: Tools;
  private readonly edits: Edits;
  private readonly onFrameChanged: (change: FrameChange, thread: JavaThread) => void;
  private cancellations = 0;
  private isWorking = false;

  constructor(parts: Parts, tools: Tools, onFrameChanged: Requests["onFrameChanged"]) {
    this.parts = parts;
    this.tools = tools;
    this.edits = new Edits(parts, tools);
    this.onFrameChanged = onFrameChanged;
  }

  answer(request: Request<keyof DebuggerQueries>): void {
    const { jobs } = this.parts;
    const looks = request.query === "evaluate" && request.params.readOnly;
    if (looks || request.query === "freeze" || request.query in this.tools.inspector) {
      jobs.whenStanding(() => this.answerAtOnce(request));
    } else {
      jobs.add(this.answerInTurn(request as Slow, this.cancellations));
    }
  }

  inspect(id: number, object: JavaObject | undefined): void {
    this.parts.post(
      replyTo(id, () => {
        this.requirePause();
        if (!object) throw new RangeError(COLLECTED);
        return this.tools.values.describe(object);
      }),
    );
  }

  /** Gives up the requests that have no answer yet. */
  cancel(): void {
    const { calls, compiler } = this.tools.evaluator;
    this.cancellations++;
    if (!this.isWorking) return;
    calls.cancel();
    compiler.stopWaiting({ error: CANCELLED });
  }

  private answerAtOnce({ id, query, params }: Request<keyof DebuggerQueries>): void {
    try {
      if (query !== "freeze") this.requirePause();
      const result =
        query === "freeze"
          ? this.freeze(params)
          : query === "evaluate"
            ? this.look(params)
            : this.tools.inspector[query as "frames"](params as never);
      this.parts.post({ type: "reply", id, result });
    } catch (error) {
      this.refuse(id, error);
    }
  }

  private *answerInTurn({ id, query, params }: Slow, cancellations: number): Task<void> {
    const { post } = this.parts;
    this.isWorking = true;
    try {
      this.requirePause();
      if (cancellations !== this.cancellations) throw new RangeError(CANCELLED);
      if (query === "evaluate") {
        post({ type: "reply", id, result: yield* this.reported(this.evaluate(params)) });
      } else if (query === "callToString") {
        post({ type: "reply", id, result: yield* this.reported(this.callToString(params)) });
      } else if (query === "setVariable") {
        const result = yield* this.reported(this.edits.setVariable(params));
        post({ type: "reply", id, result: { ...result, sideEffects: result.sideEffects || !result.error } });
      } else {
        const thread = yield* this.edits[query](params as never);
        post({ type: "reply", id, result: null });
        this.onFrameChanged(query, thread);
      }
    } catch (error) {
      this.refuse(id, error);
    }
    this.isWorking = false;
    this.tools.stacks.forget();
  }

  private requirePause(): void {
    if (!this.parts.holds.isPaused) throw new RangeError("The program is running.");
  }

  private refuse(id: number, error: unknown): void {
    this.parts.post({ type: "reply", id, error: error instanceof Error ? error.message : String(error) });
  }

  private freeze({ thread: id, frozen }: Queries["freeze"]["params"]): Queries["freeze"]["result"] {
    const { holds } = this.parts;
    const thread = this.tools.stacks.threadWithId(id);
    if (frozen) holds.frozen.add(thread);
    else holds.frozen.delete(thread);
    holds.apply();
    this.tools.stacks.forget();
    return { threads: listThreads(this.parts, this.tools.values, [thread]) };
  }

  private look({ thread, depth, expression }: Queries["evaluate"]["params"]): Evaluation {
    const { stacks, evaluator } = this.tools;
    try {
      const result = evaluator.look(stacks.frameAt(thread, depth), expression);
      if (!result) throw new EvaluationError("That cannot be evaluated without running Java.");
      return this.describe(result, false);
    } catch (error) {
      return this.describeFailure(error, false);
    }
  }

  private *evaluate({ thread, depth, expression, asText }: Queries["evaluate"]["params"]): Task<Result> {
    const { stacks, evaluator } = this.tools;
    const frame = stacks.frameAt(thread, depth);
    const result = yield* evaluator.evaluate(frame, expression);
    return asText ? yield* evaluator.textOf(frame.thread, result) : result;
  }

  private *callToString({ thread, objectId }: Queries["callToString"]["params"]): Task<Result> {
    const [value] = this.parts.env.getObjectsWithTags([objectId]);
    if (!value) throw new EvaluationError(COLLECTED);
    return yield* this.tools.evaluator.textOf(this.tools.stacks.threadWithId(thread), { value, descriptor: "" });
  }

  private *reported(task: Task<Result>): Task<Evaluation> {
    const { evaluator } = this.tools;
    const { effects } = evaluator;
    try {
      const result = yield* task;
      return this.describe(result, evaluator.effects !== effects);
    } catch (error) {
      return this.describeFailure(error, evaluator.effects !== effects);
    }
  }

  private describe({ value, descriptor }: Result, sideEffects: boolean): Evaluation {
    return { ...(value !== undefined && { value: this.tools.values.describe(value, descriptor) }), sideEffects };
  }

  private describeFailure(error: unknown, sideEffects: boolean): Evaluation {
    if (!(error instanceof EvaluationError)) throw error;
    return { ...this.describe({ value: error.exception, descriptor: "" }, sideEffects), error: error.message };
  }
}
