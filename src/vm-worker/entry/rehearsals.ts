import type { CompileExpression, Evaluation, ExpressionCompiled, Reply, Request } from "../../protocol/index.ts";
import { ThreadState } from "../runtime/threads.ts";
import { ownerOf } from "./agents.ts";
import type { Program } from "./program.ts";
import { ask, intercept, type Task } from "./tasks.ts";

export type EvaluationRequest = Request<"evaluate" | "callToString">;

/** Each is a whole VM, which is kept so that the user can open its result. */
const MOST_KEPT = 8;
const MOST_COMPILATIONS = 200;
const ENDS_PROGRAM = "That would end the program.";

/** Evaluates in a copy of the program, so that nothing of it happens to the program itself. */
export class Rehearsals {
  private readonly copyOf: (program: Program) => Program;
  private readonly post: (event: CompileExpression) => void;
  private kept: Program[] = [];
  /** Every copy has to define an expression's class anew, but javac need not make it again. */
  private readonly compiled = new Map<string, ExpressionCompiled["outcome"]>();
  private readonly compiling = new Map<number, { key: string; copy: Program }>();

  constructor(copyOf: Rehearsals["copyOf"], post: Rehearsals["post"]) {
    this.copyOf = copyOf;
    this.post = post;
  }

  /** The copy that gave out an object's id or a ref. */
  ownerOf(id: number): Program | undefined {
    return this.kept.find(({ agents }) => agents.number === ownerOf(id));
  }

  /** The program moves on, or changes. */
  forget(): void {
    for (const { machine } of this.kept.splice(0)) machine.discard();
  }

  classesChanged(): void {
    this.compiled.clear();
  }

  /** Tells whether javac's answer was for a copy. */
  answered(answer: ExpressionCompiled): boolean {
    const waiting = this.compiling.get(answer.id);
    if (!waiting) return false;
    this.compiling.delete(answer.id);
    if (this.compiled.size >= MOST_COMPILATIONS) this.compiled.clear();
    if ("classes" in answer.outcome) this.compiled.set(waiting.key, answer.outcome);
    if (this.kept.includes(waiting.copy)) waiting.copy.agents.command(answer);
    return true;
  }

  *evaluate(shown: Program, request: EvaluationRequest): Task<Reply> {
    const origin = (request.query === "callToString" && this.ownerOf(request.params.objectId)) || shown;
    const look: Request<"evaluate"> = {
      ...request,
      query: "evaluate",
      params: { depth: 0, expression: "null", ...request.params, readOnly: true },
    };
    const seen = yield* ask(shown, look, () => shown.agents.command(look));
    if (!seen || "error" in seen) return seen ?? { type: "reply", id: request.id, error: "The program has ended." };
    const { value, error } = seen.result as Evaluation;
    if (request.query === "evaluate" && !error && !request.params.asText) return seen;
    if (request.query === "evaluate" && value?.kind === "string") return seen;

    const copy = this.copyOf(origin);
    if (this.kept.push(copy) > MOST_KEPT) this.kept.shift()?.machine.discard();
    copy.vm.scheduler.wakeAll(ThreadState.suspended);
    const decoder = new TextDecoder();
    copy.machine.onOutput = (_, bytes) => shown.output.append("debugger", decoder.decode(bytes, { stream: true }));
    const stop = intercept(copy, (event) => {
      if (event.type === "compileExpression") this.compile(copy, event);
      return true;
    });
    try {
      copy.agents.arrive({ reason: "pause" });
      const reply = yield* ask(copy, request, () => copy.agents.command(request));
      if (reply && "error" in reply) return reply;
      const result = (reply?.result as Evaluation | undefined) ?? { error: ENDS_PROGRAM, sideEffects: true };
      const undone = result.sideEffects && { sideEffects: false, rolledBack: true };
      return { type: "reply", id: request.id, result: { ...result, ...undone } };
    } finally {
      stop();
    }
  }

  private compile(copy: Program, request: CompileExpression): void {
    const key = JSON.stringify([request.source, request.frame, copy.machine.history.swaps.length]);
    const outcome = this.compiled.get(key);
    if (outcome) {
      copy.agents.command({ type: "expressionCompiled", id: request.id, outcome });
      return;
    }
    this.compiling.set(request.id, { key, copy });
    this.post(request);
  }
}
