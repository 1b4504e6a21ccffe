import { ErrnoError } from "../../../host/file-system.ts";
import { natives, nothingToDo } from "../../native.ts";
import {
  onStream,
  openStream,
  readByte,
  readBytes,
  streamLength,
  streamPosition,
  writeByte,
  writeBytes,
} from "../../unix/streams.ts";

const O_RDWR = 2;

export const randomAccessFileNatives = natives("java/io/RandomAccessFile", {
  "static initIDs()V": nothingToDo,
  "open0(Ljava/lang/String;I)V": (vm, self, name, mode) => {
    const write = (mode & O_RDWR) !== 0;
    openStream(vm, self, name, { read: true, write, create: write });
  },
  "read0()I": readByte,
  "readBytes([BII)I": readBytes,
  "write0(I)V": writeByte,
  "writeBytes([BII)V": writeBytes,
  "getFilePointer()J": streamPosition,
  "length()J": streamLength,
  "seek0(J)V": (vm, self, position) => onStream(vm, self, (table, fd) => table.seek(fd, Number(position))),
  "setLength(J)V": (vm, self, length) =>
    onStream(vm, self, (table, fd) => {
      if (length < 0n || !vm.objects.getBoolean(self, "rw")) throw new ErrnoError("EINVAL");
      table.file(fd).truncate(Number(length));
      table.seek(fd, Math.min(table.position(fd), Number(length)));
    }),
});
