import { type Checkpoint, type PieceCopier, takeCheckpoint } from "./checkpoint.ts";
import { Compiler } from "./compiler/compiler.ts";
import { MemoryPools } from "./diagnostics/memory-pools.ts";
import { Notifications } from "./diagnostics/notifications.ts";
import { ThreadAccounts } from "./diagnostics/thread-accounts.ts";
import type { Host } from "./host/host.ts";
import { DecodedCode } from "./interpreter/code.ts";
import { Engine } from "./interpreter/engine.ts";
import { Probes } from "./interpreter/probes.ts";
import { Stepper } from "./interpreter/stepper.ts";
import { Arrays } from "./memory/arrays.ts";
import { Cells, Handles } from "./memory/cells.ts";
import { Collector } from "./memory/collector.ts";
import { Heap, initialHeapState, memoryBytesFor } from "./memory/heap.ts";
import { Memory } from "./memory/memory.ts";
import { type FreeRanges, NativeMemory, type SiteUse } from "./memory/native-memory.ts";
import { Objects } from "./memory/objects.ts";
import { writePiece } from "./memory/pieces.ts";
import { References } from "./memory/references.ts";
import { Strings } from "./memory/strings.ts";
import { VersionMemory } from "./memory/version-memory.ts";
import { DEFAULT_OPTIONS, type Launch, type VmOptions } from "./options.ts";
import type { Recorder } from "./profiling/recorder.ts";
import { releaseOf } from "./releases/index.ts";
import type { Release } from "./releases/release.ts";
import { Carriers } from "./runtime/carriers.ts";
import { ClassTable } from "./runtime/class-table.ts";
import { VmClock } from "./runtime/clock.ts";
import { Constants } from "./runtime/constants.ts";
import { constructForNative } from "./runtime/construction.ts";
import type { Hooks } from "./runtime/hooks.ts";
import { Initialization } from "./runtime/initialization.ts";
import type { JavaClass } from "./runtime/java-class.ts";
import { LifeCycle, SIGNALS } from "./runtime/life-cycle.ts";
import { Loaders } from "./runtime/loaders.ts";
import { Loading } from "./runtime/loading.ts";
import { Modules } from "./runtime/modules.ts";
import { Monitors } from "./runtime/monitors.ts";
import { NativeCalls } from "./runtime/native-calls.ts";
import { Random } from "./runtime/random.ts";
import { Redefinition } from "./runtime/redefinition.ts";
import { type Argument, Retry, VmFailure } from "./runtime/requests.ts";
import { AddedStatics } from "./runtime/restructuring/added-statics.ts";
import { Routines } from "./runtime/routines.ts";
import { RunLoop, type RunStatus } from "./runtime/run-loop.ts";
import { Scheduler } from "./runtime/scheduler.ts";
import { ThreadControl } from "./runtime/thread-control.ts";
import { type JavaThread, ThreadState, Threads } from "./runtime/threads.ts";
import { Verification } from "./runtime/verification.ts";
import { Steering } from "./steering/steering.ts";

export type { RunStatus };

export type VmSetup = { readonly host: Host } & (
  | { readonly options?: Partial<VmOptions> }
  /** `memory` is from `salvageMemory`. */
  | { readonly checkpoint: Checkpoint; readonly memory?: Memory | undefined }
);

export interface VmStats {
  readonly ticks: number;
  readonly threadSwitches: number;
  readonly classesLoaded: number;
  readonly collections: number;
  readonly heapUsedBytes: number;
  readonly heapMaxBytes: number;
  readonly threads: number;
}

/** One Java VM. An embedder calls `launch`, then `run` until it has exited; the parts are for natives and agents. */
export class Vm {
  readonly host: Host;
  options: VmOptions;
  readonly hooks: Hooks = {};
  readonly memory: Memory;
  readonly nativeMemory: NativeMemory;
  readonly versionMemory: VersionMemory;
  readonly cells: Cells;
  readonly handles = new Handles();
  readonly heap: Heap;
  readonly collector: Collector;
  readonly references: References;
  readonly pools: MemoryPools;
  readonly notifications: Notifications;
  readonly objects = new Objects(this);
  readonly arrays = new Arrays(this);
  readonly strings: Strings;
  readonly hashes: Random;
  readonly classes: ClassTable;
  readonly loaders: Loaders;
  readonly modules: Modules;
  readonly loading: Loading;
  readonly release: Release;
  readonly verification: Verification;
  readonly initialization: Initialization;
  readonly constants = new Constants(this);
  readonly engine: Engine;
  readonly code: DecodedCode;
  readonly compiler: Compiler;
  readonly probes = new Probes(this);
  readonly stepper = new Stepper(this);
  readonly nativeCalls = new NativeCalls(this);
  readonly routines = new Routines(this);
  readonly threads: Threads;
  readonly threadAccounts: ThreadAccounts;
  readonly carriers = new Carriers(this);
  readonly monitors = new Monitors(this);
  readonly scheduler: Scheduler;
  readonly clock: VmClock;
  readonly life: LifeCycle;
  readonly redefinition: Redefinition;
  readonly addedStatics: AddedStatics;
  readonly control = new ThreadControl(this);
  /** Where the options hold a schedule. */
  readonly steering: Steering | undefined;
  /** While an agent profiles. */
  recorder: Recorder | undefined;
  /** False between slices. */
  isRunning = false;

  private readonly runLoop = new RunLoop(this);
  private readonly savedState: Map<string, unknown>;
  private isPaused = false;

  constructor(setup: VmSetup) {
    const checkpoint = "checkpoint" in setup ? setup.checkpoint : undefined;
    const options = checkpoint?.options ?? { ...DEFAULT_OPTIONS, ...("options" in setup ? setup.options : {}) };
    this.host = setup.host;
    this.options = options;
    this.savedState = new Map(structuredClone(checkpoint?.saved));
    this.memory = ("memory" in setup && setup.memory) || new Memory(memoryBytesFor(options));
    for (const piece of checkpoint?.pieces ?? []) writePiece(this.memory, piece);
    this.engine = new Engine(this);
    this.nativeMemory = new NativeMemory(
      this.memory,
      this.saved<FreeRanges>("nativeMemory", Array),
      this.saved<SiteUse[]>("nativeMemory.uses", Array),
    );
    this.versionMemory = new VersionMemory(
      this.memory,
      this.saved("versionMemory", () => ({ taken: new Map(), free: new Map(), freeBytes: new Map() })),
    );
    this.cells = new Cells(this.memory);
    this.heap = new Heap(
      this.memory,
      options,
      this.saved("heap", () => initialHeapState(options)),
    );
    if (checkpoint) this.heap.clearRoomAhead();
    this.collector = new Collector(this);
    this.references = new References(this);
    this.pools = new MemoryPools(this);
    this.notifications = new Notifications(this);
    this.strings = new Strings(this);
    this.hashes = new Random(this.saved("hashes", () => Random.initialState(options.seed, 2)));
    this.classes = new ClassTable(this.memory, this.versionMemory, checkpoint?.metadata);
    this.loaders = new Loaders(this);
    this.modules = new Modules(this);
    this.loading = new Loading(this);
    this.release = releaseOf(this.loading.bootClassPath.image);
    this.verification = new Verification(this);
    this.initialization = new Initialization(this);
    this.code = new DecodedCode(this);
    this.compiler = new Compiler(this, checkpoint?.compiler);
    this.threads = new Threads(this);
    this.threadAccounts = new ThreadAccounts(this);
    this.scheduler = new Scheduler(this);
    this.clock = new VmClock(this);
    this.life = new LifeCycle(this);
    this.redefinition = new Redefinition(this);
    this.addedStatics = new AddedStatics(this);
    this.steering = options.schedule && new Steering(this, options.schedule);
  }

  /** For the options that are read each time they matter. A checkpoint keeps the ones that it was taken with. */
  changeOptions(changes: Partial<VmOptions>): void {
    this.options = { ...this.options, ...changes };
  }

  /** Says what to run. The VM boots without it, and then reports `ready`. */
  launch(launch: Launch): void {
    this.life.state.launch = launch;
  }

  /**
   * Runs one slice. Throws `VmFailure` if the VM cannot go on. A slice that may end early stands for an amount of
   * time: compiled code then does not hand its last ticks to the interpreter, and the runtime's work shortens it.
   */
  run(maxTicks: number, mayEndEarly = false): RunStatus {
    this.engine.mayEndEarly = mayEndEarly;
    if (this.classes.all.length === 0) {
      this.code.writeRoutineCode();
      this.loading.loadCoreClasses();
      this.life.boot();
    }
    const runSlice = (ticks: number): RunStatus => this.runLoop.run(ticks);
    this.isRunning = true;
    try {
      return this.recorder ? this.recorder.run(maxTicks, runSlice) : runSlice(maxTicks);
    } finally {
      this.isRunning = false;
    }
  }

  /** As `run`, but slowly: it asks before each bytecode, and each step of its own, whether to stop there. */
  runUntil(maxTicks: number, isThere: () => boolean): RunStatus {
    this.stepper.until = isThere;
    try {
      return this.run(maxTicks);
    } finally {
      this.stepper.until = undefined;
    }
  }

  /** Stops all threads and the clock, between slices or from a hook. It leaves the schedule as it is. */
  pause(): void {
    if (!this.isPaused) this.clock.stop();
    this.isPaused = true;
  }

  resume(): void {
    if (this.isPaused) this.clock.start();
    this.isPaused = false;
  }

  get paused(): boolean {
    return this.isPaused;
  }

  /** Whether an agent keeps the thread from its next instruction. */
  isHeld(thread: JavaThread): boolean {
    return this.isPaused || thread.isHeld;
  }

  /** Whether a thread waits for standard input, even while others run. */
  get wantsInput(): boolean {
    return this.scheduler.hasWaiters(ThreadState.awaitingInput);
  }

  signal(name: "INT" | "TERM" | "HUP"): void {
    this.life.signal(SIGNALS[name] as number);
  }

  stats(): VmStats {
    const { ticks, threadSwitches } = this.scheduler.state;
    return {
      ticks,
      threadSwitches,
      classesLoaded: this.classes.loaded().length,
      collections: this.heap.state.collections,
      heapUsedBytes: this.heap.usedBytes,
      heapMaxBytes: this.heap.maxBytes,
      threads: this.threads.count + this.threads.virtualCount,
    };
  }

  /** Between slices only. */
  checkpoint(copy?: PieceCopier): Checkpoint {
    return takeCheckpoint(this, this.savedState, copy);
  }

  /** State that lives outside the memory: plain data, which a checkpoint copies with `structuredClone`. No `Ref`. */
  saved<T>(key: string, initial: () => T): T {
    if (!this.savedState.has(key)) this.savedState.set(key, initial());
    return this.savedState.get(key) as T;
  }

  /** For what the program learns of the compiler or of decoded code, which a replay need not make alike. */
  asRecorded(figure: number): number {
    return this.isRunning && this.host.tape ? this.host.tape.figure(figure) : figure;
  }

  /** The running thread. */
  get thread(): JavaThread {
    const { current } = this.scheduler;
    if (current === undefined) throw new VmFailure("No thread is running.");
    return current;
  }

  /** A class of the boot loader, initialized. It may throw a request, so it comes before any side effect. */
  bootClass(name: string): JavaClass {
    const type = this.loading.loadBoot(name);
    this.initialization.initialize(type);
    return type;
  }

  /** Ends a native: runs a constructor of the boot loader's, and makes the object the native's result. */
  construct(className: string, descriptor: string, args: readonly Argument[]): never {
    constructForNative(this, className, descriptor, args);
    throw new Retry();
  }

  print(stream: 1 | 2, text: string): void {
    this.host.console.write(stream, new TextEncoder().encode(text));
  }

  /** In the form of HotSpot's unified logging. */
  log(tags: string, message: string): void {
    this.print(1, `[${(this.clock.peekMs() / 1000).toFixed(3)}s][info][${tags}] ${message}\n`);
  }
}
