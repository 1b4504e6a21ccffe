import { natives, nothingToDo } from "../../../native.ts";
import { DESCRIPTOR_LIMIT } from "../../../unix/descriptors.ts";

const IOV_MAX = 1024;

export const ioUtilNatives = natives("sun/nio/ch/IOUtil", {
  "static initIDs()V": nothingToDo,
  "static fdVal(Ljava/io/FileDescriptor;)I": (vm, file) => vm.objects.getInt(file, "fd"),
  "static setfdVal(Ljava/io/FileDescriptor;I)V": (vm, file, fd) => vm.objects.setInt(file, "fd", fd),
  "static fdLimit()I": () => DESCRIPTOR_LIMIT,
  "static iovMax()I": () => IOV_MAX,
});
