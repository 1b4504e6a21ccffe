import type { AgentFile } from "../../agents/api/index.ts";
import { ErrnoError } from "../host/file-system.ts";
import { resolvePath } from "../host/files.ts";
import type { Host } from "../host/host.ts";
import type { AgentState } from "./agent-state.ts";

const BUFFER_CHARACTERS = 1 << 16;

interface Writer extends AgentFile {
  readonly owner: AgentState;
  flush(): void;
}

function naming<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof ErrnoError ? new Error(`cannot write ${path}: ${error.message}`) : error;
  }
}

/** The files that agents write. */
export class AgentFiles {
  private readonly host: Host;
  private readonly open = new Set<Writer>();

  constructor(host: Host) {
    this.host = host;
  }

  create(owner: AgentState, path: string): AgentFile {
    const { files, workingDirectory } = this.host;
    const flags = { write: true, create: true, truncate: true };
    const file = naming(path, () => files.open(resolvePath(workingDirectory, path), flags));
    let pending = "";
    let position = 0;
    const writer: Writer = {
      owner,
      write: (text) => {
        if (!this.open.has(writer)) throw new Error(`cannot write ${path}: it is closed`);
        pending += text;
        if (pending.length >= BUFFER_CHARACTERS) writer.flush();
      },
      flush() {
        const bytes = new TextEncoder().encode(pending);
        pending = "";
        if (bytes.length > 0) position += naming(path, () => file.write(bytes, position));
      },
      close: () => {
        if (!this.open.delete(writer)) return;
        try {
          writer.flush();
        } finally {
          file.close();
        }
      },
    };
    this.open.add(writer);
    return { write: writer.write, close: writer.close };
  }

  flushAll(): void {
    this.attempt([...this.open], "flush");
  }

  closeAll(owner: AgentState): void {
    const owned = [...this.open].filter((writer) => writer.owner === owner);
    this.attempt(owned, "close");
  }

  private attempt(writers: readonly Writer[], action: "flush" | "close"): void {
    for (const writer of writers) {
      try {
        writer[action]();
      } catch (error) {
        writer.owner.report("writing a file", (error as Error).message);
      }
    }
  }
}
