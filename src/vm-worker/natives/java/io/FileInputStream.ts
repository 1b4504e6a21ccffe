import { natives, nothingToDo } from "../../native.ts";
import { onStream, openStream, readByte, readBytes, streamLength, streamPosition } from "../../unix/streams.ts";

const MAX_INT = 2 ** 31 - 1;

export const fileInputStreamNatives = natives("java/io/FileInputStream", {
  "static initIDs()V": nothingToDo,
  "open0(Ljava/lang/String;)V": (vm, self, name) => openStream(vm, self, name, { read: true }),
  "read0()I": readByte,
  "readBytes([BII)I": readBytes,
  "length0()J": streamLength,
  "position0()J": streamPosition,
  "skip0(J)J": (vm, self, count) => {
    onStream(vm, self, (table, fd) => table.seek(fd, table.position(fd) + Number(count)));
    return count;
  },
  "available0()I": (vm, self) => onStream(vm, self, (table, fd) => Math.min(table.available(fd), MAX_INT)),
});
