import type { Reply, Request } from "../../protocol/index.ts";
import type { RunStatus } from "../vm.ts";
import type { AgentsEvent } from "./agents.ts";
import type { Program } from "./program.ts";

/** Work that takes the worker's slices in place of the program. It yields a status where it has to wait. */
// biome-ignore lint/suspicious/noConfusingVoidType: a journey, which yields nothing, is a task too.
export type Task<Result = void> = Generator<RunStatus | void, Result, void>;

/** Takes the events that pass the test away from the page, until what it returns is called. */
export function intercept({ agents }: Program, takes: (event: AgentsEvent) => boolean): () => void {
  const { post } = agents;
  agents.post = (event) => takes(event) || post(event);
  return () => {
    agents.post = post;
  };
}

/** Runs the program until it has posted such an event. There is none if it exits first. */
export function* awaitEvent<Event extends AgentsEvent>(
  program: Program,
  isIt: (event: AgentsEvent) => event is Event,
  begin: () => void,
): Task<Event | undefined> {
  let found: Event | undefined;
  const stop = intercept(program, (event) => {
    if (!isIt(event)) return false;
    found = event;
    return true;
  });
  try {
    begin();
    while (!found) {
      const status = program.runSlice();
      if (status.kind === "exited") break;
      if (!found) yield status;
    }
    return found;
  } finally {
    stop();
  }
}

export function* ask(program: Program, request: Request, send: () => void): Task<Reply | undefined> {
  return yield* awaitEvent(program, (event): event is Reply => event.type === "reply" && event.id === request.id, send);
}
