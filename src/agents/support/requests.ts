import type { Queries, Reply, Request } from "../../protocol/index.ts";
import { AgentError, type Environment } from "../api/index.ts";

export type Answers<Query extends keyof Queries> = {
  [Each in Query]: (params: Queries[Each]["params"]) => Queries[Each]["result"];
};

/** Posts a `Reply` to each `Request` among the agent's commands. Any other command goes to `otherwise`. */
export function answerRequests<Query extends keyof Queries>(
  env: Environment,
  answers: Answers<Query>,
  otherwise?: (command: unknown) => void,
): void {
  env.onCommand((command) => {
    const { type, id, query, params } = command as Request<Query>;
    if (type !== "request") return otherwise?.(command);
    env.post(replyTo(id, () => answers[query](params)));
  });
}

export function replyTo(id: number, answer: () => Queries[keyof Queries]["result"]): Reply {
  try {
    return { type: "reply", id, result: answer() };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    // JVMTI's name means nothing to the page's user.
    return { type: "reply", id, error: error instanceof AgentError ? message.replace(`${error.code}: `, "") : message };
  }
}
