import { unzipSync } from "fflate";
import type { FileSystem } from "../host/file-system.ts";
import { makeDirectories } from "../host/files.ts";
import type { Console, Host } from "../host/host.ts";
import { javaHome } from "../host/image-file-system.ts";
import { mountRuntime } from "../host/mounts.ts";
import type { TapeHead } from "../recording/tape.ts";
import { realClock, realEntropy, realTimeZone } from "./real-world.ts";

export const WORKSPACE = "/workspace";
const HOME = "/home/user";

const NO_CONSOLE: Console = { write: () => {}, read: () => -1, available: () => -1 };

/** A host whose only files, beside the image, are `root`'s. */
export function memoryHost(root: FileSystem, image: FileSystem, console = NO_CONSOLE, head?: TapeHead): Host {
  const entropy = head?.entropy(realEntropy) ?? realEntropy;
  for (const folder of [WORKSPACE, HOME, "/tmp"]) makeDirectories(root, folder);
  return {
    files: mountRuntime(root, image, entropy),
    console: head?.console(console) ?? console,
    tape: head,
    clock: realClock,
    entropy,
    unzip: unzipSync,
    // Not the browser's language: a program shared with a class should print the same for everyone.
    environment: { LANG: "en_US.UTF-8", HOME },
    workingDirectory: WORKSPACE,
    javaHome,
    userName: "user",
    userHome: HOME,
    timeZone: head?.tape.timeZone ?? realTimeZone(),
  };
}
