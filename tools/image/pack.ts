import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import type { ImageChunk, ImageFile } from "../../src/vm-worker/host/image-manifest.ts";

/** A run of a file's bytes. */
export interface Span {
  readonly path: string;
  readonly position: number;
  readonly size: number;
}

export interface Packing {
  readonly chunks: (ImageChunk & { readonly bytes: Uint8Array })[];
  readonly files: ImageFile[];
  /** For each stage, how many chunks hold it and the stages before it. */
  readonly stageEnds: number[];
}

interface Extent extends Span {
  readonly chunk: number;
  readonly offset: number;
}

/**
 * Packs the spans of each stage together, in the order given, and after them all that is left of the files. Spans
 * must be equal or disjoint. A stage starts a new chunk, so that nobody fetches a later stage's bytes by accident.
 */
export async function pack(
  files: ReadonlyMap<string, Uint8Array>,
  stages: readonly (readonly Span[])[],
  chunkSize = 256 * 1024,
): Promise<Packing> {
  const chunks: Uint8Array[][] = [];
  const extents = new Map([...files.keys()].map((path): [string, Extent[]] => [path, []]));
  let room = 0;

  const place = ({ path, position, size }: Span): void => {
    const bytes = files.get(path);
    if (!bytes) throw new Error(`The image has no file ${path}`);
    for (let done = 0; done < size; ) {
      if (room === 0) {
        chunks.push([]);
        room = chunkSize;
      }
      const start = position + done;
      const length = Math.min(room, size - done);
      const chunk = chunks.length - 1;
      chunks[chunk].push(bytes.subarray(start, start + length));
      extents.get(path)?.push({ path, position: start, size: length, chunk, offset: chunkSize - room });
      room -= length;
      done += length;
    }
  };

  const placed = new Set<string>();
  const stageEnds = stages.map((stage) => {
    for (const span of stage) {
      const key = `${span.position} ${span.path}`;
      if (!placed.has(key)) place(span);
      if (span.size > 0) placed.add(key);
    }
    room = 0;
    return chunks.length;
  });

  const inOrder = (list: Extent[]) => list.toSorted((a, b) => a.position - b.position);
  for (const [path, bytes] of files) {
    // What is left of a large file is cut at fixed offsets. So a change in the stages alters few of its chunks, and
    // browsers keep the others.
    let position = 0;
    let windowEnd = bytes.length > chunkSize ? 0 : bytes.length;
    for (const next of [...inOrder(extents.get(path) ?? []), { position: bytes.length, size: 0 }]) {
      while (position < next.position) {
        if (position >= windowEnd) {
          room = 0;
          windowEnd = position - (position % chunkSize) + chunkSize;
        }
        const size = Math.min(next.position, windowEnd) - position;
        place({ path, position, size });
        position += size;
      }
      position += next.size;
    }
  }

  return {
    chunks: await Promise.all(chunks.map((parts) => compress(Buffer.concat(parts)))),
    files: [...extents].map(([path, list]) => ({
      path,
      extents: inOrder(list).flatMap(({ size, chunk, offset }) => [size, chunk, offset]),
    })),
    stageEnds,
  };
}

async function compress(content: Uint8Array): Promise<Packing["chunks"][number]> {
  const bytes = await promisify(deflate)(content);
  // Not `.gz`, which some static hosts would serve with a Content-Encoding, and browsers then unpack.
  const name = `${createHash("sha256").update(bytes).digest("hex").slice(0, 16)}.bin`;
  return { name, size: content.length, compressedSize: bytes.length, bytes };
}
