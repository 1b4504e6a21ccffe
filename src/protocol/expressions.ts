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
  frame: ExpressionFrame;
  /** The program's classes and JARs. */
  classPath: { classes: CompiledClass[]; jars: WorkspaceFile[] };
}

/** What gives the names in the source their meaning. */
export interface ExpressionFrame {
  /** The real types of the fields that the source declares. `$result` is listed where a type is wanted of it. */
  fields: { name: string; descriptor: string; signature?: string }[];
  className: string;
  methodName: string;
  descriptor: string;
  /** Classes that the frame's class uses, which need no import. */
  knownClasses: string[];
}

export interface ExpressionCompiled {
  type: "expressionCompiled";
  id: number;
  outcome: { classes: CompiledClass[] } | { error: string };
}
