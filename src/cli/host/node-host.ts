import { createRequire } from "node:module";
import { homedir, userInfo } from "node:os";
import { realClock, realEntropy } from "../../vm-worker/entry/real-world.ts";
import type { FileSystem } from "../../vm-worker/host/file-system.ts";
import type { Console, Host } from "../../vm-worker/host/host.ts";
import { javaHome } from "../../vm-worker/host/image-file-system.ts";
import { DEFAULT_RELEASE, type JavaRelease } from "../../vm-worker/host/java-release.ts";
import { mountRuntime } from "../../vm-worker/host/mounts.ts";
import { nodeFileSystem, writeAll } from "./node-file-system.ts";
import { openImage } from "./node-image.ts";
import { toVmPath } from "./paths.ts";

export interface NodeHostOptions extends Partial<Omit<Host, "files" | "javaHome">> {
  /** What the runtime is mounted over. By default, the machine's own files. */
  readonly root?: FileSystem;
  /** Whose class library is at `javaHome`. */
  readonly release?: JavaRelease;
}

export type Input = Pick<Console, "read" | "available">;

const noInput: Input = { read: () => -1, available: () => -1 };

/** This process's output and error. A write waits for a slow reader, and throws EPIPE when the reader has gone. */
export function processConsole(input: Input = noInput): Console {
  return {
    write: (stream, bytes) => writeAll(stream, bytes, null),
    read: (into) => input.read(into),
    available: () => input.available(),
  };
}

const sharedImages: Partial<Record<JavaRelease, FileSystem>> = {};

/** A host on this machine's files, clock and environment. Its standard input is empty unless `console` is given. */
export function nodeHost(options: NodeHostOptions = {}): Host {
  const { release = DEFAULT_RELEASE } = options;
  sharedImages[release] ??= openImage(release);
  const entropy = options.entropy ?? realEntropy;
  return {
    files: mountRuntime(options.root ?? nodeFileSystem, sharedImages[release], entropy),
    console: options.console ?? processConsole(),
    clock: options.clock ?? realClock,
    entropy,
    unzip: (archive, options) =>
      (createRequire(import.meta.url)("fflate") as typeof import("fflate")).unzipSync(archive, options),
    environment: options.environment ?? ({ ...process.env } as Record<string, string>),
    workingDirectory: options.workingDirectory ?? toVmPath(process.cwd()),
    javaHome,
    userName: options.userName ?? orUnknown(() => userInfo().username),
    userHome: options.userHome ?? orUnknown(() => toVmPath(homedir())),
    // Starting ICU to ask for this takes longer than all the rest, and most programs never need it.
    get timeZone(): string {
      return options.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
    },
  };
}

/** A container may run as a user that has no entry in the password file. HotSpot says "?" there too. */
function orUnknown(lookUp: () => string): string {
  try {
    return lookUp();
  } catch {
    return "?";
  }
}
