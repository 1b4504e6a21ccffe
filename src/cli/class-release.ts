// Which release a compiled program needs. It reads little, because every run waits for it.

import { constants, inflateRawSync } from "node:zlib";
import { ErrnoError, FileType, fileType, type OpenFile } from "../vm-worker/host/file-system.ts";
import { readRange, resolvePath, statIfPresent } from "../vm-worker/host/files.ts";
import type { Host } from "../vm-worker/host/host.ts";
import { DEFAULT_RELEASE, type JavaRelease, releaseForClassFile } from "../vm-worker/host/java-release.ts";
import type { Launch, VmOptions } from "../vm-worker/options.ts";

/** A zip ends with this record of 22 bytes, and then a comment of up to 65,535. */
export const endRecord = { signature: "PK\x05\x06", within: 22 + 0xffff, directorySize: 12 };
const Listed = { signature: "PK\x01\x02", method: 10, size: 20, nameLength: 28, offset: 42, name: 46 } as const;
const Local = { nameLength: 26, extraLength: 28, name: 30 } as const;
/** Enough for a class file's version, and for the main section of a manifest. */
const START_BYTES = 16 * 1024;

/** That of the main class, or of the newest module on the module path. The VM reports whatever cannot be read here. */
export function releaseOfProgram({ mode, name }: Launch, options: Partial<VmOptions>, host: Host): JavaRelease {
  const absolute = (path = ""): string[] => path.split(":").map((entry) => resolvePath(host.workingDirectory, entry));
  const releaseIn = (entry: string, className: string): JavaRelease | undefined => {
    const start = startOf(host, entry, `${className.replaceAll(".", "/")}.class`);
    return start && start.length >= 8 ? releaseForClassFile(start.readUInt16BE(6)) : undefined;
  };
  if (mode === "module") {
    const path = options.properties?.["jdk.module.path"];
    const modules = path === undefined ? [] : absolute(path).flatMap((entry) => [entry, ...childrenOf(host, entry)]);
    const releases = modules.map((entry) => releaseIn(entry, "module-info") ?? DEFAULT_RELEASE);
    return Math.max(DEFAULT_RELEASE, ...releases) as JavaRelease;
  }
  const entries = absolute(options.classPath);
  const mainClass = mode === "jar" ? mainClassOf(startOf(host, entries[0], "META-INF/MANIFEST.MF")) : name;
  for (const entry of entries) {
    const release = releaseIn(entry, mainClass);
    if (release !== undefined) return release;
  }
  return DEFAULT_RELEASE;
}

function mainClassOf(manifest: Buffer | undefined): string {
  return /^Main-Class: *(\S+)/im.exec(String(manifest).replace(/(\r\n?|\n) /g, ""))?.[1] ?? "";
}

function childrenOf({ files }: Host, folder: string): string[] {
  const status = statIfPresent(files, folder);
  if (!status || fileType(status) !== FileType.directory) return [];
  return unlessUnreadable(() => files.readdir(folder).map((name) => `${folder}/${name}`)) ?? [];
}

/** The start of a file in a folder or a JAR. */
function startOf({ files }: Host, entry: string, path: string): Buffer | undefined {
  return unlessUnreadable(() => {
    const isFolder = fileType(files.stat(entry)) === FileType.directory;
    const file = files.open(isFolder ? `${entry}/${path}` : entry, { read: true });
    try {
      return isFolder ? bytesAt(file, 0, START_BYTES) : startInZip(file, path);
    } finally {
      file.close();
    }
  });
}

/** A zip library would want the whole archive in memory. */
function startInZip(zip: OpenFile, path: string): Buffer | undefined {
  const tailStart = Math.max(0, zip.stat().size - endRecord.within);
  const tail = bytesAt(zip, tailStart, endRecord.within);
  const end = tail.lastIndexOf(endRecord.signature);
  const directorySize = end < 0 ? 0 : tail.readUInt32LE(end + endRecord.directorySize);
  const directoryStart = tailStart + end - directorySize;
  if (directorySize === 0 || directoryStart < 0) return undefined;
  // A script may stand before the archive, whose offsets then count from its own start.
  const base = directoryStart - tail.readUInt32LE(end + endRecord.directorySize + 4);
  const directory = bytesAt(zip, directoryStart, directorySize);
  const name = Buffer.from(path);
  for (let at = directory.indexOf(name); at >= 0; at = directory.indexOf(name, at + 1)) {
    const listed = directory.subarray(Math.max(0, at - Listed.name));
    if (listed.indexOf(Listed.signature) !== 0 || listed.readUInt16LE(Listed.nameLength) !== name.length) continue;
    const offset = base + listed.readUInt32LE(Listed.offset);
    const local = bytesAt(zip, offset, Local.name);
    const start = offset + Local.name + local.readUInt16LE(Local.nameLength) + local.readUInt16LE(Local.extraLength);
    const stored = bytesAt(zip, start, Math.min(START_BYTES, listed.readUInt32LE(Listed.size)));
    const isDeflated = listed.readUInt16LE(Listed.method) !== 0;
    return isDeflated ? inflateRawSync(stored, { finishFlush: constants.Z_SYNC_FLUSH }) : stored;
  }
  return undefined;
}

function bytesAt(file: OpenFile, position: number, length: number): Buffer {
  const bytes = readRange(file, position, length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Node's errors for an offset out of range and for a damaged stream have codes too. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof ErrnoError || (error instanceof Error && "code" in error)) return undefined;
    throw error;
  }
}
