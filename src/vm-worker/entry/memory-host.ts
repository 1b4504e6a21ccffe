import type { FileSystem } from "../host/file-system.ts";
import { makeDirectories } from "../host/files.ts";
import type { Console, Host } from "../host/host.ts";
import { javaHome } from "../host/image-file-system.ts";
import { mountRuntime } from "../host/mounts.ts";

export const WORKSPACE = "/workspace";
const HOME = "/home/user";

/** `crypto.getRandomValues` refuses more. */
const MOST_RANDOM_BYTES = 65536;

const NO_CONSOLE: Console = { write: () => {}, read: () => -1, available: () => -1 };

/** A host whose only files, beside the image, are `root`'s. */
export function memoryHost(root: FileSystem, image: FileSystem, console = NO_CONSOLE): Host {
  for (const folder of [WORKSPACE, HOME, "/tmp"]) makeDirectories(root, folder);
  const entropy = (into: Uint8Array): void => {
    for (let at = 0; at < into.length; at += MOST_RANDOM_BYTES) {
      into.set(crypto.getRandomValues(new Uint8Array(Math.min(MOST_RANDOM_BYTES, into.length - at))), at);
    }
  };
  return {
    files: mountRuntime(root, image, entropy),
    console,
    clock: { wallMs: () => performance.timeOrigin + performance.now(), monotonicMs: () => performance.now() },
    entropy,
    // Not the browser's language: a program shared with a class should print the same for everyone.
    environment: { LANG: "en_US.UTF-8", HOME },
    workingDirectory: WORKSPACE,
    javaHome,
    userName: "user",
    userHome: HOME,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}
