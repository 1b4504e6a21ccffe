import { Deflate } from "pako";
import { resolvePath } from "../host/files.ts";
import type { Vm } from "../vm.ts";
import { writeHprof } from "./hprof.ts";
import type { ByteSink } from "./hprof-output.ts";

export const DUMP_CAUSE = "Heap Dump Initiated GC";

export interface DumpOptions {
  readonly overwrites?: boolean;
  /** From 1 to 9. Absent for a plain file. */
  readonly gzipLevel?: number | undefined;
}

function writeGzipped(vm: Vm, level: number, sink: ByteSink): void {
  const deflate = new Deflate({ gzip: true, level });
  deflate.onData = sink;
  writeHprof(vm, (bytes) => deflate.push(bytes));
  deflate.push(new Uint8Array(), true);
}

/** Gives the file's size, or throws `ErrnoError`. A dump that fails leaves no file, and any earlier one whole. */
export function dumpHeapToFile(vm: Vm, name: string, { overwrites, gzipLevel }: DumpOptions = {}): number {
  const { files, workingDirectory } = vm.host;
  const path = resolvePath(workingDirectory, name);
  const written = overwrites ? `${path}.part` : path;
  // A dump holds all of the program's secrets, so only its owner may read it.
  const file = files.open(written, { write: true, create: true, exclusive: true }, 0o600);
  let size = 0;
  const sink: ByteSink = (bytes) => {
    size += file.write(bytes, size);
  };
  try {
    if (gzipLevel === undefined) writeHprof(vm, sink);
    else writeGzipped(vm, gzipLevel, sink);
    if (overwrites) files.rename(written, path);
    return size;
  } catch (error) {
    files.unlink(written);
    throw error;
  } finally {
    file.close();
  }
}

/** HotSpot's two lines. */
export function dumpHeapAndReport(vm: Vm, name: string, options?: DumpOptions): string {
  const started = vm.clock.elapsedMs();
  const size = dumpHeapToFile(vm, name, options);
  const took = vm.paused ? "" : ` in ${((vm.clock.elapsedMs() - started) / 1000).toFixed(3)} secs`;
  return `Dumping heap to ${name} ...\nHeap dump file created [${size} bytes${took}]\n`;
}
