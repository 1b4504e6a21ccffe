// The VM's life and its threads': boot, launch, run, end and shut down.

import type { Cell } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { descriptors } from "../natives/unix/descriptors.ts";
import type { Launch } from "../options.ts";
import type { Vm } from "../vm.ts";
import { bootLibrary } from "./boot.ts";
import { AGENT_STARTER } from "./java-agents.ts";
import { resolveMethod } from "./members.ts";
import { Retry } from "./requests.ts";
import { defineRoutine, ROUTINES, type Routine } from "./routine.ts";
import { constructThread } from "./thread-construction.ts";
import { type JavaThread, ThreadState } from "./threads.ts";

/** `LauncherHelper`'s numbers. */
const LAUNCH_MODES = { class: 1, jar: 2, module: 3 } as const;
const NORMAL_PRIORITY = 5;
/** The least that `Thread`'s constructor can ask for, and the most that fits beside other stacks while it is copied. */
const SMALLEST_STACK = 64 * 1024;
const LARGEST_STACK = 128 * 1024 * 1024;

export const SIGNALS: Readonly<Record<string, number | undefined>> = { HUP: 1, INT: 2, QUIT: 3, TERM: 15 };

interface LifeState {
  launch: Launch | undefined;
  exitStatus: number | undefined;
  hasReachedMain: boolean;
  mainTicks?: number;
  mainFailed: boolean;
  isShuttingDown: boolean;
  /** What `Signal.handle0` has set. */
  readonly signalHandlers: Map<number, bigint>;
}

const runTarget = defineRoutine({
  steps: [(frame, vm) => frame.callVirtual(vm.classes.core.Thread.method("run", "()V"), vm.thread.object)],
});

/** Word: the index of the next. */
const startJavaAgents = defineRoutine({
  steps: [
    (frame, vm) => {
      const option = vm.options.javaAgents.at(frame.word(0));
      if (option === undefined) return;
      frame.call(vm.bootClass(AGENT_STARTER).method("startBeforeMain"), option);
      frame.setWord(0, frame.word(0) + 1);
      frame.resumeAt(0);
    },
  ],
});

/** References: the main class, and the instance of it that an instance `main` runs on. */
const runMain = defineRoutine({
  steps: [
    (frame, vm) => {
      // Not a property from the boot, which may come before the launch is known.
      const { name, args } = vm.life.state.launch as Launch;
      frame.call(vm.bootClass("java/lang/System").method("setProperty"), "sun.java.command", [name, ...args].join(" "));
    },
    (_, vm) => void vm.routines.push(startJavaAgents),
    (frame, vm) => {
      const { mode, name } = vm.life.state.launch as Launch;
      frame.call(
        vm.bootClass("sun/launcher/LauncherHelper").method("checkAndLoadMain"),
        true,
        LAUNCH_MODES[mode],
        name,
      );
    },
    (frame, vm) => {
      const referenced = vm.classes.ofMirror(frame.result);
      if (!vm.life.state.hasReachedMain) vm.steering?.admit(vm.thread);
      vm.life.state.hasReachedMain = true;
      vm.life.state.mainTicks ??= vm.scheduler.state.ticks;
      vm.initialization.initialize(referenced);
      frame.setReference(0, referenced.mirror);
      if (vm.release.mainMethod(vm).isStatic) return;
      frame.setReference(1, vm.objects.newInstance(referenced));
      frame.call(referenced.method("<init>", "()V"), frame.reference(1));
    },
    (frame, vm) => {
      const { isStatic, takesArguments } = vm.release.mainMethod(vm);
      const referenced = vm.classes.ofMirror(frame.reference(0));
      const descriptor = takesArguments ? "([Ljava/lang/String;)V" : "()V";
      const main = resolveMethod(vm, { from: undefined, referenced, name: "main", descriptor }, isStatic);
      const args = takesArguments ? [vm.arrays.ofStrings((vm.life.state.launch as Launch).args)] : [];
      if (isStatic) frame.call(main, ...args);
      else frame.callVirtual(main, frame.reference(1), ...args);
    },
  ],
});

const Phase = { running: 0, reporting: 1, exiting: 2 } as const;
const EXIT_STEP = 1;
const END_STEP = 2;

/** Words: the routine that is the thread's work, and the `Phase`. */
const liveThread = defineRoutine({
  steps: [
    (frame, vm) => {
      vm.hooks.threadStart?.(vm.thread);
      vm.routines.push(ROUTINES[frame.word(0)]);
    },
    (frame, vm) => {
      vm.hooks.threadEnd?.(vm.thread);
      frame.setWord(1, Phase.exiting);
      frame.call(vm.classes.core.Thread.method("exit"), vm.thread.object);
    },
    (_, vm) => vm.life.endThread(),
  ],
  recover: [
    (frame, vm) => {
      const { objects, thread } = vm;
      const phase = frame.word(1);
      if (phase === Phase.running) {
        if (frame.word(0) === runMain.id) vm.life.state.mainFailed = true;
        frame.setWord(1, Phase.reporting);
        frame.call(vm.classes.core.Thread.method("dispatchUncaughtException"), thread.object, frame.exception);
      } else if (phase === Phase.reporting) {
        const name = vm.strings.read(objects.getReference(thread.object, "name"));
        const type = objects.classOf(frame.exception).binaryName;
        vm.print(2, `\nException: ${type} thrown from the UncaughtExceptionHandler in thread "${name}"\n`);
      }
      frame.resumeAt(phase === Phase.exiting ? END_STEP : EXIT_STEP);
    },
  ],
});

const bootAndLaunch = defineRoutine({
  steps: [
    (_, vm) => void vm.routines.push(bootLibrary),
    (_, vm) => vm.hooks.vmInit?.(),
    (_, vm) => {
      // The thread gives way whether or not it has to wait, so that a VM booted ahead of time keeps the same schedule.
      vm.scheduler.block(ThreadState.awaitingLaunch);
    },
    (_, vm) => void vm.routines.push(liveThread, [runMain.id]),
  ],
});

const shutDown = defineRoutine({
  steps: [
    constructThread("DestroyJavaVM"),
    (frame, vm) => frame.call(vm.bootClass("java/lang/Shutdown").method("shutdown")),
    (_, vm) => vm.life.exit(vm.life.state.mainFailed ? 1 : 0),
  ],
});

/** Word: the signal. The library starts a thread for the handler. */
const dispatchSignal = defineRoutine({
  steps: [
    constructThread("Signal Dispatcher"),
    (frame, vm) => frame.call(vm.bootClass("jdk/internal/misc/Signal").method("dispatch"), frame.word(0)),
    (_, vm) => vm.life.endThread(),
  ],
});

export class LifeCycle {
  readonly state: LifeState;
  private readonly vm: Vm;
  private readonly mainGroupCell: Cell;

  constructor(vm: Vm) {
    this.vm = vm;
    this.mainGroupCell = vm.saved("life.mainGroup", () => vm.cells.create(NULL));
    this.state = vm.saved("life", () => ({
      launch: undefined,
      exitStatus: undefined,
      hasReachedMain: false,
      mainFailed: false,
      isShuttingDown: false,
      signalHandlers: new Map(),
    }));
  }

  get exitStatus(): number | undefined {
    return this.state.exitStatus;
  }

  get mainGroup(): Ref {
    return this.vm.cells.get(this.mainGroupCell);
  }

  set mainGroup(group: Ref) {
    this.vm.cells.set(this.mainGroupCell, group);
  }

  boot(): void {
    this.spawn(bootAndLaunch);
  }

  /** Lets the main thread go on, once the boot is over, every other thread waits, and the program is known. */
  launchIfReady(): boolean {
    const isReady = this.state.launch !== undefined && this.vm.scheduler.hasWaiters(ThreadState.awaitingLaunch);
    if (isReady) this.vm.scheduler.wakeAll(ThreadState.awaitingLaunch);
    return isReady;
  }

  /** `Thread.start`. */
  startThread(object: Ref): void {
    this.vm.threads.checkLimit();
    const asked = Number(this.vm.objects.getLong(this.vm.threads.fieldsOf(object), "stackSize"));
    const thread = this.start(object, asked > 0 ? asked : this.vm.options.stackBytes, liveThread, [runTarget.id]);
    this.vm.recorder?.spawn(thread);
    if (this.state.hasReachedMain) this.vm.steering?.admit(thread);
  }

  /** `join` waits on the thread's own monitor, which it must therefore hold to end. */
  endThread(): void {
    const { thread, threads, monitors, scheduler } = this.vm;
    const { object } = thread;
    if (!monitors.enter(object)) throw new Retry();
    monitors.notify(object, true);
    monitors.releaseAll();
    scheduler.endTurn();
    this.vm.steering?.dismiss(thread);
    const isDaemon = threads.isDaemon(thread);
    threads.destroy(thread);
    if (!isDaemon) this.shutDownIfOnlyDaemons();
  }

  shutDownIfOnlyDaemons(): void {
    const { threads } = this.vm;
    if (this.state.isShuttingDown || threads.some((each) => !threads.isDaemon(each))) return;
    this.state.isShuttingDown = true;
    this.spawn(shutDown);
  }

  /** Does what the operating system would. Without a handler, that is to end the process. */
  signal(number: number): void {
    const handler = this.state.signalHandlers.get(number) ?? 0n;
    if (handler === 0n) this.exit(128 + number);
    else if (handler !== 1n) this.vm.threads.makeDaemon(this.spawn(dispatchSignal, [number]));
  }

  exit(status: number): void {
    if (this.state.exitStatus !== undefined) return;
    this.vm.hooks.vmDeath?.();
    this.state.exitStatus = status;
    descriptors(this.vm).closeAll();
    if (this.vm.scheduler.current) this.vm.scheduler.endTurn();
  }

  spawn(routine: Routine, words: readonly number[] = []): JavaThread {
    const object = this.vm.release.blankThread(this.vm);
    this.vm.objects.setInt(this.vm.threads.fieldsOf(object), "priority", NORMAL_PRIORITY);
    return this.start(object, this.vm.options.stackBytes, routine, words);
  }

  private start(object: Ref, stackBytes: number, routine: Routine, words: readonly number[]): JavaThread {
    const { threads, routines, scheduler } = this.vm;
    const thread = threads.create(object, Math.min(Math.max(stackBytes, SMALLEST_STACK), LARGEST_STACK));
    routines.pushAt(thread, 0, routine, words, []);
    scheduler.start(thread);
    return thread;
  }
}
