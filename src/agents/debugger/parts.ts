import type { CompiledClass, DebuggerEvent } from "../../protocol/index.ts";
import type { Environment, JavaObject } from "../api/index.ts";
import { Classes } from "./classes.ts";
import { Holds } from "./holds.ts";
import { Jobs } from "./jobs.ts";
import { Traps } from "./traps.ts";

/** All but the last two go on to the page. */
export type DebuggerMessage =
  | DebuggerEvent
  /** A line that a breakpoint logs. */
  | { type: "log"; line: string }
  /** The answer to `sliceEnded` where the VM has something to do again. */
  | { type: "stirred" };

/** What all of the debugger shares. */
export interface Parts {
  readonly env: Environment;
  readonly classes: Classes;
  readonly traps: Traps;
  readonly holds: Holds;
  readonly jobs: Jobs;
  /** Objects' ids and children's refs are above it. */
  readonly firstId: number;
  post(message: DebuggerMessage): void;
  /** A tag, since asking for an identity hash would change the hashes that the program gets. */
  idOf(object: JavaObject): number;
}

export function partsFor(env: Environment, compiled: readonly CompiledClass[], firstId: number): Parts {
  const holds = new Holds(env);
  let lastObjectId = firstId;
  return {
    env,
    classes: new Classes(env, compiled),
    traps: new Traps(env),
    holds,
    jobs: new Jobs(holds),
    firstId,
    post: (message) => env.post(message),
    idOf(object) {
      if (env.getTag(object) === 0) env.setTag(object, ++lastObjectId);
      return env.getTag(object);
    },
  };
}
