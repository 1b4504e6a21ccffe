import { EVENT_NAMES, type EventName } from "../api/index.ts";
import { parseOptions, requireValue } from "../support/options.ts";

/** `CLASS.MEMBER`. It stands for every overload of a method. */
export interface MemberName {
  readonly className: string;
  readonly name: string;
}

export interface LineName extends MemberName {
  readonly line: number;
}

export interface TraceSettings {
  readonly events: ReadonlySet<EventName>;
  /** Undefined keeps every class. */
  readonly include: readonly string[] | undefined;
  /** Undefined writes to the log. */
  readonly file: string | undefined;
  readonly framePops: readonly MemberName[];
  readonly watches: readonly MemberName[];
  readonly breakpoints: readonly LineName[];
}

/** `all` means JVMTI's events. These have to be named. */
const OWN_EVENTS: readonly EventName[] = ["ClassInitialize", "ClassLoadFailed", "ClassRedefine", "ClassUnload"];

function eventsNamed(name: string): readonly EventName[] {
  if (name === "all") return EVENT_NAMES.filter((each) => !OWN_EVENTS.includes(each));
  const event = EVENT_NAMES.find((each) => each === name);
  if (!event) throw new Error(`There is no event "${name}". The events: all, ${EVENT_NAMES.join(", ")}.`);
  return [event];
}

function memberName(text: string, form: string): MemberName {
  const [, className, name] = /^(.+)\.([^.:]+)$/.exec(text) ?? [];
  if (!name) throw new Error(`"${text}" is not of the form ${form}.`);
  return { className, name };
}

function lineName(text: string): LineName {
  const [, className, name, line] = /^(.+)\.([^.:]+):(\d+)$/.exec(text) ?? [];
  if (!line) throw new Error(`"${text}" is not of the form CLASS.METHOD:LINE.`);
  return { className, name, line: Number(line) };
}

export function parseTraceSettings(text: string): TraceSettings {
  const options = parseOptions(text, ["events", "include", "file", "framepop", "watch", "break"]);
  const values = (wanted: string): string[] =>
    options.filter(([name]) => name === wanted).map(([name, value]) => requireValue(name, value));
  const list = (name: string): string[] => values(name).flatMap((value) => value.split("+"));

  const framePops = list("framepop").map((item) => memberName(item, "CLASS.METHOD"));
  const watches = list("watch").map((item) => memberName(item, "CLASS.FIELD"));
  const breakpoints = list("break").map(lineName);
  const events = new Set(list("events").flatMap(eventsNamed));
  // A request whose events were all left out would show nothing.
  if (framePops.length > 0) events.add("FramePop");
  if (breakpoints.length > 0) events.add("Breakpoint");
  if (watches.length > 0 && !events.has("FieldAccess") && !events.has("FieldModification")) {
    events.add("FieldAccess").add("FieldModification");
  }
  if (events.size === 0) throw new Error("Name the events to trace, as in events=ClassLoad+MethodEntry or events=all.");
  const include = list("include");
  return {
    events,
    include: include.length > 0 ? include : undefined,
    file: values("file").at(-1),
    framePops,
    watches,
    breakpoints,
  };
}
