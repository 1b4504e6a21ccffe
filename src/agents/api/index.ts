/** The public agent interface, modelled on JVMTI 17. docs/agents.md describes it. Add to it; never rename or remove. */
export { type Agent, defineAgent } from "./agent.ts";
export { CAPABILITIES, type Capabilities, type Capability, EVENT_CAPABILITIES, EVENT_NAMES } from "./capabilities.ts";
export { classMatcher } from "./class-patterns.ts";
export type * from "./compiler.ts";
export type * from "./diagnostics.ts";
export type * from "./environment.ts";
export { AgentError, type AgentErrorCode } from "./errors.ts";
export type * from "./events.ts";
export type * from "./functions.ts";
export type * from "./memory.ts";
export type * from "./mirrors.ts";
export type * from "./profiling.ts";
