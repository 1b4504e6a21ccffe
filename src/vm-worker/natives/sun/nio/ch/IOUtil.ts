import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { DESCRIPTOR_LIMIT, descriptors } from "../../../unix/descriptors.ts";
import { orElse, orIOException } from "../../../unix/errors.ts";
import { emptyPipe, pipeEnd } from "../../../unix/pipes.ts";
import { onDescriptor } from "./FileDispatcherImpl.ts";

const IOV_MAX = 1024;

/** Gives how many bytes it threw away. */
function discard(vm: Vm, fd: number, most: number): number {
  return orElse(0, () => descriptors(vm).read(fd, new Uint8Array(most)));
}

export const ioUtilNatives = natives("sun/nio/ch/IOUtil", {
  "static initIDs()V": nothingToDo,
  "static fdVal(Ljava/io/FileDescriptor;)I": (vm, file) => vm.objects.getInt(file, "fd"),
  "static setfdVal(Ljava/io/FileDescriptor;I)V": (vm, file, fd) => vm.objects.setInt(file, "fd", fd),
  "static fdLimit()I": () => DESCRIPTOR_LIMIT,
  "static iovMax()I": () => IOV_MAX,
  "static makePipe(Z)J": (vm, isWriterBlocking) => {
    const pipe = { ...emptyPipe(), isWriterBlocking };
    const [source, sink] = [{ read: true }, { write: true }].map((flags) =>
      BigInt(orIOException(() => descriptors(vm).openPipe(pipeEnd(pipe, flags)))),
    );
    return (source << 32n) | sink;
  },
  // A channel in blocking mode polls when its pipe is not ready.
  "static configureBlocking(Ljava/io/FileDescriptor;Z)V": (vm, file, isBlocking) => {
    const { pipe, flags } = onDescriptor(vm, file, (table, fd) => table.description(fd));
    if (pipe && flags.write) pipe.isWriterBlocking = isBlocking;
  },
  "static write1(IB)I": (vm, fd, byte) => orIOException(() => descriptors(vm).write(fd, Uint8Array.of(byte))),
  "static drain(I)Z": (vm, fd) => discard(vm, fd, descriptors(vm).available(fd)) > 0,
  "static drain1(I)I": (vm, fd) => discard(vm, fd, 1),
});
