import { utf8toStringLoose } from "@exodus/bytes/utf8.js";
import { readRange } from "../../../../host/files.ts";
import type { Vm } from "../../../../vm.ts";
import { natives, nothingToDo } from "../../../native.ts";
import { textAt, textToByteArray } from "../../../unix/buffers.ts";
import { files } from "../../../unix/descriptors.ts";
import { orElse } from "../../../unix/errors.ts";
import { handles } from "../../../unix/handles.ts";

/** A host without a table of mounts, such as the page, is one volume. */
const SINGLE_VOLUME = "vitrine / vitrine rw";
/** Files under `/proc` report no size. */
const MAX_TABLE_BYTES = 1 << 20;

export const mountTables = handles<{ readonly lines: readonly string[]; next: number }>("unix.mounts");

function readTable(vm: Vm, path: string): string {
  const file = files(vm).open(path, { read: true });
  try {
    return utf8toStringLoose(readRange(file, 0, MAX_TABLE_BYTES));
  } finally {
    file.close();
  }
}

export const linuxNativeDispatcherNatives = natives("sun/nio/fs/LinuxNativeDispatcher", {
  "static init()V": nothingToDo,
  "static setmntent0(JJ)J": (vm, path) => {
    const text = orElse(SINGLE_VOLUME, () => readTable(vm, textAt(vm, path)));
    return mountTables.add(vm, { lines: text.trim().split("\n"), next: 0 });
  },
  "static getmntent0(JLsun/nio/fs/UnixMountEntry;JI)I": (vm, stream, entry) => {
    const table = mountTables.get(vm, stream);
    if (table.next >= table.lines.length) return -1;
    const columns = table.lines[table.next++].split(" ");
    for (const [index, field] of ["name", "dir", "fstype", "opts"].entries()) {
      const text = (columns[index] ?? "").replace(/\\([0-7]{3})/g, (_, octal) =>
        String.fromCharCode(Number.parseInt(octal, 8)),
      );
      vm.objects.setReference(entry, field, textToByteArray(vm, text));
    }
    return 0;
  },
  "static endmntent(J)V": mountTables.remove,
});
