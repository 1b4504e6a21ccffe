import type { CompileResult } from "../../protocol/index.ts";

export function compileErrorsText({ diagnostics }: CompileResult): string {
  return diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ path, range, message, hint }) => {
      const place = [path, range?.caret.line].filter(Boolean).join(":");
      return `${place && `${place}: `}${message}${hint ? `\n${hint}` : ""}`;
    })
    .join("\n");
}
