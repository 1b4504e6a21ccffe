import { type FileContent, readOnlyContent } from "./file-content.ts";
import { type FileSystem, FileType } from "./file-system.ts";
import type { ImageFile, ImageManifest } from "./image-manifest.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";

/** Where every host mounts the image: the value of `java.home`. */
export const javaHome = "/vitrine-jdk";

/** The class path of Vitrine's own Java classes, compiled from `java/`. */
export const vitrineClasses = `${javaHome}/lib/vitrine/classes`;

/** The classes of `java/shipped`, such as WhiteBox. Every program can be compiled against them, and can load them. */
export const shippedClasses = `${javaHome}/lib/vitrine/shipped`;

/** Fetches the chunk that the manifest calls `name`, and returns it inflated. It may throw anything. */
export type ReadChunk = (name: string) => Uint8Array;

/** The image cannot be read. This stops the VM: as a Java error, linking would remember it for good. */
export class ImageError extends Error {
  override readonly name = "ImageError";
}

/** The runtime image, read-only, at `javaHome`. It reads a chunk once, when first needed. VMs may share it. */
export function imageFileSystem(manifest: ImageManifest, readChunk: ReadChunk): FileSystem {
  if (manifest.version !== 1) {
    throw new ImageError(`The class library's image has format ${manifest.version}, and this Vitrine reads format 1.`);
  }
  const loaded: (Uint8Array | undefined)[] = [];
  const chunk = (index: number): Uint8Array => {
    const { name, size } = manifest.chunks[index];
    try {
      loaded[index] ??= expectSize(readChunk(name), size);
      return loaded[index];
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new ImageError(`Could not read ${name}, a part of the class library: ${reason}`, { cause });
    }
  };
  const files = new MemoryFileSystem({ now: () => manifest.modifiedMs, device: 0x7601n });
  for (const file of manifest.files) {
    files.attach(`${javaHome}/${file.path}`, chunkedContent(file, chunk), FileType.regular | 0o444);
  }
  return files.freeze();
}

function expectSize(bytes: Uint8Array, size: number): Uint8Array {
  if (bytes.length !== size) throw new Error(`it holds ${bytes.length} bytes instead of ${size}`);
  return bytes;
}

function chunkedContent({ extents }: ImageFile, chunk: (index: number) => Uint8Array): FileContent {
  const count = extents.length / 3;
  const starts = new Uint32Array(count + 1);
  for (let i = 0; i < count; i++) starts[i + 1] = starts[i] + extents[3 * i];
  const size = starts[count];

  return readOnlyContent(size, (target, position) => {
    const end = Math.min(size, position + target.length);
    let at = position;
    for (let i = lastAtOrBelow(starts, position); at < end; i++) {
      const length = Math.min(end, starts[i + 1]) - at;
      const offset = extents[3 * i + 2] + at - starts[i];
      target.set(chunk(extents[3 * i + 1]).subarray(offset, offset + length), at - position);
      at += length;
    }
    return at - position;
  });
}

function lastAtOrBelow(sorted: Uint32Array, value: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
