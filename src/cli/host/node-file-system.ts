import fs from "node:fs";
import {
  ErrnoError,
  type FileStatus,
  type FileSystem,
  FileType,
  fileType,
  type OpenFile,
  type OpenFlags,
} from "../../vm-worker/host/file-system.ts";
import { blockingCall, systemCall } from "./errno.ts";
import { toHostPath as host, toVmPath } from "./paths.ts";

/** The machine's own files. */
export const nodeFileSystem: FileSystem = {
  open: (path, flags, mode = 0o666) => openFile(systemCall(() => fs.openSync(host(path), openBits(flags), mode))),
  stat: (path) => status(systemCall(() => fs.statSync(host(path), statOptions))),
  lstat: (path) => status(systemCall(() => fs.lstatSync(host(path), statOptions))),
  access: (path, modes) => systemCall(() => fs.accessSync(host(path), modes)),
  readdir: (path) => systemCall(() => fs.readdirSync(host(path))),
  mkdir: (path, mode = 0o777) => systemCall(() => fs.mkdirSync(host(path), mode)),
  rmdir: (path) => systemCall(() => fs.rmdirSync(host(path))),
  unlink: (path) => systemCall(() => fs.unlinkSync(host(path))),
  rename: (from, to) => systemCall(() => fs.renameSync(host(from), host(to))),
  link: (existing, path) => systemCall(() => fs.linkSync(host(existing), host(path))),
  symlink: (target, path) => systemCall(() => fs.symlinkSync(host(target), host(path))),
  readlink: (path) => toVmPath(systemCall(() => fs.readlinkSync(host(path)))),
  realpath: (path) => toVmPath(systemCall(() => fs.realpathSync.native(host(path)))),
  chmod: (path, mode) => systemCall(() => fs.chmodSync(host(path), mode)),
  chown: (path, uid, gid, followLinks) =>
    systemCall(() => (followLinks ? fs.chownSync : fs.lchownSync)(host(path), uid, gid)),
  utimes: (path, accessedNs, modifiedNs, followLinks) =>
    systemCall(() => (followLinks ? fs.utimesSync : fs.lutimesSync)(host(path), time(accessedNs), time(modifiedNs))),
  statvfs(path) {
    const { bsize, blocks, bfree, bavail } = systemCall(() => fs.statfsSync(host(path)));
    return { blockSize: bsize, blocks, freeBlocks: bfree, availableBlocks: bavail };
  },
};

/** Loaders probe for many files that are not there, and Node's exception for that is slow to make. */
const statOptions = { bigint: true, throwIfNoEntry: false } as const;

export function writeAll(descriptor: number, bytes: Uint8Array, position: number | null): void {
  for (let done = 0; done < bytes.length; ) {
    const at = position === null ? null : position + done;
    done += blockingCall(() => fs.writeSync(descriptor, bytes, done, bytes.length - done, at));
  }
}

function openFile(descriptor: number): OpenFile {
  const type = fileType(systemCall(() => fs.fstatSync(descriptor)));
  const seekable = type === FileType.regular || type === FileType.directory || type === FileType.blockDevice;
  let open = true;
  // The system hands a closed descriptor's number to the next file that is opened.
  const whileOpen = (): number => {
    if (!open) throw new ErrnoError("EBADF");
    return descriptor;
  };
  return {
    seekable,
    read: (target, position) =>
      blockingCall(() => fs.readSync(whileOpen(), target, 0, target.length, seekable ? position : null)),
    write(source, position) {
      writeAll(whileOpen(), source, seekable ? position : null);
      return source.length;
    },
    stat: () => status(systemCall(() => fs.fstatSync(whileOpen(), { bigint: true }))),
    truncate: (size) => systemCall(() => fs.ftruncateSync(whileOpen(), size)),
    sync: () => systemCall(() => fs.fsyncSync(whileOpen())),
    chmod: (mode) => systemCall(() => fs.fchmodSync(whileOpen(), mode)),
    chown: (uid, gid) => systemCall(() => fs.fchownSync(whileOpen(), uid, gid)),
    utimes: (accessedNs, modifiedNs) =>
      systemCall(() => fs.futimesSync(whileOpen(), time(accessedNs), time(modifiedNs))),
    close() {
      if (!open) return;
      open = false;
      systemCall(() => fs.closeSync(descriptor));
    },
  };
}

function openBits(flags: OpenFlags): number {
  const { O_RDONLY, O_WRONLY, O_RDWR, O_APPEND, O_CREAT, O_EXCL, O_TRUNC, O_NOFOLLOW = 0 } = fs.constants;
  const writes = flags.write || flags.append;
  return (
    (writes ? (flags.read ? O_RDWR : O_WRONLY) : O_RDONLY) |
    (flags.append ? O_APPEND : 0) |
    (flags.create ? O_CREAT : 0) |
    (flags.create && flags.exclusive ? O_EXCL : 0) |
    (writes && flags.truncate ? O_TRUNC : 0) |
    (flags.noFollow ? O_NOFOLLOW : 0)
  );
}

function status(stats: fs.BigIntStats | undefined): FileStatus {
  if (!stats) throw new ErrnoError("ENOENT");
  return {
    mode: Number(stats.mode),
    size: Number(stats.size),
    inode: stats.ino,
    device: stats.dev,
    specialDevice: stats.rdev,
    links: Number(stats.nlink),
    uid: Number(stats.uid),
    gid: Number(stats.gid),
    accessedNs: stats.atimeNs,
    modifiedNs: stats.mtimeNs,
    changedNs: stats.ctimeNs,
    createdNs: stats.birthtimeNs,
  };
}

/**
 * Node takes seconds as a double and cuts them to microseconds, so this aims at the middle of the microsecond. It is a
 * string because Node reads a negative number as "now".
 */
function time(ns: bigint): string {
  const microseconds = Number(ns / 1000n);
  return String((microseconds + (microseconds % 1e6 === 0 ? 0 : 0.5)) / 1e6);
}
