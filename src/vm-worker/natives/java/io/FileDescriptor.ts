import { JavaError } from "../../../runtime/requests.ts";
import { natives, nothingToDo } from "../../native.ts";
import { descriptors } from "../../unix/descriptors.ts";
import { orIOException, succeeds } from "../../unix/errors.ts";

export const fileDescriptorNatives = natives("java/io/FileDescriptor", {
  "static initIDs()V": nothingToDo,
  // Only Windows has handles.
  "static getHandle(I)J": () => -1,
  "static getAppend(I)Z": (vm, fd) => descriptors(vm).appends(fd),
  "sync()V": (vm, self) => {
    if (succeeds(() => descriptors(vm).file(vm.objects.getInt(self, "fd")).sync())) return;
    throw new JavaError("java/io/SyncFailedException", "sync failed");
  },
  "close0()V": (vm, self) => {
    const fd = vm.objects.getInt(self, "fd");
    vm.objects.setInt(self, "fd", -1);
    if (fd !== -1) orIOException(() => descriptors(vm).close(fd));
  },
});

export const fileCleanableNatives = natives("java/io/FileCleanable", {
  "static cleanupClose0(IJ)V": (vm, fd) => {
    if (fd !== -1) orIOException(() => descriptors(vm).close(fd));
  },
});
