import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Diagnostic, SourcePosition, WorkspaceFile } from "../../protocol/index.ts";
import type { Source } from "./wire.ts";

const LINE_END = /\r\n?|\n/;

/** A byte-order mark outranks `encoding`. Bytes that are not valid give an error, never a guess. */
export function decodeSource({ path, content }: WorkspaceFile, encoding = "utf-8"): Source | Diagnostic {
  if (typeof content === "string") return toSource(path, content.replace(/^\uFEFF/, ""));
  const label = getBOMEncoding(content) ?? encoding;
  const strict = new TextDecoder(label, { fatal: true });
  try {
    return toSource(path, strict.decode(content));
  } catch {
    const text = new TextDecoder(label).decode(content);
    const caret = positionAt(text, text.indexOf("\uFFFD"));
    return {
      severity: "error",
      code: "vitrine.encoding",
      message: `this file is not valid ${strict.encoding.toUpperCase()}`,
      path,
      range: { start: caret, end: caret, caret },
      hint: "Save it as UTF-8, or name its encoding: vitrine run --encoding windows-1252 …",
    };
  }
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
