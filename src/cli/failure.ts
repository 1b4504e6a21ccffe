/** A failure whose message says all that the user needs, so that no stack trace is shown. */
export class CommandError extends Error {}

/** A failure that the `java` launcher also reports. The message is its whole line, since scripts look for it. */
export class LauncherError extends CommandError {}

/** The system's words for a failed file operation, without Node's code, call and path around them. */
export function reasonOf(error: unknown): string {
  const { message } = error as Error;
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
