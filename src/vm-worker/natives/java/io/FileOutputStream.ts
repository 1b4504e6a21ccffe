import { natives, nothingToDo } from "../../native.ts";
import { openStream, writeByte, writeBytes } from "../../unix/streams.ts";

export const fileOutputStreamNatives = natives("java/io/FileOutputStream", {
  "static initIDs()V": nothingToDo,
  "open0(Ljava/lang/String;Z)V": (vm, self, name, append) =>
    openStream(vm, self, name, { write: true, create: true, append, truncate: !append }),
  "write(IZ)V": writeByte,
  "writeBytes([BIIZ)V": writeBytes,
});
