import type { BreakpointDraft } from "../store/breakpoints.ts";
import type { BreakpointSettings, OtherBreakpoint } from "../workspace/format.ts";

type Read = (name: string) => string;

export const BLANK_BREAKPOINTS = {
  exception: { kind: "exception", className: "", caught: false, uncaught: true, enabled: true },
  method: { kind: "method", className: "", methodName: "", entry: true, exit: false, enabled: true },
  field: { kind: "field", className: "", fieldName: "", access: false, modification: true, enabled: true },
  class: { kind: "class", className: "", enabled: true },
} satisfies Record<string, OtherBreakpoint>;

/** `example` names what is asked for. */
function nameIn(text: string, what: string, example: string): string {
  // People paste `Cart.java` and `total()`.
  const name = text
    .trim()
    .replace(/\.(java|class)$|\s*\(.*\)$/, "")
    .replaceAll("/", ".");
  if (/^[\p{L}\p{N}_$.*<>]+$/u.test(name)) return name;
  throw new Error(`Name the ${what}, such as ${example}.`);
}

function eitherOf<Name extends string>(field: Read, names: [Name, Name]): Record<Name, boolean> {
  if (!names.some(field)) throw new Error("Tick at least one of the two occasions.");
  return Object.fromEntries(names.map((name) => [name, field(name) !== ""])) as Record<Name, boolean>;
}

function settingsIn(field: Read): BreakpointSettings {
  const [when, count] = [field("when"), field("count").trim()];
  if (count && !/^0*[1-9]\d{0,14}$/.test(count)) throw new Error("The hit count must be a whole number, from 1.");
  return {
    enabled: field("enabled") !== "",
    thread: field("thread").trim() || undefined,
    condition: field("condition").trim() || undefined,
    hitCount: count
      ? { when: when === "multiple" || when === "atLeast" ? when : "equal", count: Number(count) }
      : undefined,
    log: field("action") === "log" ? field("log") : undefined,
    suspend: field("action") === "thread" ? "thread" : undefined,
  };
}

/** The breakpoint as its dialog's fields have it. Throws a message for the user where one will not do. */
export function readForm<Draft extends BreakpointDraft>(draft: Draft, field: Read): Draft {
  const className = (): string => nameIn(field("className"), "class", "Cart, shop.Cart or shop.*");
  const subject = (): object => {
    switch (draft.kind) {
      case "method":
        return {
          className: className(),
          methodName: nameIn(field("member"), "method", "total or set*"),
          ...eitherOf(field, ["entry", "exit"]),
        };
      case "field":
        return {
          className: className(),
          fieldName: nameIn(field("member"), "field", "count"),
          ...eitherOf(field, ["access", "modification"]),
        };
      case "class":
        return { className: className() };
      case "exception":
        return { className: field("className").trim() && className(), ...eitherOf(field, ["caught", "uncaught"]) };
      case "instruction":
        return {};
      default:
        return { lambda: field("lambda") ? Number(field("lambda")) : undefined };
    }
  };
  return { ...draft, ...subject(), ...settingsIn(field) };
}
