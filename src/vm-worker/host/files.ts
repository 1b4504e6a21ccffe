import { ErrnoError, type FileStatus, type FileSystem, type OpenFile } from "./file-system.ts";

/** `stat`, with undefined for a path that leads nowhere. */
export function statIfPresent(files: FileSystem, path: string): FileStatus | undefined {
  try {
    return files.stat(path);
  } catch (error) {
    if (error instanceof ErrnoError) return undefined;
    throw error;
  }
}

/** Reads `length` bytes, or fewer where the file ends first. */
export function readRange(file: OpenFile, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  while (filled < length) {
    const count = file.read(bytes.subarray(filled), position + filled);
    if (count === 0) return bytes.subarray(0, filled);
    filled += count;
  }
  return bytes;
}

export function readFile(files: FileSystem, path: string): Uint8Array {
  const file = files.open(path, { read: true });
  try {
    return readRange(file, 0, file.stat().size);
  } finally {
    file.close();
  }
}

/** Creates or replaces a file, and any missing directory above it. */
export function writeFile(files: FileSystem, path: string, bytes: Uint8Array): void {
  makeDirectories(files, path.slice(0, path.lastIndexOf("/")));
  const file = files.open(path, { write: true, create: true, truncate: true });
  try {
    file.write(bytes, 0);
  } finally {
    file.close();
  }
}

export function makeDirectories(files: FileSystem, path: string): void {
  if (path === "" || statIfPresent(files, path)) return;
  makeDirectories(files, path.slice(0, path.lastIndexOf("/")));
  files.mkdir(path);
}

/** Makes `path` absolute, without touching its `.` and `..`: what those mean depends on symbolic links. */
export function resolvePath(directory: string, path: string): string {
  return path.startsWith("/") ? path : `${directory === "/" ? "" : directory}/${path}`;
}
