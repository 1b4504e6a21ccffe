import type { Ref } from "../../../../memory/layout.ts";
import { langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { bytesAt } from "../../../unix/buffers.ts";
import { type Descriptors, descriptors } from "../../../unix/descriptors.ts";
import { onErrno, orIOException } from "../../../unix/errors.ts";
import { emptyPipe, pipeEnd } from "../../../unix/pipes.ts";

const END_OF_FILE = -1;
/** `IOStatus.UNAVAILABLE`, for a pipe that is empty or full. */
const UNAVAILABLE = -2;
const LOCKED = 0;
/** `Unsafe.addressSize()`. */
const ADDRESS_BYTES = 8;

export function onDescriptor<T>(vm: Vm, descriptor: Ref, action: (table: Descriptors, fd: number) => T): T {
  return orIOException(() => action(descriptors(vm), vm.objects.getInt(descriptor, "fd")));
}

function readOrUnavailable(table: Descriptors, fd: number, buffer: Uint8Array): number {
  return onErrno(
    () => table.read(fd, buffer),
    (error) => {
      if (error.code === "EAGAIN") return UNAVAILABLE;
      throw error;
    },
  );
}

/** Leaves the number taken but its pipe closed, which ends another thread's wait on it. */
function preClose(table: Descriptors, fd: number): void {
  const closed = table.openPipe(pipeEnd(emptyPipe(false), { read: true, write: true }));
  table.duplicate(closed, fd);
  table.close(closed);
}

/** Transfers the buffers of an `iovec` array in turn, until one falls short. */
function transferVector(vm: Vm, vector: bigint, count: number, transfer: (buffer: Uint8Array) => number): number {
  const word = (index: number): number => vm.memory.view.getUint32(Number(vector) + index * ADDRESS_BYTES, true);
  let total = 0;
  for (let index = 0; index < count; index++) {
    const buffer = bytesAt(vm, BigInt(word(2 * index)), word(2 * index + 1));
    const transferred = transfer(buffer);
    total += transferred;
    if (transferred < buffer.length) break;
  }
  return total;
}

export const fileDispatcherNatives = natives("sun/nio/ch/FileDispatcherImpl", {
  "static init()V": nothingToDo,
  "static read0(Ljava/io/FileDescriptor;JI)I": (vm, file, address, length) =>
    onDescriptor(vm, file, (table, fd) => readOrUnavailable(table, fd, bytesAt(vm, address, length))) || END_OF_FILE,
  "static pread0(Ljava/io/FileDescriptor;JIJ)I": (vm, file, address, length, position) =>
    onDescriptor(vm, file, (table, fd) => table.read(fd, bytesAt(vm, address, length), Number(position))) ||
    END_OF_FILE,
  "static readv0(Ljava/io/FileDescriptor;JI)J": (vm, file, vector, count) =>
    onDescriptor(vm, file, (table, fd) => {
      // A second read of standard input might have to wait, and a retry would lose what the first one gave.
      const buffers = table.file(fd).seekable ? count : 1;
      return transferVector(vm, vector, buffers, (buffer) => readOrUnavailable(table, fd, buffer)) || END_OF_FILE;
    }),
  "static write0(Ljava/io/FileDescriptor;JI)I": (vm, file, address, length) =>
    onDescriptor(vm, file, (table, fd) => table.write(fd, bytesAt(vm, address, length))) || UNAVAILABLE,
  "static pwrite0(Ljava/io/FileDescriptor;JIJ)I": (vm, file, address, length, position) =>
    onDescriptor(vm, file, (table, fd) => table.write(fd, bytesAt(vm, address, length), Number(position))),
  "static writev0(Ljava/io/FileDescriptor;JI)J": (vm, file, vector, count) =>
    onDescriptor(vm, file, (table, fd) => transferVector(vm, vector, count, (buffer) => table.write(fd, buffer))) ||
    UNAVAILABLE,
  "static force0(Ljava/io/FileDescriptor;Z)I": (vm, file) => {
    onDescriptor(vm, file, (table, fd) => table.file(fd).sync());
    return 0;
  },
  "static seek0(Ljava/io/FileDescriptor;J)J": (vm, file, position) =>
    onDescriptor(vm, file, (table, fd) => {
      if (position >= 0n) table.seek(fd, Number(position));
      return table.position(fd);
    }),
  "static truncate0(Ljava/io/FileDescriptor;J)I": (vm, file, size) => {
    onDescriptor(vm, file, (table, fd) => table.file(fd).truncate(Number(size)));
    return 0;
  },
  "static size0(Ljava/io/FileDescriptor;)J": (vm, file) =>
    onDescriptor(vm, file, (table, fd) => table.file(fd).stat().size),
  // The library itself keeps one program's locks apart. No host offers locks against other processes.
  "static lock0(Ljava/io/FileDescriptor;ZJJZ)I": () => LOCKED,
  "static release0(Ljava/io/FileDescriptor;JJ)V": nothingToDo,
  "static close0(Ljava/io/FileDescriptor;)V": (vm, file) =>
    onDescriptor(vm, file, (table, fd) => fd === -1 || table.close(fd)),
  "static preClose0(Ljava/io/FileDescriptor;)V": (vm, file) => onDescriptor(vm, file, preClose),
  "static closeIntFD(I)V": (vm, fd) => orIOException(() => fd === -1 || descriptors(vm).close(fd)),
  "static dup0(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;)V": (vm, from, to) =>
    onDescriptor(vm, from, (table, fd) => table.duplicate(fd, vm.objects.getInt(to, "fd"))),
  "static canTransferToFromOverlappedMap0()Z": () => true,
  "static setDirect0(Ljava/io/FileDescriptor;)I": () => {
    throw langError("UnsupportedOperationException", "Error setting up DirectIO");
  },
});
