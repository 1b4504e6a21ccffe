import { recompileAdvice, releaseOf } from "../../classfile/versions.ts";
import type { Diagnostic } from "../../protocol/index.ts";
import { DEFAULT_RELEASE } from "../host/java-release.ts";
import { newerLibraryFeature } from "./newer-library.ts";
import { blankNonCode } from "./source-text.ts";
import type { Problem } from "./wire.ts";

export type Hint = Pick<Diagnostic, "hint" | "newer">;

export function needsJava(what: string, since: number, instead?: string): Hint {
  const hint = `${what} needs Java ${since}, and this is Java 17.${instead ? ` ${instead}` : ""}`;
  return { hint, newer: { what, since } };
}

export const CLASSIC_MAIN = "Declare public static void main(String[] args) in a class.";

interface Place {
  readonly problem: Problem;
  /** The caret's line, without comments and literals. */
  readonly line: string;
  /** The code before the caret, and from it on. */
  readonly before: string;
  readonly after: string;
}

const SYNTAX_ERROR = /^compiler\.err\.(expected|illegal\.start|dot\.class\.expected|not\.stmt|preview\.feature)/;
const RECORD_PATTERN = /\b(?:instanceof|case)\s+(?:final\s+)?[A-Z][\w$.]*(?:<[^()]*>)?\s*\(/;
const SWITCH_PATTERN = /\bcase\s+(?:final\s+)?[\w$.]+(?:<[^()]*>)?(?:\[\])*\s+[\w$]+\s*(?:when\b|->|:)/;
const PRIMITIVE_PATTERN = /\b(?:instanceof|case)\s+(?:boolean|byte|char|short|int|long|float|double)\b(?!\s*\[)/;
/** The start of a field or a method, after any modifiers. */
const MEMBER = /^(?:<[^;{}()]*>\s*)?[\w$.]+(?:<[^;{}()]*>)?(?:\[\])*\s+[\w$]+\s*[(=;]/;

/** javac 17 does not know these constructs, so its own messages for them point nowhere. */
function newerSyntax({ problem: { code, message }, line, before, after }: Place): Hint | undefined {
  const syntaxError = SYNTAX_ERROR.test(code);
  if (syntaxError && /\bimport\s+module\s+\w/.test(line)) {
    return needsJava("A module import", 25, "Import the packages, as in import java.util.*;");
  }
  if (syntaxError && RECORD_PATTERN.test(line)) {
    return needsJava("A record pattern", 21, "Test with instanceof Point p, then call p.x().");
  }
  if ((syntaxError || code === "compiler.err.type.found.req") && PRIMITIVE_PATTERN.test(line)) {
    return { hint: "A primitive type in a pattern is a preview feature of Java 23 and later, and this is Java 17." };
  }
  if (syntaxError && /\bcase\s+null\b/.test(line)) {
    return needsJava("case null", 21, "Test for null before the switch.");
  }
  if (syntaxError && (SWITCH_PATTERN.test(line) || message.includes("patterns in switch"))) {
    return needsJava("A pattern in a switch", 21, "Use if and instanceof.");
  }
  if (code === "compiler.err.expected4" && MEMBER.test(after) && isCompactFile(before + after)) {
    return needsJava("A method or field outside a class (a compact source file)", 25, CLASSIC_MAIN);
  }
  if (code.startsWith("compiler.err.underscore.as.identifier")) {
    return needsJava("The unnamed variable _", 22, "Give it a name.");
  }
  if (code.startsWith("compiler.err.enum.label.must.be") && /\bcase\b[^:>]*\w\.\w/.test(line)) {
    return needsJava("A qualified enum constant in a case", 21, "Write the constant's name alone.");
  }
  if (code === "compiler.err.call.must.be.first.stmt.in.ctor") {
    return needsJava("Code before super(…) or this(…) in a constructor", 25);
  }
  if (message.includes("Duration cannot be converted to long") && /\b(?:sleep|join)\s*\(/.test(line)) {
    return needsJava("A Duration for sleep or join", 19, "Pass duration.toMillis().");
  }
  if (code === "compiler.err.illegal.esc.char" && /\b(?:STR|FMT)\.\s*$/.test(before)) {
    return { hint: "String templates were a preview in Java 21 and 22, and were withdrawn. Use + or formatted(…)." };
  }
  return undefined;
}

/** A stray brace also leaves members outside their class, but then the braces don't balance. */
function isCompactFile(code: string): boolean {
  return /\bvoid\s+main\s*\(/.test(code) && code.split("{").length === code.split("}").length;
}

const PASTED_CHARACTERS: readonly [RegExp, string][] = [
  [/\\u201[cd]/, 'This is a typographic quote, as word processors write them. Type " in its place.'],
  [/\\u201[89]/, "This is a typographic quote, as word processors write them. Type ' in its place."],
  [/\\u(?:201[34]|2212)/, "This is a typographic dash. Type - in its place."],
  [/\\u(?:00a0|200[2-9a]|202f|3000)/, "This is a special space, as copied from a web page. Type a plain one."],
  [/\\u(?:200[b-d]|feff)/, "This is an invisible character, as copied from a web page. Delete it."],
];

/** For javac's complaint about a class file on the class path, which need not have a place in a source. */
export function newerClassHint({ message }: Problem): Hint | undefined {
  const [, version, newest] = (/class file has wrong version (\d+)\.\d+, should be (\d+)/.exec(message) ?? []).map(
    Number,
  );
  if (!(version > newest)) return undefined;
  return { hint: recompileAdvice(version, newest), newer: { what: "A class that is used", since: releaseOf(version) } };
}

/** Makes hints for one source file. */
export function hintsFor(text: string, release = DEFAULT_RELEASE): (problem: Problem) => Hint | undefined {
  const code = blankNonCode(text);
  // After a special space javac loses its way, and its errors can look like those of newer syntax.
  const isGarbled = /(?! )\p{Zs}/u.test(code);
  return (problem) => {
    if (problem.severity !== "error" || problem.caret < 0) return undefined;
    if (problem.code === "compiler.err.illegal.char") {
      const hint = PASTED_CHARACTERS.find(([character]) => character.test(problem.message))?.[1];
      return hint ? { hint } : undefined;
    }
    if (isGarbled) return undefined;
    if (release !== DEFAULT_RELEASE) return undefined;
    const feature = newerLibraryFeature(problem);
    if (feature) return needsJava(feature.name, feature.release, feature.instead);
    const before = code.slice(0, problem.caret);
    const after = code.slice(problem.caret);
    const line = before.slice(before.lastIndexOf("\n") + 1) + after.split("\n", 1)[0];
    return newerSyntax({ problem, line, before, after });
  };
}
