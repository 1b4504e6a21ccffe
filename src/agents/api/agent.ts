import type { Environment } from "./environment.ts";

export interface Agent {
  readonly name: string;
  /**
   * Called once, before the VM starts or when the agent attaches to a running one: `env.phase` tells which. To refuse
   * its options it throws an error, whose message the user sees.
   */
  onLoad(env: Environment, options: string): void;
}

/** Only adds types: a plain object is an agent too. */
export function defineAgent(agent: Agent): Agent {
  return agent;
}
