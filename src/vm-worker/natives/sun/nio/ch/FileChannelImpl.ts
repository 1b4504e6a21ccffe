import type { Ref } from "../../../../memory/layout.ts";
import { langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { descriptors } from "../../../unix/descriptors.ts";
import { ioException, orIOException } from "../../../unix/errors.ts";
import { PAGE_BYTES } from "../../../unix/mappings.ts";
import { onDescriptor } from "./FileDispatcherImpl.ts";

const MAP_MODES = ["read", "write", "private"] as const;
const MAX_TRANSFER_BYTES = 0x7ffff000;
const CHUNK_BYTES = 64 * 1024;
/** `IOStatus.UNSUPPORTED_CASE`: the library then writes by itself, and waits where it must. */
export const UNSUPPORTED_CASE = -6;

export function map(vm: Vm, file: Ref, mode: number, offset: bigint, length: bigint, synchronous: boolean): number {
  if (synchronous) throw ioException("map with mode MAP_SYNC unsupported");
  const address = onDescriptor(vm, file, (table, fd) => table.map(fd, Number(offset), Number(length), MAP_MODES[mode]));
  if (address === 0) throw langError("OutOfMemoryError", "Map failed");
  return address;
}

export function unmap(vm: Vm, address: bigint): number {
  orIOException(() => descriptors(vm).unmap(Number(address)));
  return 0;
}

export function transferTo(vm: Vm, source: Ref, position: bigint, count: bigint, target: Ref): number {
  return onDescriptor(vm, source, (table, fd) => {
    if (table.description(vm.objects.getInt(target, "fd")).pipe) return UNSUPPORTED_CASE;
    const chunk = new Uint8Array(CHUNK_BYTES);
    for (let total = 0; ; ) {
      const read = table.read(fd, chunk.subarray(0, Number(count) - total), Number(position) + total);
      if (read === 0) return total;
      total += table.write(vm.objects.getInt(target, "fd"), chunk.subarray(0, read));
    }
  });
}

export const fileChannelNatives = natives("sun/nio/ch/FileChannelImpl", {
  "static initIDs()J": () => PAGE_BYTES,
  "map0(IJJZ)J": (vm, self, ...rest) => map(vm, vm.objects.getReference(self, "fd"), ...rest),
  "static unmap0(JJ)I": unmap,
  "static maxDirectTransferSize0()I": () => MAX_TRANSFER_BYTES,
  "transferTo0(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;)J": (vm, _, ...rest) => transferTo(vm, ...rest),
});

export const fileKeyNatives = natives("sun/nio/ch/FileKey", {
  "static initIDs()V": nothingToDo,
  "init(Ljava/io/FileDescriptor;)V": (vm, self, file) => {
    const { device, inode } = onDescriptor(vm, file, (table, fd) => table.file(fd).stat());
    vm.objects.setLong(self, "st_dev", device);
    vm.objects.setLong(self, "st_ino", inode);
  },
});
