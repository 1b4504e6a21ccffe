import type { CompiledClass, FailedEvent, ProgressEvent, WorkspaceFile } from "./common.ts";
import type { CompileExpression, ExpressionCompiled } from "./expressions.ts";

export type JavacCommand =
  | CompileExpression
  /** The first command: download, boot and warm up. `imageUrl` is the absolute URL of the runtime image's folder. */
  | { type: "start"; imageUrl: string }
  /**
   * Compiles every `.java` file with `-g`, against every `.jar` and `.class` file; other files are ignored. It may be
   * sent before `ready`. A request that still waits when a newer one arrives is answered with `superseded`.
   * `tests` are the paths of sources that the program can do without.
   */
  | { type: "compile"; id: number; files: WorkspaceFile[]; tests?: string[] };

/** What an annotation processor wrote. */
export interface GeneratedFile {
  /** Within `.vitrine/generated`, as it would lie on a class path. */
  path: string;
  content: Uint8Array;
}

export type JavacEvent =
  | ProgressEvent
  | { type: "ready" }
  | { type: "compiled"; id: number; result: CompileResult }
  | { type: "superseded"; id: number }
  | ExpressionCompiled
  | FailedEvent;

export interface CompileResult {
  /** False where there is an error in the program; `classes` and `mainClasses` are then empty. */
  success: boolean;
  /** The tests have errors, and `classes` holds the program alone. */
  withoutTests?: boolean;
  generated?: GeneratedFile[];
  /** What javac wrote, and the workspace's own `.class` files under their real names. */
  classes: CompiledClass[];
  /**
   * Binary names of the classes with a `public static void main(String[])`, then each JAR's `Main-Class`. Where that
   * makes none, those of the JARs' classes that have such a method.
   */
  mainClasses: string[];
  diagnostics: Diagnostic[];
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** javac's text, which may have several lines. */
  message: string;
  /** javac's key, such as `compiler.err.cant.resolve`. */
  code: string;
  path?: string;
  range?: SourceRange;
  /** What to do about it, such as which Java the construct needs. */
  hint?: string;
}

/** The end is exclusive, and may equal the start. */
export interface SourceRange {
  start: SourcePosition;
  end: SourcePosition;
  /** Where javac draws its caret. */
  caret: SourcePosition;
}

/** Both count from 1. Columns count UTF-16 units, so a tab is one; a byte-order mark is none. */
export interface SourcePosition {
  line: number;
  column: number;
}
