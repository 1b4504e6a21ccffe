/** JVMTI's names, without `JVMTI_ERROR_`. */
export type AgentErrorCode =
  | "DUPLICATE"
  | "ILLEGAL_ARGUMENT"
  | "INVALID_CLASS"
  | "INVALID_ENVIRONMENT"
  | "INVALID_EVENT_TYPE"
  | "INVALID_FIELDID"
  | "INVALID_LOCATION"
  | "INVALID_METHODID"
  | "INVALID_OBJECT"
  | "INVALID_THREAD"
  | "MUST_POSSESS_CAPABILITY"
  | "NO_MORE_FRAMES"
  | "NOT_AVAILABLE"
  | "NOT_FOUND"
  | "OPAQUE_FRAME"
  | "THREAD_NOT_ALIVE"
  | "THREAD_NOT_SUSPENDED"
  | "THREAD_SUSPENDED"
  | "WRONG_PHASE";

/** A call to the interface was refused, and changed nothing. */
export class AgentError extends Error {
  override readonly name = "AgentError";
  readonly code: AgentErrorCode;

  constructor(code: AgentErrorCode, reason: string) {
    super(`${code}: ${reason}`);
    this.code = code;
  }
}
