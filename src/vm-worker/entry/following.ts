/** Takes a fresh program to the moment of a shared recording. */
import type { Children, Moment, Queries, Request, Value } from "../../protocol/index.ts";
import { hasReached, runToward } from "../recording/moment.ts";
import type { ChangingCommand, Deed, SharedRecording } from "../recording/shared.ts";
import type { AgentsEvent, Arrival } from "./agents.ts";
import type { Program } from "./program.ts";
import { ask, awaitEvent, intercept, type Task } from "./tasks.ts";

const SLICE_TICKS = 200_000;
/** No request of the page's has it. */
const OWN_ID = -1;
const ELSEWHERE =
  "The program took another course than when it was recorded, perhaps on another runtime image, so this moment may differ.";

export interface Guide {
  /** Does it as if the page had asked. */
  obey(command: ChangingCommand): void;
  /** It has been answered. */
  settled(): void;
  sliceEnded(workedMs: number, done: number): void;
}

export function* follow(program: Program, shared: SharedRecording, guide: Guide): Task<Arrival> {
  const { vm, machine, agents } = program;
  const startTicks = vm.scheduler.state.ticks;

  function* runTo(moment: Moment): Task<boolean> {
    while (!hasReached(vm, moment)) {
      if (vm.paused) agents.command({ type: "resume" });
      const [startMs, offset] = [performance.now(), machine.tapeOffset];
      const { kind } = runToward(vm, moment, SLICE_TICKS);
      agents.deliver();
      guide.sliceEnded(
        performance.now() - startMs,
        (vm.scheduler.state.ticks - startTicks) / (shared.moment.ticks - startTicks),
      );
      if (kind === "exited" || (kind === "idle" && (machine.head?.wentAstray || offset === machine.tapeOffset)))
        return hasReached(vm, moment);
      yield;
    }
    return true;
  }

  function* answerTo<Query extends keyof Queries>(query: Query, params: Queries[Query]["params"]) {
    const request = { type: "request", id: OWN_ID, query, params } as Request<"variables">;
    const reply = yield* ask(program, request, () => agents.command(request));
    return reply && "result" in reply ? (reply.result as Queries[Query]["result"]) : undefined;
  }

  /** A ref or an id means nothing to this worker's debugger until it has seen the object. */
  function* withSubject(request: Request, subject: number): Task<Request | undefined> {
    const seen = subject && (yield* ask(program, request, () => agents.inspectAt(request.id, subject)));
    const value = seen && "result" in seen ? (seen.result as Value) : undefined;
    if (request.query === "callToString")
      return value?.objectId ? { ...request, params: { ...request.params, objectId: value.objectId } } : undefined;
    if (request.query !== "setVariable") return undefined;
    const { thread, depth, target } = request.params;
    const children: Children | undefined = subject
      ? (value?.children ?? value?.rawChildren)
      : (yield* answerTo("variables", { thread, depth }))?.statics;
    return children && { ...request, params: { ...request.params, target: { ...target, ref: children.ref } } };
  }

  function* repeat({ command, wasPaused, subject }: Deed): Task<boolean> {
    if (wasPaused && !vm.paused) agents.arrive({ reason: "pause" });
    if (command.type === "input" || command.type === "endOfInput") guide.obey(command);
    else if (command.type === "hotSwap") {
      const isAnswer = (event: AgentsEvent): event is AgentsEvent => event.type === "hotSwapped";
      yield* awaitEvent(program, isAnswer, () => guide.obey(command));
      while (vm.control.calls.count > 0) yield program.runSlice();
    } else {
      const own = { ...command, id: OWN_ID };
      const request = subject === undefined ? own : yield* withSubject(own, subject);
      const reply = request && (yield* ask(program, request, () => guide.obey(request as ChangingCommand)));
      guide.settled();
      return reply !== undefined && "result" in reply;
    }
    return true;
  }

  const stop = intercept(program, ({ type }) => type === "paused");
  let isFaithful = true;
  try {
    for (const deed of shared.deeds) isFaithful &&= (yield* runTo(deed.moment)) && (yield* repeat(deed));
    isFaithful &&= yield* runTo(shared.moment);
  } finally {
    stop();
    program.stopFollowing();
  }
  return {
    reason: "travel",
    thread: shared.thread,
    ...((!isFaithful || machine.head?.wentAstray) && { problem: ELSEWHERE }),
  };
}
