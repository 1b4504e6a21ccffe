import { natives, nothingToDo } from "../../native.ts";
import { descriptors } from "../../unix/descriptors.ts";
import { orIOException } from "../../unix/errors.ts";

/** A mapping is a copy, and so is always loaded. */
export const mappedMemoryNatives = natives("java/nio/MappedMemoryUtils", {
  "static isLoaded0(JJJ)Z": () => true,
  "static load0(JJ)V": nothingToDo,
  "static unload0(JJ)V": nothingToDo,
  "static force0(Ljava/io/FileDescriptor;JJ)V": (vm, _, address, length) =>
    orIOException(() => descriptors(vm).mappings.writeBack(Number(address), Number(length))),
});
