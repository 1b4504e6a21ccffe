import { withoutPackage } from "../format.ts";
import type { BreakpointDraft } from "../store/breakpoints.ts";

export function placeOf(breakpoint: BreakpointDraft): string {
  switch (breakpoint.kind) {
    case undefined:
      return `${breakpoint.path}:${breakpoint.line}`;
    case "instruction":
      return `${withoutPackage(breakpoint.className)}.${breakpoint.methodName}@${breakpoint.bci}`;
    case "method":
      return `${breakpoint.className}.${breakpoint.methodName}()`;
    case "field":
      return `${breakpoint.className}.${breakpoint.fieldName}`;
    default:
      return breakpoint.className || "Any exception";
  }
}

const chosen = (options: Record<string, boolean>): string =>
  Object.keys(options)
    .filter((name) => options[name])
    .join(" or ");

/** What it stops at, where that is not a line. */
export function eventOf(breakpoint: Exclude<BreakpointDraft, { kind?: undefined }>): string {
  switch (breakpoint.kind) {
    case "instruction":
      return "an instruction";
    case "method":
      return `the method's ${chosen({ entry: breakpoint.entry, exit: breakpoint.exit })}`;
    case "field":
      return `a ${chosen({ read: breakpoint.access, write: breakpoint.modification })} of the field`;
    case "class":
      return "the class's load";
    case "exception":
      return `a throw, ${chosen({ caught: breakpoint.caught, uncaught: breakpoint.uncaught })}`;
  }
}

/** `if n > 3, on hit 5, logs "n = {n}"`. Empty for a plain breakpoint. */
export function optionsOf(breakpoint: BreakpointDraft): string {
  const { thread, condition, hitCount, log, suspend } = breakpoint;
  const lambda = breakpoint.kind ? undefined : breakpoint.lambda;
  return [
    lambda !== undefined && (lambda === 0 ? "outside its lambdas" : `in lambda ${lambda}`),
    thread && `on the thread ${thread}`,
    condition && `if ${condition}`,
    hitCount &&
      { equal: "on hit #", multiple: "every # hits", atLeast: "from hit # on" }[hitCount.when].replace(
        "#",
        `${hitCount.count}`,
      ),
    log !== undefined && (log ? `logs “${log}”` : "logs"),
    log === undefined && suspend === "thread" && "pauses only its thread",
  ]
    .filter(Boolean)
    .join(", ");
}
