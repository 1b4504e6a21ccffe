import type { FileSystem, OpenFile } from "../../vm-worker/host/file-system.ts";
import { nodeFileSystem } from "../host/node-file-system.ts";

/** The machine's files, for a VM whose end is not that of the process, and so closes nothing by itself. */
export class OpenFiles {
  readonly #open = new Set<OpenFile>();

  readonly fileSystem: FileSystem = {
    ...nodeFileSystem,
    open: (...args) => {
      const file = nodeFileSystem.open(...args);
      this.#open.add(file);
      return {
        ...file,
        close: () => {
          this.#open.delete(file);
          file.close();
        },
      };
    },
  };

  closeAll(): void {
    for (const file of this.#open) file.close();
    this.#open.clear();
  }
}
