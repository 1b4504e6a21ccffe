import { ErrnoError, FileType, fileType, type OpenFlags } from "../../host/file-system.ts";
import type { Ref } from "../../memory/layout.ts";
import { JavaError, nonNull } from "../../runtime/requests.ts";
import type { Vm } from "../../vm.ts";
import { bytesOf } from "./buffers.ts";
import { absolutePath, type Descriptors, descriptors } from "./descriptors.ts";
import { ioException, onErrno, orIOException } from "./errors.ts";

// What FileInputStream, FileOutputStream and RandomAccessFile share. Each keeps a FileDescriptor in its field `fd`.

export function openStream(vm: Vm, stream: Ref, name: Ref, flags: OpenFlags): void {
  const path = vm.strings.read(nonNull(name));
  const table = descriptors(vm);
  const open = (): number => {
    const opened = table.open(absolutePath(vm, path), flags);
    if (fileType(table.file(opened).stat()) !== FileType.directory) return opened;
    table.close(opened);
    throw new ErrnoError("EISDIR");
  };
  const fd = onErrno(open, (error) => {
    throw new JavaError("java/io/FileNotFoundException", `${path} (${error.message})`);
  });
  const descriptor = vm.objects.getReference(stream, "fd");
  vm.objects.setInt(descriptor, "fd", fd);
  vm.objects.setBoolean(descriptor, "append", flags.append === true);
}

export function onStream<T>(vm: Vm, stream: Ref, action: (table: Descriptors, fd: number) => T): T {
  const fd = vm.objects.getInt(vm.objects.getReference(stream, "fd"), "fd");
  if (fd === -1) throw ioException("Stream Closed");
  return orIOException(() => action(descriptors(vm), fd));
}

export function readByte(vm: Vm, stream: Ref): number {
  const byte = new Uint8Array(1);
  return onStream(vm, stream, (table, fd) => table.read(fd, byte)) === 0 ? -1 : byte[0];
}

export function readBytes(vm: Vm, stream: Ref, array: Ref, offset: number, length: number): number {
  const target = bytesOf(vm, array, offset, length);
  return length === 0 ? 0 : onStream(vm, stream, (table, fd) => table.read(fd, target)) || -1;
}

export function writeByte(vm: Vm, stream: Ref, byte: number): void {
  onStream(vm, stream, (table, fd) => table.write(fd, Uint8Array.of(byte)));
}

export function writeBytes(vm: Vm, stream: Ref, array: Ref, offset: number, length: number): void {
  const source = bytesOf(vm, array, offset, length);
  if (length > 0) onStream(vm, stream, (table, fd) => table.write(fd, source));
}

export function streamLength(vm: Vm, stream: Ref): number {
  return onStream(vm, stream, (table, fd) => table.file(fd).stat().size);
}

export function streamPosition(vm: Vm, stream: Ref): number {
  return onStream(vm, stream, (table, fd) => table.position(fd));
}
