import type { Diagnostic as EditorDiagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Diagnostic, SourcePosition } from "../../protocol/index.ts";

export function offsetOf(doc: Text, { line, column }: SourcePosition): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column, 1) - 1, to);
}

export function editorDiagnostics(diagnostics: Diagnostic[], path: string, doc: Text): EditorDiagnostic[] {
  return diagnostics.flatMap(({ path: own, range, severity, message, hint }) => {
    if (own !== path || !range) return [];
    // An error about a whole class or method would underline all of it.
    const oneLine = range.start.line === range.end.line;
    const from = offsetOf(doc, oneLine ? range.start : range.caret);
    const to = oneLine ? Math.max(offsetOf(doc, range.end), from) : doc.lineAt(from).to;
    return {
      from,
      to,
      severity: severity === "note" ? "info" : severity,
      message: hint ? `${message}\n\n${hint}` : message,
    };
  });
}
