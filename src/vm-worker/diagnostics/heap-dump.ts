import { Deflate } from "pako";
import { ErrnoError, FileType, fileType } from "../host/file-system.ts";
import { statIfPresent } from "../host/files.ts";
import { absolutePath, files as hostFiles } from "../natives/unix/descriptors.ts";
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

/** A `FileType`, if there is such a file. */
function typeOf(vm: Vm, name: string): number | undefined {
  const status = statIfPresent(vm.host.files, absolutePath(vm, name));
  return status && fileType(status);
}

function unusedName(vm: Vm, stem: string, extension: string): string {
  for (let number = 0; ; number++) {
    const name = `${stem}${number === 0 ? "" : `.${number}`}${extension}`;
    if (typeOf(vm, name) === undefined) return name;
  }
}

/** Gives the file's size, or throws `ErrnoError`. A dump that fails leaves no file, and any earlier one whole. */
export function dumpHeapToFile(vm: Vm, name: string, { overwrites, gzipLevel }: DumpOptions = {}): number {
  const files = hostFiles(vm);
  const given = absolutePath(vm, name);
  const replaces = overwrites && typeOf(vm, given) === FileType.regular;
  const path = replaces ? files.realpath(given) : given;
  const written = replaces ? unusedName(vm, path, ".part") : path;
  // A dump holds all of the program's secrets, so only its owner may read it.
  const file = files.open(written, { write: true, create: true, exclusive: true }, 0o600);
  let size = 0;
  const sink: ByteSink = (bytes) => {
    size += file.write(bytes, size);
  };
  try {
    if (gzipLevel === undefined) writeHprof(vm, sink);
    else writeGzipped(vm, gzipLevel, sink);
    if (replaces) files.rename(written, path);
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

/** Every run has the process id 1, so the name that HotSpot would choose gets a number if it is taken. */
function outOfMemoryFile(vm: Vm): string {
  const given = vm.options.heapDumpPath;
  const isFolder = given === "" || typeOf(vm, given) === FileType.directory;
  return isFolder ? unusedName(vm, `${given.replace(/[^/]$/, "$&/")}java_pid1`, ".hprof") : given;
}

/** For `-XX:+HeapDumpOnOutOfMemoryError`, just after the collection that has failed. Only the first time counts. */
export function dumpHeapOnOutOfMemory(vm: Vm): void {
  const state = vm.saved("heapDump", () => ({ hasDumped: false }));
  if (!vm.options.dumpsHeapOnOutOfMemory || state.hasDumped) return;
  state.hasDumped = true;
  const name = outOfMemoryFile(vm);
  vm.print(1, "java.lang.OutOfMemoryError: Java heap space\n");
  try {
    vm.print(1, dumpHeapAndReport(vm, name));
  } catch (error) {
    if (!(error instanceof ErrnoError)) throw error;
    vm.print(1, `Unable to create ${name}: ${error.message}\n`);
  }
}
