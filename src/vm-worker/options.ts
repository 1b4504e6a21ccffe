import type { Schedule } from "./steering/schedule.ts";

const MIB = 1024 * 1024;

/** One `-ea` or `-da`. The target is a class name, a package ending in `...`, or empty for all the user's classes. */
export interface AssertionRule {
  readonly enabled: boolean;
  readonly target: string;
}

/** One `-XX:CompileCommand`. Either name may start or end with `*`, and the descriptor is a prefix. */
export interface CompileCommand {
  readonly kind: "compileonly" | "exclude" | "dontinline" | "inline";
  /** As it was typed. */
  readonly text: string;
  /** With slashes. */
  readonly className: string;
  readonly methodName: string;
  readonly descriptor: string;
}

export interface VmOptions {
  /** The options as they were typed, without the class path. They are only reported. */
  readonly inputArguments: readonly string[];
  /** Entries separated by `:`. With `-jar` it is that file. */
  readonly classPath: string;
  /** Folders and JARs that the boot loader searches after the image (`-Xbootclasspath/a:`). */
  readonly bootClassPath: readonly string[];
  /** What follows each `-javaagent:`. */
  readonly javaAgents: readonly string[];
  /** System properties. Module options travel here under HotSpot's names, such as `jdk.module.addopens.0`. */
  readonly properties: Readonly<Record<string, string>>;
  /** In the order given. */
  readonly assertions: readonly AssertionRule[];
  readonly systemAssertions: boolean;
  readonly enablePreview: boolean;
  /** Whether bytecode is verified: that of the boot loader and the image, and all the rest. */
  readonly verifiesLocal: boolean;
  readonly verifiesRemote: boolean;
  /** Values above `MAX_HEAP_BYTES` are cut down to it. */
  readonly maxHeapBytes: number;
  /** `-Xmn`. 0 leaves it to the collector. */
  readonly edenBytes: number;
  /** What `System.gc` asks for. */
  readonly explicitGc: "full" | "marking" | "disabled";
  /** The most that a thread's stack may grow to. */
  readonly stackBytes: number;
  /** Decides the thread schedule and identity hashes. */
  readonly seed: number;
  readonly clock: "real" | "virtual";
  /** Decides the turns in place of the seed, on the virtual clock. */
  readonly schedule?: Schedule;
  readonly verboseClass: boolean;
  readonly verboseGc: boolean;
  /** For tests: collects whenever this many bytes were allocated. 0 leaves the pace to the collector. */
  readonly collectEveryBytes: number;
  /** For tests: checks the whole heap after each collection. */
  readonly verifyHeap: boolean;
  /** `-Xint`, `-Xmixed` or `-Xcomp`. */
  readonly compilation: "interpreted" | "mixed" | "compiled";
  readonly highestLevel: 1 | 2 | 3 | 4;
  /** Of WebAssembly. The host's machine code takes a few times as much. */
  readonly codeCacheBytes: number;
  readonly printCompilation: boolean;
  /** For tests: compiles early, leaves compiled code every few hundred instructions, and keeps dropping it. */
  readonly deoptimizeALot: boolean;
  /** Without it there is only the highest level, after `compileThreshold` calls or turns of a loop. */
  readonly tieredCompilation: boolean;
  readonly compileThreshold: number;
  /** Without it nothing waits in the compiler's queue (`-Xbatch`). */
  readonly backgroundCompilation: boolean;
  readonly compileCommands: readonly CompileCommand[];
  /** WhiteBox needs both. */
  readonly unlockDiagnosticOptions: boolean;
  readonly whiteBoxApi: boolean;
  readonly nativeMemoryTracking: "off" | "summary" | "detail";
  readonly dumpsHeapOnOutOfMemory: boolean;
  /** A file or a folder for that dump. Empty is the working folder. */
  readonly heapDumpPath: string;
}

/** Addresses stay below 2 GiB, and a collection needs room beyond the heap for the young objects that it copies. */
export const MAX_HEAP_BYTES = 1024 * MIB;

export const DEFAULT_OPTIONS: VmOptions = {
  inputArguments: [],
  classPath: "",
  bootClassPath: [],
  javaAgents: [],
  properties: {},
  assertions: [],
  systemAssertions: false,
  enablePreview: false,
  verifiesLocal: false,
  verifiesRemote: true,
  maxHeapBytes: MAX_HEAP_BYTES,
  edenBytes: 0,
  explicitGc: "full",
  stackBytes: MIB,
  seed: 1,
  clock: "real",
  verboseClass: false,
  verboseGc: false,
  collectEveryBytes: 0,
  verifyHeap: false,
  compilation: "mixed",
  highestLevel: 4,
  codeCacheBytes: 32 * MIB,
  printCompilation: false,
  deoptimizeALot: false,
  tieredCompilation: true,
  compileThreshold: 10_000,
  backgroundCompilation: true,
  compileCommands: [],
  unlockDiagnosticOptions: false,
  whiteBoxApi: false,
  nativeMemoryTracking: "off",
  dumpsHeapOnOutOfMemory: false,
  heapDumpPath: "",
};

/** What to run: a main class, a JAR file, or `module[/class]`. */
export interface Launch {
  readonly mode: "class" | "jar" | "module";
  readonly name: string;
  readonly args: readonly string[];
}
