import {
  ErrnoError,
  type FileStatus,
  type FileSystem,
  FileType,
  fileType,
  type OpenFile,
  type OpenFlags,
  type VolumeStatus,
} from "./file-system.ts";
import { makeDirectories, readFile, statIfPresent, writeFile } from "./files.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { withoutDots } from "./mount-table.ts";

const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

/**
 * Shows another file system, and keeps all changes to it in memory. A path is taken as written, so a change is not
 * seen under another name that a link gives the same file, nor through a handle that was opened for reading before.
 */
export class OverlayFileSystem implements FileSystem {
  readonly #lower: FileSystem;
  readonly #upper: MemoryFileSystem;
  /** The paths that the upper layer answers for, with all below them. */
  readonly #taken: Set<string>;

  constructor(lower: FileSystem, upper = new MemoryFileSystem({ device: 0x7604n }), taken = new Set<string>()) {
    this.#lower = lower;
    this.#upper = upper;
    this.#taken = taken;
  }

  /** An independent copy, over the same lower layer. */
  clone(): OverlayFileSystem {
    return new OverlayFileSystem(this.#lower, this.#upper.clone(), new Set(this.#taken));
  }

  open(path: string, flags: OpenFlags, mode?: number): OpenFile {
    const changes = flags.write || flags.append || flags.create;
    const status = changes ? statIfPresent(this, path) : undefined;
    const isSpecial = status !== undefined && fileType(status) !== FileType.regular;
    return (changes && !isSpecial ? this.#take(path) : this.#layerOf(path)).open(path, flags, mode);
  }

  stat(path: string): FileStatus {
    return this.#layerOf(path).stat(path);
  }

  lstat(path: string): FileStatus {
    return this.#layerOf(path).lstat(path);
  }

  access(path: string, modes: number): void {
    this.#layerOf(path).access(path, modes);
  }

  readdir(path: string): string[] {
    if (this.#layerOf(path) === this.#upper) return this.#upper.readdir(path);
    const kept = this.#lower.readdir(path).filter((name) => this.#layerOf(`${path}/${name}`) === this.#lower);
    const added = statIfPresent(this.#upper, path) ? this.#upper.readdir(path) : [];
    return [...new Set([...kept, ...added])];
  }

  mkdir(path: string, mode?: number): void {
    if (statIfPresent(this, path)) throw new ErrnoError("EEXIST");
    this.#take(path).mkdir(path, mode);
  }

  rmdir(path: string): void {
    if (this.readdir(path).length > 0) throw new ErrnoError("ENOTEMPTY");
    this.#take(path).rmdir(path);
  }

  unlink(path: string): void {
    if (fileType(this.lstat(path)) === FileType.directory) throw new ErrnoError("EISDIR");
    this.#take(path).unlink(path);
  }

  rename(from: string, to: string): void {
    this.#take(from);
    this.#take(to).rename(from, to);
  }

  link(existing: string, path: string): void {
    this.#take(existing);
    this.#take(path).link(existing, path);
  }

  symlink(target: string, path: string): void {
    this.#take(path).symlink(target, path);
  }

  readlink(path: string): string {
    return this.#layerOf(path).readlink(path);
  }

  realpath(path: string): string {
    return this.#layerOf(path).realpath(path);
  }

  chmod(path: string, mode: number): void {
    this.#take(path).chmod(path, mode);
  }

  chown(path: string, uid: number, gid: number, followLinks: boolean): void {
    this.#take(path).chown(path, uid, gid, followLinks);
  }

  utimes(path: string, accessedNs: bigint, modifiedNs: bigint, followLinks: boolean): void {
    this.#take(path).utimes(path, accessedNs, modifiedNs, followLinks);
  }

  statvfs(path: string): VolumeStatus {
    return this.#layerOf(path).statvfs(path);
  }

  #layerOf(path: string): FileSystem {
    for (let each = withoutDots(path); this.#taken.size > 0 && each !== "/"; each = parentOf(each))
      if (this.#taken.has(each)) return this.#upper;
    return this.#lower;
  }

  /** Copies what is at the path into the upper layer, which it gives. */
  #take(typed: string): FileSystem {
    const path = withoutDots(typed);
    const upper = this.#upper;
    if (this.#layerOf(path) === upper) return upper;
    if (fileType(this.#lower.stat(parentOf(path))) !== FileType.directory) throw new ErrnoError("ENOTDIR");
    makeDirectories(upper, parentOf(path));
    const status = statIfPresent(this.#lower, path);
    if (status && fileType(status) === FileType.directory) {
      makeDirectories(upper, path);
      for (const name of this.#lower.readdir(path)) this.#take(`${path}/${name}`);
    } else if (status) {
      writeFile(upper, path, readFile(this.#lower, path));
      upper.chmod(path, status.mode & 0o7777);
    }
    this.#taken.add(path);
    return upper;
  }
}
