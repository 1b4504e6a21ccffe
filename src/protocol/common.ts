/** A file of the workspace. Its path is relative and uses `/`. Text stands for its UTF-8 bytes. */
export interface WorkspaceFile {
  path: string;
  content: string | Uint8Array;
}

export type JavaRelease = 17 | 25;

export interface CompiledClass {
  /** The binary name, such as `shop.Cart$Item`. */
  name: string;
  bytes: Uint8Array;
  /** The workspace file that it was compiled from. Breakpoints and frames name their source by this path. */
  sourcePath?: string;
}

/** Long work under way. The next event of another kind ends it. */
export interface ProgressEvent {
  type: "progress";
  phase: "download" | "boot" | "warmUp" | "compile";
  /** Known for a download only. */
  bytes?: { done: number; total: number };
}

/** The worker cannot go on, and answers nothing more. */
export interface FailedEvent {
  type: "failed";
  /** A sentence for the user. */
  message: string;
  /** A stack trace for a bug report. */
  detail?: string;
}
