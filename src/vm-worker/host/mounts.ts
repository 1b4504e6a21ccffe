import { deviceContent } from "./file-content.ts";
import { type FileSystem, FileType } from "./file-system.ts";
import { javaHome } from "./image-file-system.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { MountTable } from "./mount-table.ts";

/**
 * The files that a VM needs, over `root`: the image at `javaHome`, and the devices that the class library opens. The
 * random ones read from `entropy`, even where the host has its own, so that a recording sees what they give.
 */
export function mountRuntime(root: FileSystem, image: FileSystem, entropy: (target: Uint8Array) => void): FileSystem {
  const filledBy = (fill: (target: Uint8Array) => void) =>
    deviceContent((target) => {
      fill(target);
      return target.length;
    });
  const contents = {
    "/dev/null": deviceContent(() => 0),
    "/dev/zero": filledBy((target) => target.fill(0)),
    "/dev/random": filledBy(entropy),
    "/dev/urandom": filledBy(entropy),
  };
  const devices = new MemoryFileSystem({ now: () => 0, device: 0x7602n });
  const mounts: Record<string, FileSystem> = { [javaHome]: image };
  for (const [path, content] of Object.entries(contents)) {
    devices.attach(path, content, FileType.characterDevice | 0o666);
    mounts[path] = devices;
  }
  devices.freeze();
  return new MountTable(root, mounts);
}
