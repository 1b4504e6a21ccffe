import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";
import { descriptors } from "../../../unix/descriptors.ts";
import { orUnixException } from "../../../unix/errors.ts";

const CHUNK_BYTES = 64 * 1024;

export function copyFile(vm: Vm, target: number, source: number): void {
  orUnixException(() => {
    const table = descriptors(vm);
    const chunk = new Uint8Array(CHUNK_BYTES);
    for (let count = table.read(source, chunk); count > 0; count = table.read(source, chunk)) {
      table.write(target, chunk.subarray(0, count));
    }
  });
}

export const unixCopyFileNatives = natives("sun/nio/fs/UnixCopyFile", { "static transfer(IIJ)V": copyFile });
