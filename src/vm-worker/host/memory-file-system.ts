import { BytesContent, type FileContent } from "./file-content.ts";
import {
  Access,
  ErrnoError,
  type FileStatus,
  type FileSystem,
  FileType,
  fileType,
  type OpenFile,
  type OpenFlags,
  type VolumeStatus,
} from "./file-system.ts";
import { makeDirectories } from "./files.ts";
import {
  cloneNode,
  type DirectoryNode,
  type FileNode,
  filesBelow,
  locate,
  type MemoryNode,
  type NodeAttributes,
  type Place,
} from "./memory-nodes.ts";

export interface MemoryFileSystemOptions {
  /** Milliseconds since 1970, for the files' times. */
  readonly now?: () => number;
  /** Writes beyond this many bytes in all fail with ENOSPC, before they exhaust the host's memory. */
  readonly capacity?: number;
  /** So does making more files, folders and links than this. */
  readonly maxNames?: number;
  /** `st_dev`, which tells apart the file systems of one mount table. */
  readonly device?: bigint;
}

/** Paths are relative to the watched directory. A renamed file is deleted under one name and written under another. */
export interface FileChanges {
  readonly written: string[];
  readonly deleted: string[];
}

/** The user and group that own every file, and that the program runs as. */
export const memoryOwnerId = 1000;

const blockSize = 4096;
const umask = 0o022;

/** Files in memory: the page's workspace, and the tree of the runtime image. Only the owner's permissions count. */
export class MemoryFileSystem implements FileSystem {
  readonly #options: Required<MemoryFileSystemOptions>;
  #root: DirectoryNode;
  /** The source of inode numbers and revisions. It moves whenever a name or a content changes. */
  #counter = 0;
  #usedBytes = 0;
  #names = 0;
  #readOnly = false;

  constructor({
    now = Date.now,
    capacity = 512 * 2 ** 20,
    maxNames = 200_000,
    device = 1n,
  }: MemoryFileSystemOptions = {}) {
    this.#options = { now, capacity, maxNames, device };
    this.#root = this.#newDirectory(0o777);
  }

  /** Adds a file, and the directories above it. `mode` includes the file's type. */
  attach(path: string, content: FileContent, mode: number): void {
    makeDirectories(this, path.slice(0, path.lastIndexOf("/")));
    this.#insert(this.#vacant(path), this.#newFile(content, mode));
    this.#usedBytes += content.size;
  }

  /** Makes every later change fail with EROFS. Devices can still be written to. */
  freeze(): this {
    this.#readOnly = true;
    return this;
  }

  /** An independent copy, with the same inode numbers and times. */
  clone(options: Pick<MemoryFileSystemOptions, "now"> = {}): MemoryFileSystem {
    const copy = new MemoryFileSystem({ ...this.#options, ...options });
    copy.#root = cloneNode(this.#root) as DirectoryNode;
    copy.#counter = this.#counter;
    copy.#usedBytes = this.#usedBytes;
    copy.#names = this.#names;
    copy.#readOnly = this.#readOnly;
    return copy;
  }

  /** The paths, from `directory`, of all files below it. */
  listFiles(directory: string): string[] {
    return [...this.#revisions(directory).keys()];
  }

  /** The memory of all its files. */
  buffers(): Uint8Array[] {
    return [...filesBelow(this.#root)].flatMap(([, { content }]) => (content.buffer ? [content.buffer] : []));
  }

  /**
   * Each call of the result lists the files below `directory` that changed since the call before. The first compares
   * with `since` as it is now, which may be an earlier or a later state of these files.
   */
  watch(directory: string, since: MemoryFileSystem = this): () => FileChanges {
    let seenAt = since.#counter;
    let seen = since.#revisions(directory);
    return () => {
      if (seenAt === this.#counter) return { written: [], deleted: [] };
      const before = seen;
      seenAt = this.#counter;
      seen = this.#revisions(directory);
      return {
        written: [...seen.keys()].filter((path) => before.get(path) !== seen.get(path)),
        deleted: [...before.keys()].filter((path) => !seen.has(path)),
      };
    };
  }

  open(path: string, flags: OpenFlags, mode = 0o666): OpenFile {
    const exclusive = flags.create && flags.exclusive;
    const place = locate(this.#root, path, !flags.noFollow && !exclusive);
    if (!place.node) {
      if (!flags.create) throw new ErrnoError("ENOENT");
      if (path.endsWith("/")) throw new ErrnoError("EISDIR");
      const created = this.#newFile(new BytesContent(), FileType.regular | (mode & 0o7777 & ~umask));
      this.#insert(place, created);
      return this.#openNode(created, flags);
    }
    const { node } = place;
    const writes = flags.write || flags.append;
    if (exclusive) throw new ErrnoError("EEXIST");
    if (node.kind === "link") throw new ErrnoError("ELOOP");
    if (node.kind === "directory" && writes) throw new ErrnoError("EISDIR");
    this.#permit(node, (flags.read ? Access.read : 0) | (writes ? Access.write : 0));
    const file = this.#openNode(node, flags);
    if (writes && flags.truncate) file.truncate(0);
    return file;
  }

  stat(path: string): FileStatus {
    return this.#status(this.#existing(path, true).node);
  }

  lstat(path: string): FileStatus {
    return this.#status(this.#existing(path, false).node);
  }

  access(path: string, modes: number): void {
    this.#permit(this.#existing(path, true).node, modes);
  }

  readdir(path: string): string[] {
    const { node } = this.#existing(path, true);
    if (node.kind !== "directory") throw new ErrnoError("ENOTDIR");
    this.#permit(node, Access.read);
    return [...node.entries.keys()].sort();
  }

  mkdir(path: string, mode = 0o777): void {
    this.#insert(this.#vacant(path), this.#newDirectory(mode));
  }

  rmdir(path: string): void {
    const place = this.#existing(path, false);
    if (place.node.kind !== "directory") throw new ErrnoError("ENOTDIR");
    this.#remove(place);
  }

  unlink(path: string): void {
    const place = this.#existing(path, false);
    if (place.node.kind === "directory") throw new ErrnoError("EISDIR");
    this.#remove(place);
  }

  rename(from: string, to: string): void {
    const source = locate(this.#root, from, false);
    const target = locate(this.#root, to, false);
    const { node } = source;
    if (!node) throw new ErrnoError("ENOENT");
    if (node === target.node) return;
    if (node === this.#root) throw new ErrnoError("EBUSY");
    if (target.path.startsWith(`${source.path}/`)) throw new ErrnoError("EINVAL");
    if (source.path.startsWith(`${target.path}/`)) throw new ErrnoError("ENOTEMPTY");
    this.#permit(source.parent, Access.write);
    if (target.node) {
      if (node.kind === "directory" && target.node.kind !== "directory") throw new ErrnoError("ENOTDIR");
      if (node.kind !== "directory" && target.node.kind === "directory") throw new ErrnoError("EISDIR");
      this.#remove({ ...target, node: target.node });
    }
    this.#insert(target, node, 0);
    source.parent.entries.delete(source.name);
    this.#touch(source.parent);
  }

  link(existing: string, path: string): void {
    const { node } = this.#existing(existing, false);
    const place = this.#vacant(path);
    if (node.kind === "directory") throw new ErrnoError("EPERM");
    this.#insert(place, node);
    node.links++;
  }

  symlink(target: string, path: string): void {
    if (target === "") throw new ErrnoError("ENOENT");
    this.#insert(this.#vacant(path), { ...this.#newAttributes(FileType.symbolicLink | 0o777), kind: "link", target });
  }

  readlink(path: string): string {
    const { node } = this.#existing(path, false);
    if (node.kind !== "link") throw new ErrnoError("EINVAL");
    return node.target;
  }

  realpath(path: string): string {
    return this.#existing(path, true).path;
  }

  chmod(path: string, mode: number): void {
    this.#chmod(this.#existing(path, true).node, mode);
  }

  chown(path: string, uid: number, gid: number, followLinks: boolean): void {
    this.#chown(this.#existing(path, followLinks).node, uid, gid);
  }

  utimes(path: string, accessedNs: bigint, modifiedNs: bigint, followLinks: boolean): void {
    this.#setAttributes(this.#existing(path, followLinks).node, { accessedNs, modifiedNs });
  }

  statvfs(path: string): VolumeStatus {
    this.#existing(path, true);
    const blocks = Math.floor(this.#options.capacity / blockSize);
    const freeBlocks = this.#readOnly ? 0 : Math.max(0, blocks - Math.ceil(this.#usedBytes / blockSize));
    return { blockSize, blocks, freeBlocks, availableBlocks: freeBlocks };
  }

  #openNode(node: FileNode | DirectoryNode, flags: OpenFlags): OpenFile {
    let open = true;
    const file = (allowed: boolean | undefined): FileNode => {
      if (!open || !allowed) throw new ErrnoError("EBADF");
      if (node.kind === "directory") throw new ErrnoError("EISDIR");
      return node;
    };
    const writable = flags.write || flags.append;
    return {
      seekable: !isDevice(node),
      read: (target, position) => file(flags.read).content.read(target, position),
      write: (source, position) => {
        const target = file(writable);
        const start = flags.append ? target.content.size : position;
        if (source.length === 0) return 0;
        this.#willResize(target, Math.max(target.content.size, start + source.length));
        target.content.write(source, start);
        return source.length;
      },
      truncate: (size) => {
        const target = file(writable);
        this.#willResize(target, size);
        target.content.truncate(size);
      },
      stat: () => this.#status(node),
      sync() {},
      chmod: (mode) => this.#chmod(node, mode),
      chown: (uid, gid) => this.#chown(node, uid, gid),
      utimes: (accessedNs, modifiedNs) => this.#setAttributes(node, { accessedNs, modifiedNs }),
      close() {
        open = false;
      },
    };
  }

  #willResize(file: FileNode, size: number): void {
    if (isDevice(file)) return;
    const usedBytes = this.#usedBytes + size - (file.links > 0 ? file.content.size : 0);
    if (usedBytes > this.#options.capacity) throw new ErrnoError("ENOSPC");
    if (file.links > 0) this.#usedBytes = usedBytes;
    this.#touch(file);
    file.revision = this.#counter;
  }

  #existing(path: string, followLinks: boolean): Place & { node: MemoryNode } {
    const place = locate(this.#root, path, followLinks);
    if (!place.node) throw new ErrnoError("ENOENT");
    return { ...place, node: place.node };
  }

  #vacant(path: string): Place {
    const place = locate(this.#root, path, false);
    if (place.node) throw new ErrnoError("EEXIST");
    return place;
  }

  #insert({ parent, name }: Place, node: MemoryNode, newNames = 1): void {
    this.#permit(parent, Access.write);
    if (this.#names + newNames > this.#options.maxNames) throw new ErrnoError("ENOSPC");
    this.#names += newNames;
    parent.entries.set(name, node);
    this.#touch(parent);
  }

  #remove({ parent, name, node }: Place & { node: MemoryNode }): void {
    if (node === this.#root) throw new ErrnoError("EBUSY");
    this.#permit(parent, Access.write);
    if (node.kind === "directory" && node.entries.size > 0) throw new ErrnoError("ENOTEMPTY");
    parent.entries.delete(name);
    this.#names--;
    this.#touch(parent);
    if (--node.links === 0 && node.kind === "file") this.#usedBytes -= node.content.size;
  }

  #permit(node: MemoryNode, modes: number): void {
    if (modes & Access.write && this.#readOnly && !isDevice(node)) throw new ErrnoError("EROFS");
    if (((node.mode >> 6) & modes) !== modes) throw new ErrnoError("EACCES");
  }

  #chmod(node: MemoryNode, mode: number): void {
    this.#setAttributes(node, { mode: fileType(node) | (mode & 0o7777) });
  }

  #chown(node: MemoryNode, uid: number, gid: number): void {
    this.#setAttributes(node, { uid: uid === -1 ? node.uid : uid, gid: gid === -1 ? node.gid : gid });
  }

  #setAttributes(node: MemoryNode, attributes: Partial<NodeAttributes>): void {
    if (this.#readOnly) throw new ErrnoError("EROFS");
    Object.assign(node, attributes, { changedNs: this.#nowNs() });
  }

  #touch(node: MemoryNode): void {
    this.#counter++;
    node.modifiedNs = node.changedNs = this.#nowNs();
  }

  #nowNs(): bigint {
    return BigInt(Math.floor(this.#options.now())) * 1_000_000n;
  }

  #newAttributes(mode: number): NodeAttributes {
    const now = this.#nowNs();
    const times = { accessedNs: now, modifiedNs: now, changedNs: now, createdNs: now };
    return { mode, inode: ++this.#counter, links: 1, uid: memoryOwnerId, gid: memoryOwnerId, ...times };
  }

  #newFile(content: FileContent, mode: number): FileNode {
    return { ...this.#newAttributes(mode), kind: "file", content, revision: this.#counter };
  }

  #newDirectory(mode: number): DirectoryNode {
    const attributes = this.#newAttributes(FileType.directory | (mode & 0o7777 & ~umask));
    return { ...attributes, kind: "directory", entries: new Map() };
  }

  #status(node: MemoryNode): FileStatus {
    const { mode, links, uid, gid, accessedNs, modifiedNs, changedNs, createdNs } = node;
    const size = node.kind === "file" ? node.content.size : node.kind === "link" ? node.target.length : blockSize;
    const identity = { inode: BigInt(node.inode), device: this.#options.device, specialDevice: 0n };
    return { mode, size, ...identity, links, uid, gid, accessedNs, modifiedNs, changedNs, createdNs };
  }

  #revisions(directory: string): Map<string, number> {
    const { node } = locate(this.#root, directory, true);
    if (node?.kind !== "directory") return new Map();
    return new Map([...filesBelow(node)].map(([path, file]) => [path, file.revision]));
  }
}

function isDevice(node: MemoryNode): boolean {
  return fileType(node) === FileType.characterDevice;
}
