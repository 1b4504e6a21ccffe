import { ErrnoError, type FileSystem, type OpenFile, type OpenFlags } from "../../host/file-system.ts";
import { resolvePath, statIfPresent } from "../../host/files.ts";
import type { Host } from "../../host/host.ts";
import type { Vm } from "../../vm.ts";
import { type Mapping, Mappings } from "./mappings.ts";
import { type Description, identityOf, lostFile, STANDARD_STREAMS, standardStream } from "./open-files.ts";
import { pipeFile } from "./pipes.ts";

/** The most files that a program can have open. */
export const DESCRIPTOR_LIMIT = 65536;

interface SavedFiles {
  /** By descriptor. Duplicates share one description. */
  readonly table: (Description | undefined)[];
  readonly mappings: Mapping[];
}

/** Saved state is copied on a restore, so the copy finds no host files here and opens its own. */
const attached = new WeakMap<SavedFiles, Descriptors>();

export function descriptors(vm: Vm): Descriptors {
  const saved = vm.saved<SavedFiles>("unix.files", () => ({
    table: STANDARD_STREAMS.map((path) => ({ path, flags: {}, identity: path, position: 0 })),
    mappings: [],
  }));
  const known = attached.get(saved) ?? new Descriptors(vm, saved);
  attached.set(saved, known);
  return known;
}

/** The host's files. A restored VM opens its files again before the program can rename or delete one. */
export function files(vm: Vm): FileSystem {
  descriptors(vm);
  return vm.host.files;
}

export function absolutePath(vm: Vm, path: string): string {
  if (path === "") throw new ErrnoError("ENOENT");
  return resolvePath(vm.host.workingDirectory, path);
}

/** The descriptor table of a Unix process, over the host's files. */
export class Descriptors {
  readonly mappings: Mappings;
  private readonly vm: Vm;
  private readonly host: Host;
  private readonly steering: Vm["steering"];
  private readonly table: (Description | undefined)[];
  private readonly hostFiles = new Map<Description, OpenFile>();

  constructor(vm: Vm, saved: SavedFiles) {
    this.vm = vm;
    this.host = vm.host;
    this.steering = vm.steering;
    this.table = saved.table;
    this.mappings = new Mappings(vm, saved.mappings, (description) => this.fileOf(description));
    for (const description of new Set([...saved.table, ...saved.mappings.map((mapping) => mapping.description)])) {
      if (description) this.hostFiles.set(description, this.reopen(description));
    }
  }

  get count(): number {
    return this.table.filter((description) => description !== undefined).length;
  }

  open(path: string, flags: OpenFlags, mode?: number): number {
    const fd = this.lowestFree();
    const file = this.openOnHost(path, flags, mode);
    const description = { path, flags, identity: identityOf(file.stat()), position: 0 };
    this.table[fd] = description;
    this.hostFiles.set(description, file);
    return fd;
  }

  openPipe(end: Description): number {
    const fd = this.lowestFree();
    this.table[fd] = end;
    this.hostFiles.set(end, this.reopen(end));
    return fd;
  }

  /** Makes `to` another descriptor for the open file of `from`. */
  duplicate(from: number, to = this.lowestFree()): number {
    const description = this.description(from);
    const replaced = this.table[to];
    this.table[to] = description;
    if (replaced) this.release(replaced);
    return to;
  }

  close(fd: number): void {
    const description = this.description(fd);
    this.table[fd] = undefined;
    this.release(description);
  }

  /** What the end of a process does: mapped files get their changes, and the host gets its handles back. */
  closeAll(): void {
    try {
      this.mappings.writeBack(0, Number.POSITIVE_INFINITY);
    } finally {
      for (const file of this.hostFiles.values()) file.close();
      this.hostFiles.clear();
    }
  }

  file(fd: number): OpenFile {
    return this.fileOf(this.description(fd));
  }

  /** Gives 0 at the end of the file. With `at`, the descriptor's position is neither used nor moved. */
  read(fd: number, target: Uint8Array, at?: number): number {
    const description = this.description(fd);
    const position = at ?? description.position;
    this.mappings.beforeRead(description, position, target.length);
    const count = this.fileOf(description).read(target, position);
    if (this.steering && /^\/dev\/u?random$/.test(description.path)) this.steering.entropy(target);
    if (at === undefined) description.position += count;
    return count;
  }

  write(fd: number, source: Uint8Array, at?: number): number {
    const description = this.description(fd);
    const file = this.fileOf(description);
    const position = description.flags.append ? file.stat().size : (at ?? description.position);
    const count = file.write(source, position);
    this.mappings.afterWrite(description, position, source);
    if (at === undefined) description.position = position + count;
    return count;
  }

  position(fd: number): number {
    return this.file(fd).seekable ? this.description(fd).position : 0;
  }

  seek(fd: number, position: number): void {
    if (!this.file(fd).seekable) throw new ErrnoError("ESPIPE");
    if (position < 0) throw new ErrnoError("EINVAL");
    this.description(fd).position = position;
  }

  /** How many bytes a read would give without waiting. */
  available(fd: number): number {
    const { path, position, pipe } = this.description(fd);
    if (pipe) return pipe.bytes.length;
    if (path === STANDARD_STREAMS[0]) return Math.max(0, this.host.console.available());
    return Math.max(0, this.file(fd).stat().size - position);
  }

  appends(fd: number): boolean {
    return this.table[fd]?.flags.append === true;
  }

  rename(from: string, to: string): void {
    this.host.files.rename(from, to);
    for (const description of this.hostFiles.keys()) {
      const { path } = description;
      if (path === from || path.startsWith(`${from}/`)) description.path = to + path.slice(from.length);
    }
  }

  /** Gives the address of the mapping, or 0 if there is no room for it. */
  map(fd: number, offset: number, length: number, mode: Mapping["mode"]): number {
    return this.mappings.map(this.description(fd), offset, length, mode);
  }

  unmap(address: number): void {
    const description = this.mappings.unmap(address);
    if (description) this.release(description);
  }

  description(fd: number): Description {
    const description = this.table[fd];
    if (!description) throw new ErrnoError("EBADF");
    return description;
  }

  private fileOf(description: Description): OpenFile {
    const file = this.hostFiles.get(description);
    if (!file) throw new ErrnoError("EBADF");
    return file;
  }

  /** The standard streams' numbers are never given out again, so that no stray print lands in a user's file. */
  private lowestFree(): number {
    const free = this.table.indexOf(undefined, STANDARD_STREAMS.length);
    if (free < 0 && this.table.length >= DESCRIPTOR_LIMIT) throw new ErrnoError("EMFILE");
    return free < 0 ? this.table.length : free;
  }

  private release(description: Description): void {
    if (this.table.includes(description) || this.mappings.uses(description)) return;
    const file = this.fileOf(description);
    this.hostFiles.delete(description);
    file.close();
  }

  private openOnHost(path: string, flags: OpenFlags, mode?: number): OpenFile {
    const stream = STANDARD_STREAMS.indexOf(path);
    return stream < 0 ? this.host.files.open(path, flags, mode) : standardStream(this.host.console, stream);
  }

  private reopen({ path, flags: { read, write, append }, identity, pipe }: Description): OpenFile {
    if (pipe) return pipeFile(this.vm, pipe, { read, write });
    if (!STANDARD_STREAMS.includes(path)) {
      const status = statIfPresent(this.host.files, path);
      if (!status || identityOf(status) !== identity) return lostFile(path);
    }
    return this.openOnHost(path, { read, write, append });
  }
}
