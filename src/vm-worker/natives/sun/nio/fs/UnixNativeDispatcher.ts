import { Access, ErrnoError, type FileStatus, type OpenFlags, strerror } from "../../../../host/file-system.ts";
import { NULL, type Ref } from "../../../../memory/layout.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";
import { bytesAt, textAt, textToByteArray } from "../../../unix/buffers.ts";
import { absolutePath, descriptors, files } from "../../../unix/descriptors.ts";
import { orElse, orUnixException, succeeds } from "../../../unix/errors.ts";
import { handles } from "../../../unix/handles.ts";
import { userId } from "../../../unix/user.ts";
import { mountTables } from "./LinuxNativeDispatcher.ts";

/** futimes, futimens and lutimes. Without openat and extended attributes, the library does not call their natives. */
const CAPABILITIES = (1 << 2) | (1 << 3) | (1 << 4);
const NANOS_PER_SECOND = 1_000_000_000n;
const NANOS_PER_MICRO = 1000n;

/** The names that each open directory has yet to give, last first. */
const directories = handles<string[]>("unix.directories");

/** The values are those of Linux on x86-64. `O_NOFOLLOW` alone differs on Arm, where it is 0x8000. */
function openFlags(bits: number): OpenFlags {
  const has = (mask: number): boolean => (bits & mask) !== 0;
  return {
    read: !has(0x1),
    write: has(0x3),
    create: has(0x40),
    exclusive: has(0x80),
    truncate: has(0x200),
    append: has(0x400),
    noFollow: has(0x20000 | 0x8000),
  };
}

export function pathAt(vm: Vm, address: bigint): string {
  return absolutePath(vm, textAt(vm, address));
}

export function storeStatus({ objects }: Vm, attributes: Ref, status: FileStatus): void {
  objects.setInt(attributes, "st_mode", status.mode);
  objects.setInt(attributes, "st_nlink", status.links);
  objects.setInt(attributes, "st_uid", status.uid);
  objects.setInt(attributes, "st_gid", status.gid);
  objects.setLong(attributes, "st_ino", status.inode);
  objects.setLong(attributes, "st_dev", status.device);
  objects.setLong(attributes, "st_rdev", status.specialDevice);
  objects.setLong(attributes, "st_size", BigInt(status.size));
  for (const [name, nanos] of Object.entries({
    atime: status.accessedNs,
    mtime: status.modifiedNs,
    ctime: status.changedNs,
  })) {
    const fraction = ((nanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
    objects.setLong(attributes, `st_${name}_sec`, (nanos - fraction) / NANOS_PER_SECOND);
    objects.setLong(attributes, `st_${name}_nsec`, fraction);
  }
}

function unknownId(): never {
  throw new ErrnoError("ENOENT");
}

function unsupported(): never {
  throw new ErrnoError("ENOTSUP");
}

/** A system call, whose errno becomes a `UnixException`. */
function call<Args extends unknown[], Result>(action: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => orUnixException(() => action(...args));
}

export const unixNativeDispatcherNatives = natives("sun/nio/fs/UnixNativeDispatcher", {
  "static init()I": () => CAPABILITIES,
  "static getcwd()[B": (vm) => textToByteArray(vm, vm.host.workingDirectory),
  "static strerror(I)[B": (vm, errno) => textToByteArray(vm, strerror(errno)),

  "static open0(JII)I": call((vm, path, flags, mode) => descriptors(vm).open(pathAt(vm, path), openFlags(flags), mode)),
  "static dup(I)I": call((vm, fd) => descriptors(vm).duplicate(fd)),
  "static close0(I)V": (vm, fd) => succeeds(() => descriptors(vm).close(fd)),
  "static read(IJI)I": call((vm, fd, address, length) => descriptors(vm).read(fd, bytesAt(vm, address, length))),
  "static write(IJI)I": call((vm, fd, address, length) => descriptors(vm).write(fd, bytesAt(vm, address, length))),

  "static link0(JJ)V": call((vm, existing, path) => files(vm).link(pathAt(vm, existing), pathAt(vm, path))),
  "static symlink0(JJ)V": call((vm, target, path) => files(vm).symlink(textAt(vm, target), pathAt(vm, path))),
  "static unlink0(J)V": call((vm, path) => files(vm).unlink(pathAt(vm, path))),
  "static rename0(JJ)V": call((vm, from, to) => descriptors(vm).rename(pathAt(vm, from), pathAt(vm, to))),
  "static mkdir0(JI)V": call((vm, path, mode) => files(vm).mkdir(pathAt(vm, path), mode)),
  "static rmdir0(J)V": call((vm, path) => files(vm).rmdir(pathAt(vm, path))),
  "static mknod0(JIJ)V": call(unsupported),
  "static readlink0(J)[B": call((vm, path) => textToByteArray(vm, files(vm).readlink(pathAt(vm, path)))),
  "static realpath0(J)[B": call((vm, path) => textToByteArray(vm, files(vm).realpath(pathAt(vm, path)))),

  "static access0(JI)V": call((vm, path, modes) => files(vm).access(pathAt(vm, path), modes)),
  "static exists0(J)Z": (vm, path) => succeeds(() => files(vm).access(pathAt(vm, path), Access.exists)),
  "static stat1(J)I": (vm, path) => orElse(0, () => files(vm).stat(pathAt(vm, path)).mode),
  "static stat0(JLsun/nio/fs/UnixFileAttributes;)V": call((vm, path, into) =>
    storeStatus(vm, into, files(vm).stat(pathAt(vm, path))),
  ),
  "static lstat0(JLsun/nio/fs/UnixFileAttributes;)V": call((vm, path, into) =>
    storeStatus(vm, into, files(vm).lstat(pathAt(vm, path))),
  ),
  "static fstat(ILsun/nio/fs/UnixFileAttributes;)V": call((vm, fd, into) =>
    storeStatus(vm, into, descriptors(vm).file(fd).stat()),
  ),
  "static statvfs0(JLsun/nio/fs/UnixFileStoreAttributes;)V": call((vm, path, into) => {
    const volume = files(vm).statvfs(pathAt(vm, path));
    vm.objects.setLong(into, "f_frsize", BigInt(volume.blockSize));
    vm.objects.setLong(into, "f_blocks", BigInt(volume.blocks));
    vm.objects.setLong(into, "f_bfree", BigInt(volume.freeBlocks));
    vm.objects.setLong(into, "f_bavail", BigInt(volume.availableBlocks));
  }),

  "static chown0(JII)V": call((vm, path, uid, gid) => files(vm).chown(pathAt(vm, path), uid, gid, true)),
  "static lchown0(JII)V": call((vm, path, uid, gid) => files(vm).chown(pathAt(vm, path), uid, gid, false)),
  "static fchown(III)V": call((vm, fd, uid, gid) => descriptors(vm).file(fd).chown(uid, gid)),
  "static chmod0(JI)V": call((vm, path, mode) => files(vm).chmod(pathAt(vm, path), mode)),
  "static fchmod(II)V": call((vm, fd, mode) => descriptors(vm).file(fd).chmod(mode)),
  "static utimes0(JJJ)V": call((vm, path, accessed, modified) =>
    files(vm).utimes(pathAt(vm, path), accessed * NANOS_PER_MICRO, modified * NANOS_PER_MICRO, true),
  ),
  "static lutimes0(JJJ)V": call((vm, path, accessed, modified) =>
    files(vm).utimes(pathAt(vm, path), accessed * NANOS_PER_MICRO, modified * NANOS_PER_MICRO, false),
  ),
  "static futimes(IJJ)V": call((vm, fd, accessed, modified) =>
    descriptors(vm)
      .file(fd)
      .utimes(accessed * NANOS_PER_MICRO, modified * NANOS_PER_MICRO),
  ),
  "static futimens(IJJ)V": call((vm, fd, accessed, modified) => descriptors(vm).file(fd).utimes(accessed, modified)),

  "static opendir0(J)J": call((vm, path) => directories.add(vm, files(vm).readdir(pathAt(vm, path)).toReversed())),
  "static readdir(J)[B": (vm, directory) => {
    const name = directories.get(vm, directory).pop();
    return name === undefined ? NULL : textToByteArray(vm, name);
  },
  "static closedir(J)V": directories.remove,

  "static getpwuid(I)[B": call((vm, uid) => (uid === userId(vm) ? textToByteArray(vm, vm.host.userName) : unknownId())),
  "static getpwnam0(J)I": (vm, name) => (textAt(vm, name) === vm.host.userName ? userId(vm) : -1),
  "static getgrgid(I)[B": call(unknownId),
  "static getgrnam0(J)I": () => -1,

  "static fgetxattr0(IJJI)I": call(unsupported),
  "static fsetxattr0(IJJI)V": call(unsupported),
  "static fremovexattr0(IJ)V": call(unsupported),
  "static flistxattr(IJI)I": call(unsupported),

  // The only C stream that the library opens is the table of mounts.
  "static getlinelen(J)I": (vm, stream) => {
    const table = mountTables.get(vm, stream);
    return table.lines[table.next++]?.length ?? -1;
  },
  "static rewind(J)V": (vm, stream) => {
    mountTables.get(vm, stream).next = 0;
  },
});
