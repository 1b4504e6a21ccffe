import type { Diagnostic, WorkspaceFile } from "../../protocol/index.ts";
import { decodeSource, ENCODING_ERROR, lineOf } from "./source-text.ts";

/** In place of the page's hint. */
const ENCODING_HINT = "Save it as UTF-8, or name its encoding, as in: vitrine run --encoding windows-1252 …";

/** As javac prints it, with the source line and a caret, and then the hint. Every line ends with a newline. */
export function formatDiagnostic(diagnostic: Diagnostic, files: readonly WorkspaceFile[], encoding?: string): string {
  const { severity, code, message, path, range } = diagnostic;
  const hint = code === ENCODING_ERROR ? ENCODING_HINT : diagnostic.hint;
  const [summary, ...details] = message.split("\n");
  const place = path === undefined ? "" : `${path}${range ? `:${range.caret.line}` : ""}: `;
  const lines = [`${place}${severity}: ${summary}`];
  const file = files.find((each) => each.path === path);
  const source = file && decodeSource(file, encoding);
  if (range && source && "text" in source) {
    const line = lineOf(source.text, range.caret.line);
    lines.push(line, `${line.slice(0, range.caret.column - 1).replace(/[^\t]/g, " ")}^`);
  }
  lines.push(...details, ...(hint ? [`  hint: ${hint}`] : []));
  return `${lines.join("\n")}\n`;
}
