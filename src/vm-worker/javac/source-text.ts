import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Diagnostic, SourcePosition, WorkspaceFile } from "../../protocol/index.ts";
import type { Source } from "./wire.ts";

export const ENCODING_ERROR = "vitrine.encoding";

const LINE_END = /\r\n?|\n/;

/** A byte-order mark outranks `encoding`. Bytes that are not valid give an error, never a guess. */
export function decodeSource({ path, content }: WorkspaceFile, encoding = "utf-8"): Source | Diagnostic {
  if (typeof content === "string") return toSource(path, content.replace(/^\uFEFF/, ""));
  const label = getBOMEncoding(content) ?? encoding;
  const { text, isWhole } = validStart(content, label);
  // UTF-16 without its mark is valid UTF-8, but no source starts with a NUL.
  const hasNul = text.slice(0, 2).includes("\0");
  if (isWhole && !hasNul) return toSource(path, text);
  const caret = positionAt(text, hasNul ? 0 : text.length);
  const name = new TextDecoder(label).encoding.toUpperCase();
  return {
    severity: "error",
    code: ENCODING_ERROR,
    message: `this file is not valid ${name}${hasNul ? " text: it starts as UTF-16 without a byte-order mark does" : ""}`,
    path,
    range: { start: caret, end: caret, caret },
    hint: "Open it to choose its encoding, or save it as UTF-8.",
  };
}

/** The text up to the first fault, found by halving. A search for U+FFFD would stop at one that the file holds. */
function validStart(bytes: Uint8Array, label: string): { text: string; isWhole: boolean } {
  const decode = (length: number): string | undefined => {
    const decoder = new TextDecoder(label, { fatal: true });
    try {
      return decoder.decode(bytes.subarray(0, length), { stream: length < bytes.length });
    } catch {
      return undefined;
    }
  };
  const whole = decode(bytes.length);
  if (whole !== undefined) return { text: whole, isWhole: true };
  let [good, bad] = [0, bytes.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (decode(middle) === undefined) bad = middle;
    else good = middle;
  }
  return { text: decode(good) ?? "", isWhole: false };
}

/** A script's `#!` line becomes a comment of the same length. */
function toSource(path: string, text: string): Source {
  return { path, text: text.replace(/^#!/, "//") };
}

export function positionAt(text: string, offset: number): SourcePosition {
  const lines = text.slice(0, offset).split(LINE_END);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

export function lineOf(text: string, line: number): string {
  return text.split(LINE_END)[line - 1] ?? "";
}

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""(?:\\[\s\S]|[^\\])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** Turns comments and literals into spaces, so that a search finds only code, at its own offset. */
export function blankNonCode(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, (match) => match.replace(/[^\r\n]/g, " "));
}
