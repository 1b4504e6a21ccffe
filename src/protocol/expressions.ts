/**
 * How the debugger has javac compile an expression. The page only carries these two messages, unchanged: the first from
 * the program's worker to javac's, which it starts if need be, and the second back. If javac dies, the page answers
 * with an `error` itself.
 */
import type { CompiledClass, WorkspaceFile } from "./common.ts";

export interface CompileExpression {
  type: "compileExpression";
  id: number;
  /** A compilation unit that holds the expression. */
  source: string;
  /** The program's classes and JARs. Missing where they are the same as in this worker's last request. */
  classPath?: { classes: CompiledClass[]; jars: WorkspaceFile[] };
}

export interface ExpressionCompiled {
  type: "expressionCompiled";
  id: number;
  outcome: { classes: CompiledClass[] } | { error: string };
}
