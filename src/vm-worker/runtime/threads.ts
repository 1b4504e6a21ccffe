import { NULL, type Ref, ThreadLayout } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import { NativeSite } from "../memory/native-memory-sites.ts";
import type { Vm } from "../vm.ts";
import { langError, Throw } from "./requests.ts";

export const ThreadState = {
  runnable: 0,
  /** Waits to enter a monitor. */
  blocked: 1,
  /** In `Object.wait`. */
  waiting: 2,
  parked: 3,
  sleeping: 4,
  /** The rest are waits inside the VM, during which Java sees the thread as runnable. */
  awaitingClass: 5,
  awaitingInput: 6,
  awaitingReferences: 7,
  awaitingLaunch: 8,
  suspended: 9,
  awaitingNotices: 10,
  awaitingPipe: 11,
  awaitingUnblocks: 12,
  /** A virtual thread is mounted on it. */
  carrying: 13,
} as const;

/** The values of `Thread.threadStatus`, which are JVMTI's, by `ThreadState`: without a timeout, and with one. */
const STATUSES: Record<number, [number, number] | undefined> = {
  [ThreadState.blocked]: [0x401, 0x401],
  [ThreadState.waiting]: [0x191, 0x1a1],
  [ThreadState.parked]: [0x291, 0x2a1],
  [ThreadState.sleeping]: [0xe1, 0xe1],
};
export const RUNNABLE_STATUS = 0x5;
const TERMINATED_STATUS = 0x2;

/** As Linux's usual `pid_max`. It leaves most of the native memory to their stacks, and to the rest of the VM. */
const MAX_THREADS = 32_768;
const NO_THREAD = "unable to create native thread: possibly out of memory or process/resource limits reached";

const FIRST_STACK_BYTES = 2048;
const FIRST_LOCK_BYTES = 64;
/** How far the VM's own frames may pass the limit, so that it can still load a class or report an error there. */
const RESERVE_BYTES = 64 * 1024;

type WordName = Exclude<keyof typeof ThreadLayout, "size">;

/** A view of a thread's record. */
export class JavaThread {
  readonly address: number;
  /** This and the next three are agents' business, and so no part of the VM's state. */
  singleStep = false;
  /** How far the events of the current instruction have come. */
  announced = 0;
  suspensions = 0;
  /** Whether it must not run its next instruction. `ThreadControl` keeps it. */
  isHeld = false;
  private readonly memory: Memory;

  constructor(memory: Memory, address: number) {
    this.memory = memory;
    this.address = address;
  }

  get(name: WordName): number {
    return this.memory.word(this.address + ThreadLayout[name]);
  }

  set(name: WordName, value: number): void {
    this.memory.setWord(this.address + ThreadLayout[name], value);
  }

  get pc(): number {
    return this.memory.word(this.address + ThreadLayout.pc);
  }

  set pc(pc: number) {
    this.memory.setWord(this.address + ThreadLayout.pc, pc);
  }

  get fp(): number {
    return this.memory.word(this.address + ThreadLayout.fp);
  }

  set fp(fp: number) {
    this.memory.setWord(this.address + ThreadLayout.fp, fp);
  }

  /** Its `java.lang.Thread`. */
  get object(): Ref {
    return this.memory.reference(this.address + ThreadLayout.object);
  }

  /** The object whose monitor it waits for or on, or null. */
  get awaited(): Ref {
    return this.memory.reference(this.address + ThreadLayout.awaited);
  }

  /** A `ThreadState`. */
  get state(): number {
    return this.memory.word(this.address + ThreadLayout.state);
  }

  get hasTimer(): boolean {
    return this.get("timer") !== 0;
  }

  get isVirtual(): boolean {
    return this.memory.word(this.address + ThreadLayout.isVirtual) !== 0;
  }

  /** A virtual thread without a carrier. The scheduler does not know it, whatever its state. */
  get isUnmounted(): boolean {
    return this.isVirtual && this.memory.word(this.address + ThreadLayout.partner) === 0;
  }

  /** The barrier, for a reference that is stored in a thread that does not run. */
  touchStack(): void {
    this.set("holdsOnlyOld", 0);
  }

  /** It is not in the middle of any wait. */
  get standsFree(): boolean {
    const { state } = this;
    const canRun = state === ThreadState.runnable || state === ThreadState.suspended;
    return canRun && !this.isUnmounted && this.get("resuming") === 0 && this.awaited === NULL;
  }

  get stackStart(): number {
    return this.memory.word(this.address + ThreadLayout.stackStart);
  }

  get lockStart(): number {
    return this.memory.word(this.address + ThreadLayout.lockStart);
  }

  get lockTop(): number {
    return this.memory.word(this.address + ThreadLayout.lockTop);
  }
}

/** As `Thread.threadStatus` has it for a live thread. */
export function statusOf(thread: JavaThread, timed = thread.hasTimer): number {
  return STATUSES[thread.state]?.[Number(timed)] ?? RUNNABLE_STATUS;
}

/** As `Thread.getState` has it for a live thread. */
export function threadStateName(thread: JavaThread): "RUNNABLE" | "BLOCKED" | "WAITING" | "TIMED_WAITING" {
  if (STATUSES[thread.state] === undefined) return "RUNNABLE";
  return thread.state === ThreadState.blocked ? "BLOCKED" : thread.hasTimer ? "TIMED_WAITING" : "WAITING";
}

/** The live threads, and the memory of their stacks. */
export class Threads {
  private readonly vm: Vm;
  private readonly addresses: Set<number>;
  private readonly views = new Map<number, JavaThread>();
  private readonly bySerial = new Map<number, JavaThread>();
  private readonly platformViews = new Set<JavaThread>();
  private statusOffset = 0;

  constructor(vm: Vm) {
    this.vm = vm;
    this.addresses = vm.saved("threads", () => new Set());
    for (const address of this.addresses) this.remember(new JavaThread(vm.memory, address));
  }

  /** Of the platform threads. */
  get count(): number {
    return this.platformViews.size;
  }

  get virtualCount(): number {
    return this.views.size - this.count;
  }

  /** Those that the library lists, and that thread dumps show. */
  platform(): JavaThread[] {
    return [...this.platformViews];
  }

  /** Some of the others, in the order of their start. */
  virtual(start: number, count: number): JavaThread[] {
    const found: JavaThread[] = [];
    let index = 0;
    for (const thread of this.views.values()) {
      if (found.length >= count) break;
      if (thread.isVirtual && index++ >= start) found.push(thread);
    }
    return found;
  }

  /** In the order of their start. */
  all(): JavaThread[] {
    return [...this.views.values()];
  }

  some(test: (thread: JavaThread) => boolean): boolean {
    for (const thread of this.views.values()) if (test(thread)) return true;
    return false;
  }

  at(address: number): JavaThread | undefined {
    return this.views.get(address);
  }

  /** Tells a live thread from all others of the run, and is the same in every replay. */
  serialOf(thread: JavaThread): number {
    return thread.get("serial");
  }

  withSerial(serial: number): JavaThread | undefined {
    return this.bySerial.get(serial);
  }

  /** Absent for a thread that has not started or has ended. */
  ofObject(object: Ref): JavaThread | undefined {
    return this.at(Number(this.vm.objects.getLong(object, "eetop")));
  }

  /** For the program's threads. The VM's own pass the limit, so that it can still shut down and serve a debugger. */
  checkLimit(): void {
    if (this.count >= MAX_THREADS) throw langError("OutOfMemoryError", NO_THREAD);
  }

  /** A thread with an empty stack, which the scheduler does not know yet. */
  create(object: Ref, maxStackBytes: number): JavaThread {
    const thread = this.tryCreate(object, maxStackBytes, false);
    if (thread === undefined) throw langError("OutOfMemoryError", NO_THREAD);
    return thread;
  }

  /** Absent where there is no room. */
  tryCreate(object: Ref, maxStackBytes: number, isVirtual: boolean): JavaThread | undefined {
    const { memory, nativeMemory, objects } = this.vm;
    const blocks = [
      nativeMemory.allocateZeroed(ThreadLayout.size, NativeSite.threadRecord),
      nativeMemory.allocateZeroed(FIRST_STACK_BYTES, NativeSite.threadStack),
      nativeMemory.allocateZeroed(FIRST_LOCK_BYTES, NativeSite.lockStack),
    ];
    if (blocks.includes(0)) {
      for (const block of blocks) nativeMemory.free(block);
      return undefined;
    }
    const [address, stack, locks] = blocks;
    const thread = new JavaThread(memory, address);
    thread.set("object", object);
    thread.set("maxStackBytes", maxStackBytes);
    thread.set("isVirtual", Number(isVirtual));
    thread.set("serial", ++this.vm.saved("threads.serials", () => ({ last: 0 })).last);
    this.placeStack(thread, stack, FIRST_STACK_BYTES);
    this.placeLocks(thread, locks, FIRST_LOCK_BYTES, 0);
    this.addresses.add(address);
    this.remember(thread);
    if (!isVirtual) this.vm.threadAccounts.open(thread);
    objects.setLong(object, "eetop", address);
    this.setState(thread, ThreadState.runnable);
    return thread;
  }

  destroy(thread: JavaThread): void {
    const { nativeMemory, objects } = this.vm;
    objects.setLong(thread.object, "eetop", 0);
    if (!thread.isVirtual) objects.setInt(this.fieldsOf(thread.object), "threadStatus", TERMINATED_STATUS);
    this.vm.threadAccounts.close(thread);
    this.addresses.delete(thread.address);
    this.views.delete(thread.address);
    this.bySerial.delete(this.serialOf(thread));
    this.platformViews.delete(thread);
    for (const block of [thread.stackStart, thread.lockStart - 4, thread.address]) nativeMemory.free(block);
  }

  setState(thread: JavaThread, state: number, timed = false): void {
    this.vm.threadAccounts.beforeState(thread, state);
    thread.set("state", state);
    this.writeStatus(thread, timed);
  }

  /** Tells the library the thread's state. It takes a mounted thread's from the carrier, and keeps the others' itself. */
  writeStatus(thread: JavaThread, timed = false): void {
    if (thread.isUnmounted) return;
    const fields = this.fieldsOf(this.vm.carriers.beneath(thread).object);
    this.statusOffset ||= this.vm.objects.classOf(fields).field("threadStatus").offset;
    this.vm.memory.setWord(fields + this.statusOffset, statusOf(thread, timed));
  }

  /** What holds the `group`, `priority`, `daemon`, `stackSize` and `threadStatus` of a platform thread. */
  fieldsOf(object: Ref): Ref {
    return this.vm.release.threadFields(this.vm, object);
  }

  isDaemon(thread: JavaThread): boolean {
    return thread.isVirtual || this.vm.objects.getBoolean(this.fieldsOf(thread.object), "daemon");
  }

  /** A virtual thread that was given none is called as its `toString` begins. */
  nameOf({ object, isVirtual }: JavaThread): string {
    const { objects, strings } = this.vm;
    const name = strings.readOrUndefined(objects.getReference(object, "name")) ?? "";
    return name === "" && isVirtual ? `VirtualThread[#${objects.getLong(object, "tid")}]` : name;
  }

  makeDaemon(thread: JavaThread): void {
    this.vm.objects.setBoolean(this.fieldsOf(thread.object), "daemon", true);
  }

  /** Reads the flag, and clears it. A virtual thread's is cleared by the library, with its carrier's. */
  takeInterrupt(thread: JavaThread): boolean {
    const interrupted = this.vm.objects.getBoolean(thread.object, "interrupted");
    if (!thread.isVirtual) this.vm.objects.setBoolean(thread.object, "interrupted", false);
    return interrupted;
  }

  /** Throws what `Thread.stop` has left for the thread. */
  throwIfStopped(thread: JavaThread): void {
    const exception = thread.get("asyncException") as Ref;
    thread.set("asyncException", NULL);
    if (exception === NULL) return;
    this.vm.monitors.giveUp(thread);
    throw new Throw(exception);
  }

  /** Grows the stack, which may move it, until it has these bytes from the current frame on. False is an overflow. */
  ensureStack(thread: JavaThread, bytes: number, mayUseReserve: boolean): boolean {
    const used = thread.fp - thread.stackStart;
    const limit = thread.get("maxStackBytes");
    if (used + bytes > limit + (mayUseReserve ? RESERVE_BYTES : 0)) return false;
    if (used + bytes <= thread.get("stackBytes")) return true;
    return this.resizeStack(thread, Math.min(2 ** Math.ceil(Math.log2(used + bytes)), limit + RESERVE_BYTES));
  }

  /** False where there is no room, and the stack stays as it is. */
  resizeStack(thread: JavaThread, size: number): boolean {
    if (size === thread.get("stackBytes")) return true;
    const used = thread.fp - thread.stackStart;
    const stack = this.vm.nativeMemory.reallocate(thread.stackStart, size);
    if (stack === 0) return false;
    this.placeStack(thread, stack, size);
    thread.fp = stack + used;
    return true;
  }

  /** Doubles the stack, as far as it may grow, unless it has that many bytes free. */
  growStack(thread: JavaThread, enough: number): void {
    const used = thread.fp - thread.stackStart;
    const size = thread.get("stackBytes");
    if (size - used < enough) this.ensureStack(thread, Math.min(2 * size, thread.get("maxStackBytes")) - used, false);
  }

  ensureLockRoom(thread: JavaThread): void {
    if (thread.lockTop < thread.get("lockLimit")) return;
    const used = thread.lockTop - thread.lockStart;
    const size = (used + 4) * 2;
    const locks = this.vm.nativeMemory.reallocate(thread.lockStart - 4, size);
    if (locks === 0) throw langError("OutOfMemoryError", "no room for more monitors");
    this.placeLocks(thread, locks, size, used);
  }

  private remember(thread: JavaThread): void {
    this.views.set(thread.address, thread);
    this.bySerial.set(this.serialOf(thread), thread);
    if (!thread.isVirtual) this.platformViews.add(thread);
  }

  private placeStack(thread: JavaThread, stack: number, size: number): void {
    thread.set("stackStart", stack);
    thread.set("stackBytes", size);
    thread.set("stackLimit", stack + Math.min(size, thread.get("maxStackBytes")));
    thread.fp = stack;
  }

  /** The first word stays 0, so that the engine can always read the entry below the top. */
  private placeLocks(thread: JavaThread, block: number, size: number, used: number): void {
    thread.set("lockStart", block + 4);
    thread.set("lockTop", block + 4 + used);
    thread.set("lockLimit", block + size);
  }
}
