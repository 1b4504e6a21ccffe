import { FileType, fileType } from "../../host/file-system.ts";
import type { Ref } from "../../memory/layout.ts";
import { fileDescriptorNatives } from "../../natives/java/io/FileDescriptor.ts";
import { randomAccessFileNatives } from "../../natives/java/io/RandomAccessFile.ts";
import { unixFileSystemNatives } from "../../natives/java/io/UnixFileSystem.ts";
import { natives, nothingToDo } from "../../natives/native.ts";
import { map, transferTo, UNSUPPORTED_CASE, unmap } from "../../natives/sun/nio/ch/FileChannelImpl.ts";
import { fileDispatcherNatives, onDescriptor } from "../../natives/sun/nio/ch/FileDispatcherImpl.ts";
import { nativeThreadNatives } from "../../natives/sun/nio/ch/NativeThread.ts";
import { copyFile } from "../../natives/sun/nio/fs/UnixCopyFile.ts";
import { pathAt, storeStatus, unixNativeDispatcherNatives } from "../../natives/sun/nio/fs/UnixNativeDispatcher.ts";
import { files } from "../../natives/unix/descriptors.ts";
import { onErrno, orElse, orUnixException } from "../../natives/unix/errors.ts";
import { PAGE_BYTES } from "../../natives/unix/mappings.ts";
import type { Vm } from "../../vm.ts";
import { movedTo, withZero } from "./renamed.ts";

const MAX_INT = 2 ** 31 - 1;
const AT_SYMLINK_NOFOLLOW = 0x100;

/** 0 for success. */
function errnoOf(call: () => void): number {
  const attempt = (): number => {
    call();
    return 0;
  };
  return onErrno(attempt, ({ errno }) => errno);
}

function typeOf(vm: Vm, file: Ref): number {
  return onDescriptor(vm, file, (table, fd) => orElse(0, () => fileType(table.file(fd).stat())));
}

export const fileNatives = [
  withZero(fileDescriptorNatives, "sync"),
  withZero(randomAccessFileNatives, "length", "readBytes", "setLength", "writeBytes"),
  withZero(
    unixFileSystemNatives,
    ...["checkAccess", "createDirectory", "createFileExclusively", "getLastModifiedTime", "getLength", "getSpace"],
    ...["list", "setLastModifiedTime", "setPermission", "setReadOnly"],
  ),
  natives("java/io/FileInputStream", {
    "isRegularFile0(Ljava/io/FileDescriptor;)Z": (vm, _, file) => typeOf(vm, file) === FileType.regular,
  }),
  natives("java/nio/MappedMemoryUtils", { "static registerNatives()V": nothingToDo }),

  // Pipes go through it.
  movedTo("sun/nio/ch/SocketDispatcher", fileDispatcherNatives),
  movedTo("sun/nio/ch/UnixDispatcher", fileDispatcherNatives),
  movedTo("sun/nio/ch/UnixFileDispatcherImpl", fileDispatcherNatives),
  natives("sun/nio/ch/UnixFileDispatcherImpl", {
    "static allocationGranularity0()J": () => PAGE_BYTES,
    "static available0(Ljava/io/FileDescriptor;)I": (vm, file) =>
      onDescriptor(vm, file, (table, fd) => Math.min(table.available(fd), MAX_INT)),
    "static isOther0(Ljava/io/FileDescriptor;)Z": (vm, file) =>
      ![FileType.regular, FileType.directory].some((type) => type === typeOf(vm, file)),
    "static map0(Ljava/io/FileDescriptor;IJJZ)J": map,
    "static unmap0(JJ)I": unmap,
  }),
  natives("sun/nio/ch/FileDispatcherImpl", {
    "static init0()V": nothingToDo,
    "static transferTo0(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;Z)J": transferTo,
    "static transferFrom0(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;JJZ)J": () => UNSUPPORTED_CASE,
  }),
  natives("sun/nio/ch/FileKey", {
    "static init(Ljava/io/FileDescriptor;[J)V": (vm, file, into) => {
      const { device, inode } = onDescriptor(vm, file, (table, fd) => table.file(fd).stat());
      vm.arrays.bytes(into).set(new Uint8Array(BigInt64Array.of(device, inode).buffer));
    },
  }),
  natives("sun/nio/ch/IOUtil", { "static writevMax()J": () => MAX_INT }),
  // -1 now stands for a virtual thread, and 0 for a call that needs no signal.
  natives("sun/nio/ch/NativeThread", { "static current0()J": () => 0 }),
  withZero(nativeThreadNatives, "signal"),

  withZero(unixNativeDispatcherNatives, "fchmod", "fchown", "fstat", "futimens", "read", "readdir", "write"),
  natives("sun/nio/fs/UnixNativeDispatcher", {
    // Without openat, extended attributes and birth times, the library does not call their natives.
    "static init()I": () => 0,
    "static fchmodatNoFollowSupported0()Z": () => false,
    "static access0(JI)I": (vm, path, modes) => errnoOf(() => files(vm).access(pathAt(vm, path), modes)),
    "static stat0(JLsun/nio/fs/UnixFileAttributes;)I": (vm, path, into) =>
      errnoOf(() => storeStatus(vm, into, files(vm).stat(pathAt(vm, path)))),
    // The folder is always the working one.
    "static utimensat0(IJJJI)V": (vm, _, path, accessed, modified, flags) =>
      orUnixException(() => files(vm).utimes(pathAt(vm, path), accessed, modified, !(flags & AT_SYMLINK_NOFOLLOW))),
  }),
  natives("sun/nio/fs/LinuxNativeDispatcher", {
    "static posix_fadvise(IJJI)I": () => 0,
    "static directCopy0(IIJ)I": (vm, target, source) => {
      copyFile(vm, target, source);
      return 0;
    },
  }),
  natives("sun/nio/fs/UnixFileSystem", { "static bufferedCopy0(IIJIJ)V": copyFile }),
];
