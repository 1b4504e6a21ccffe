// The VM's settings under HotSpot's names, for `getVMOption` and `VM.flags`.

import { REGION_BYTES } from "../memory/layout.ts";
import { DEFAULT_OPTIONS, type VmOptions } from "../options.ts";
import type { Vm } from "../vm.ts";

type Value = boolean | number | string;

export interface VmFlag {
  readonly name: string;
  readonly value: Value;
  /** "ergonomic" is what the VM has worked out for itself. */
  readonly origin: "default" | "command line" | "ergonomic" | "management";
}

const SETTINGS: Record<string, (options: VmOptions) => Value> = {
  BackgroundCompilation: (options) => options.backgroundCompilation,
  BytecodeVerificationLocal: (options) => options.verifiesLocal,
  BytecodeVerificationRemote: (options) => options.verifiesRemote,
  CompileCommand: (options) => options.compileCommands.map(({ text }) => text).join("\n"),
  CompileThreshold: (options) => options.compileThreshold,
  DeoptimizeALot: (options) => options.deoptimizeALot,
  DisableExplicitGC: (options) => options.explicitGc === "disabled",
  ExplicitGCInvokesConcurrent: (options) => options.explicitGc === "marking",
  GCEveryBytes: (options) => options.collectEveryBytes,
  HeapDumpOnOutOfMemoryError: (options) => options.dumpsHeapOnOutOfMemory,
  HeapDumpPath: (options) => options.heapDumpPath,
  NativeMemoryTracking: (options) => options.nativeMemoryTracking,
  // 0 leaves it to the collector.
  NewSize: (options) => options.edenBytes,
  ObjectAlignmentInBytes: () => 8,
  // A loop needs as many turns as a method needs calls.
  OnStackReplacePercentage: () => 100,
  // However often a method's code is dropped, it is compiled again.
  PerMethodRecompilationCutoff: () => -1,
  PrintCompilation: (options) => options.printCompilation,
  ReservedCodeCacheSize: (options) => options.codeCacheBytes,
  ThreadStackSize: (options) => Math.ceil(options.stackBytes / 1024),
  TieredCompilation: (options) => options.tieredCompilation && options.compilation !== "interpreted",
  TieredStopAtLevel: (options) => (options.compilation === "interpreted" ? 0 : options.highestLevel),
  UnlockDiagnosticVMOptions: (options) => options.unlockDiagnosticOptions,
  UseCompiler: (options) => options.compilation !== "interpreted",
  UseCounterDecay: () => false,
  UseParallelGC: () => false,
  UseSerialGC: () => false,
  VerifyAfterGC: (options) => options.verifyHeap,
  WhiteBoxAPI: (options) => options.whiteBoxApi,
};

const ERGONOMIC: Record<string, (vm: Vm) => Value> = {
  G1HeapRegionSize: () => REGION_BYTES,
  InitialHeapSize: ({ heap }) => heap.initialBytes,
  MaxHeapSize: ({ heap }) => heap.maxBytes,
  UseCompressedOops: () => true,
  UseG1GC: () => true,
};

const SHORT_FORMS: Record<string, string | undefined> = {
  "-Xmn": "NewSize",
  "-Xmx": "MaxHeapSize",
  "-Xss": "ThreadStackSize",
};

/** Those that can be changed while the VM runs. */
export const WRITEABLE_FLAGS: Readonly<Record<string, keyof VmOptions>> = {
  HeapDumpOnOutOfMemoryError: "dumpsHeapOnOutOfMemory",
  HeapDumpPath: "heapDumpPath",
};

function changedFlags(vm: Vm): Set<string> {
  return vm.saved("flags.changed", () => new Set());
}

/** For a writeable flag, and a value of its type. */
export function setFlag(vm: Vm, name: string, value: Value): void {
  vm.changeOptions({ [WRITEABLE_FLAGS[name]]: value });
  changedFlags(vm).add(name);
}

/** In order of name. */
export function vmFlags(vm: Vm): VmFlag[] {
  const { options } = vm;
  const typed = options.inputArguments.map(
    (each) => /^-XX:[-+]?(\w+)/.exec(each)?.[1] ?? SHORT_FORMS[each.slice(0, 4)],
  );
  const flag = (name: string, value: Value, otherwise: VmFlag["origin"]): VmFlag => ({
    name,
    value,
    origin: changedFlags(vm).has(name) ? "management" : typed.includes(name) ? "command line" : otherwise,
  });
  return [
    ...Object.entries(SETTINGS).map(([name, read]) =>
      flag(name, read(options), read(options) === read(DEFAULT_OPTIONS) ? "default" : "command line"),
    ),
    ...Object.entries(ERGONOMIC).map(([name, read]) => flag(name, read(vm), "ergonomic")),
  ].sort((left, right) => (left.name < right.name ? -1 : 1));
}

/** As it would be typed: `-XX:+UseG1GC`, `-XX:CompileThreshold=100`. */
export function flagAsOption({ name, value }: VmFlag): string {
  if (typeof value === "boolean") return `-XX:${value ? "+" : "-"}${name}`;
  return Array.from(String(value).split("\n"), (each) => `-XX:${name}=${each}`).join(" ");
}
