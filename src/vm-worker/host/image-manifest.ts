/** The format of `manifest.json` in the runtime image's folder. `tools/image/` writes it. */
export interface ImageManifest {
  readonly version: 1;
  /** The class library's release, such as `17.0.15`. */
  readonly javaVersion: string;
  readonly modules: readonly string[];
  /** Every file's time, in milliseconds since 1970. */
  readonly modifiedMs: number;
  /** In order of first use. */
  readonly chunks: readonly ImageChunk[];
  /** How many of the first chunks are worth fetching ahead, for a VM that runs a program and for javac's. */
  readonly prefetch: { readonly run: number; readonly javac: number };
  readonly files: readonly ImageFile[];
}

export interface ImageChunk {
  /** A file beside the manifest, named by its content: a zlib stream (RFC 1950). */
  readonly name: string;
  readonly compressedSize: number;
  readonly size: number;
}

export interface ImageFile {
  /** From `java.home`. */
  readonly path: string;
  /** Three numbers for each run of the file's bytes, in order: its length, its chunk, and its offset in that chunk. */
  readonly extents: readonly number[];
}
