import type { CompiledClass, FailedEvent, JavaRelease, ProgressEvent, WorkspaceFile } from "./common.ts";
import type { CompileExpression, ExpressionCompiled } from "./expressions.ts";

export type JavacCommand =
  | (CompileExpression & { release: JavaRelease })
  /** The first command. It gives the absolute URL of the folder of each runtime image that the site has. */
  | { type: "start"; images: Partial<Record<JavaRelease, string>> }
  /** Downloads, boots and warms up a release's javac, once there is nothing else to do. It is answered with `ready`. */
  | { type: "warmUp"; release: JavaRelease }
  | CompileRequest;

/**
 * Compiles every `.java` file with `-g`, against every `.jar` and `.class` file; other files are ignored. A request that
 * still waits when a newer one arrives is answered with `superseded`.
 */
export interface CompileRequest {
  type: "compile";
  id: number;
  files: WorkspaceFile[];
  /** The paths of sources that the program can do without. */
  tests?: string[];
  /** Without it, 17 unless the files need more. */
  release?: JavaRelease;
  /** What an earlier compile found. While its line stands, Java 17's javac is not asked again. */
  need?: ReleaseNeed;
}

/** Why a program cannot run on Java 17. */
export interface ReleaseNeed {
  release: JavaRelease;
  /** A sentence for the user. */
  reason: string;
  /** The line that Java 17 refuses, without its comments and literals. */
  place?: { path: string; code: string };
}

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
  /** Where it is not 17: the release that compiled the program, and on which it is to run. */
  release?: JavaRelease;
  /** Why that release was chosen, where the request left it open. */
  need?: ReleaseNeed;
  /** The tests have errors, and `classes` holds the program alone. */
  withoutTests?: boolean;
  generated?: GeneratedFile[];
  /** What javac wrote, and the workspace's own `.class` files under their real names. */
  classes: CompiledClass[];
  /**
   * Binary names of the classes with a `main` that the release can launch, then each JAR's `Main-Class`. Where that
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
  /** The construct or the part of the library that is too new, and the Java that brought it. */
  newer?: { what: string; since: number };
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
