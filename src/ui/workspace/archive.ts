import type { FileEntry, Writer } from "@zip.js/zip.js";
import { type AsyncZippable, zip } from "fflate";
import { formatCount } from "../format.ts";
import type { Workspace } from "./format.ts";
import { checkLimits, MAX_ZIP_ENTRIES } from "./limits.ts";
import { isJar, MANIFEST_PATH } from "./paths.ts";
import { toBytes } from "./text.ts";

export function zipWorkspace({ manifest, files }: Workspace, { compress } = { compress: true }): Promise<Uint8Array> {
  const entries: AsyncZippable = { [MANIFEST_PATH]: toBytes(`${JSON.stringify(manifest, null, 2)}\n`) };
  for (const [path, content] of files) entries[path] = [toBytes(content), isJar(path) ? { level: 0 } : {}];
  // Without a time of its own, one workspace always gives one link.
  const options = compress ? {} : ({ level: 0, mtime: new Date(2000, 0) } as const);
  return new Promise((resolve, reject) =>
    zip(entries, options, (error, bytes) => (error ? reject(error) : resolve(bytes))),
  );
}

const STORED = 0;
const DEFLATE = 8;
const DEFLATE_64 = 9;
/** Inflating waits on streams, so entries overlap well. */
const ENTRIES_AT_ONCE = 32;

/**
 * The wanted files, by their names as written there. It uses zip.js, which unlike fflate checks sums and sizes, and
 * reads names as macOS and Windows write them.
 */
export async function readZip(
  name: string,
  bytes: Uint8Array,
  isWanted: (path: string) => boolean,
): Promise<[string, Uint8Array][]> {
  const { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-native.js");
  const reader = new ZipReader(new Uint8ArrayReader(bytes), {
    checkCrc32: true,
    useWebWorkers: false,
    // `normalizePath` judges the names.
    filenameValidation: "tolerant",
  });
  const entries: FileEntry[] = [];
  let count = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (++count > MAX_ZIP_ENTRIES) break;
      if (!entry.directory && !entry.filename.endsWith("\\") && isWanted(entry.filename)) entries.push(entry);
    }
  } catch (cause) {
    throw new Error(`${name} is not a zip file, or is damaged.`, { cause });
  }
  if (count > MAX_ZIP_ENTRIES) {
    throw new Error(`${name} has more than ${formatCount(MAX_ZIP_ENTRIES, "entry", "entries")}, which is the limit.`);
  }
  // Nothing has been expanded yet, and an entry that outgrows its stated size fails at once.
  checkLimits(
    name,
    entries.map((entry) => Math.max(entry.compressedSize, entry.uncompressedSize)),
  );
  const files: [string, Uint8Array][] = [];
  for (let start = 0; start < entries.length; start += ENTRIES_AT_ONCE) {
    const batch = entries.slice(start, start + ENTRIES_AT_ONCE);
    files.push(...(await Promise.all(batch.map((entry) => expand(name, entry, new Uint8ArrayWriter())))));
  }
  return files;
}

async function expand(archive: string, entry: FileEntry, writer: Writer<Uint8Array>): Promise<[string, Uint8Array]> {
  const { filename, encrypted, compressionMethod } = entry;
  if (encrypted) throw new Error(`${archive} needs a password. Unpack it, and drop its folder here.`);
  if (![STORED, DEFLATE, DEFLATE_64].includes(compressionMethod)) {
    throw new Error(
      `${archive} packs ${filename} by another method than Deflate. Unpack it, and drop its folder here.`,
    );
  }
  try {
    return [filename, await entry.getData(writer)];
  } catch (cause) {
    throw new Error(`${archive} is damaged: ${filename} cannot be unpacked.`, { cause });
  }
}
