import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";
import { absolutePath, descriptors, files } from "../../../unix/descriptors.ts";
import { onErrno } from "../../../unix/errors.ts";

function errnoOf(action: () => unknown): number {
  const attempt = (): number => {
    action();
    return 0;
  };
  return onErrno(attempt, ({ errno }) => errno);
}

/** Gives the descriptor, or 0, and the errno. As with a channel's locks, other processes are not kept out. */
function lock(vm: Vm, path: string, mode: number, isShared: boolean): [number, number] {
  const flags = isShared ? { read: true } : { write: true, create: true };
  return onErrno<[number, number], [number, number]>(
    () => [descriptors(vm).open(absolutePath(vm, path), flags, mode), 0],
    ({ errno }) => [0, errno],
  );
}

export const preferencesNatives = natives("java/util/prefs/FileSystemPreferences", {
  "static lockFile0(Ljava/lang/String;IZ)[I": (vm, path, mode, isShared) => {
    const result = vm.arrays.create("[I", 2);
    vm.arrays.ints(result).set(lock(vm, vm.strings.read(path), mode, isShared));
    return result;
  },
  "static unlockFile0(I)I": (vm, fd) => errnoOf(() => descriptors(vm).close(fd)),
  "static chmod(Ljava/lang/String;I)I": (vm, path, mode) =>
    errnoOf(() => files(vm).chmod(absolutePath(vm, vm.strings.read(path)), mode)),
});
