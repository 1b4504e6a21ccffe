import {
  ErrnoError,
  type FileStatus,
  type FileSystem,
  type OpenFile,
  type OpenFlags,
  type VolumeStatus,
} from "./file-system.ts";

/**
 * Joins file systems. A mounted one answers for its mount point and all below, and sees whole paths. A mount point's
 * parent need not exist, and does not list it. Symbolic links do not lead from one file system into another.
 */
export class MountTable implements FileSystem {
  readonly #root: FileSystem;
  readonly #mounts: readonly (readonly [string, FileSystem])[];

  constructor(root: FileSystem, mounts: Readonly<Record<string, FileSystem>>) {
    this.#root = root;
    this.#mounts = Object.entries(mounts).sort(([a], [b]) => b.length - a.length);
  }

  open(path: string, flags: OpenFlags, mode?: number): OpenFile {
    return this.#on(path, (files, at) => files.open(at, flags, mode));
  }

  stat(path: string): FileStatus {
    return this.#on(path, (files, at) => files.stat(at));
  }

  lstat(path: string): FileStatus {
    return this.#on(path, (files, at) => files.lstat(at));
  }

  access(path: string, modes: number): void {
    this.#on(path, (files, at) => files.access(at, modes));
  }

  readdir(path: string): string[] {
    return this.#on(path, (files, at) => files.readdir(at));
  }

  mkdir(path: string, mode?: number): void {
    this.#on(path, (files, at) => files.mkdir(at, mode));
  }

  rmdir(path: string): void {
    this.#on(path, (files, at) => files.rmdir(at));
  }

  unlink(path: string): void {
    this.#on(path, (files, at) => files.unlink(at));
  }

  rename(from: string, to: string): void {
    this.#onBoth(from, to, (files, first, second) => files.rename(first, second));
  }

  link(existing: string, path: string): void {
    this.#onBoth(existing, path, (files, first, second) => files.link(first, second));
  }

  symlink(target: string, path: string): void {
    this.#on(path, (files, at) => files.symlink(target, at));
  }

  readlink(path: string): string {
    return this.#on(path, (files, at) => files.readlink(at));
  }

  realpath(path: string): string {
    return this.#on(path, (files, at) => files.realpath(at));
  }

  chmod(path: string, mode: number): void {
    this.#on(path, (files, at) => files.chmod(at, mode));
  }

  chown(path: string, uid: number, gid: number, followLinks: boolean): void {
    this.#on(path, (files, at) => files.chown(at, uid, gid, followLinks));
  }

  utimes(path: string, accessedNs: bigint, modifiedNs: bigint, followLinks: boolean): void {
    this.#on(path, (files, at) => files.utimes(at, accessedNs, modifiedNs, followLinks));
  }

  statvfs(path: string): VolumeStatus {
    return this.#on(path, (files, at) => files.statvfs(at));
  }

  #on<T>(path: string, action: (files: FileSystem, path: string) => T): T {
    const plain = withoutDots(path);
    const mounted = this.#mountedAt(plain);
    if (mounted) return action(mounted, plain);
    // The root resolves `..` itself, after links, unless the path passes through a mount point that it lacks.
    return action(this.#root, plain !== path && this.#mountedAt(path) ? plain : path);
  }

  #onBoth(first: string, second: string, action: (files: FileSystem, first: string, second: string) => void): void {
    this.#on(first, (files, firstPath) =>
      this.#on(second, (others, secondPath) => {
        if (files !== others) throw new ErrnoError("EXDEV");
        action(files, firstPath, secondPath);
      }),
    );
  }

  #mountedAt(path: string): FileSystem | undefined {
    return this.#mounts.find(
      ([point]) => path === point || (path.startsWith(point) && path[point.length] === "/"),
    )?.[1];
  }
}

export function withoutDots(path: string): string {
  if (!path.includes("/.") && !path.includes("//")) return path;
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return `/${names.join("/")}`;
}
