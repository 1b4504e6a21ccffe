import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import { CAPABILITIES, EVENT_CAPABILITIES } from "./capabilities.ts";
import { type Context, ObjectMirror, readValue } from "./object-mirror.ts";
import type { Requests } from "./requests.ts";
import { frameAt, frameCount, slotsOf, stackTrace } from "./stacks.ts";
import type { Subscriptions } from "./subscriptions.ts";
import { Tags } from "./tags.ts";

/** Where agents' words go. */
export interface Outlet {
  log(line: string): void;
  post(agentName: string, message: unknown): void;
}

/** What all environments of one VM share. */
export interface Shared extends Context {
  readonly outlet: Outlet;
  readonly requests: Requests;
  readonly subscriptions: Subscriptions;
  readonly commandListeners: Set<{ owner: object; agentName: string; call: (command: unknown) => void }>;
  phase: api.Phase;
}

/** Checks each call, and hands it on. */
export class Environment implements api.Environment {
  readonly #shared: Shared;
  readonly #name: string;
  readonly #capabilities = new Set<api.Capability>();
  readonly #tags: Tags;
  #disposed = false;

  constructor(shared: Shared, agentName: string) {
    this.#shared = shared;
    this.#name = agentName;
    this.#tags = new Tags(shared.vm);
  }

  get phase(): api.Phase {
    return this.#shared.phase;
  }

  get ticks(): number {
    return this.#shared.vm.scheduler.state.ticks;
  }

  addCapabilities(capabilities: api.Capabilities): void {
    this.#allow(undefined, "anyPhase");
    const wanted = Object.entries(capabilities).flatMap(([name, on]) => (on ? [name as api.Capability] : []));
    const unknown = wanted.find((name) => !Object.hasOwn(CAPABILITIES, name));
    if (unknown) throw new AgentError("NOT_AVAILABLE", `this VM has no capability ${unknown}`);
    for (const name of wanted) this.#capabilities.add(name);
  }

  getCapabilities(): api.Capabilities {
    return Object.fromEntries([...this.#capabilities].map((name) => [name, true]));
  }

  on<Name extends api.EventName>(
    name: Name,
    callback: (event: api.Events[Name]) => void,
    { thread, classes }: api.EventFilter = {},
  ): api.Subscription {
    if (!Object.hasOwn(EVENT_CAPABILITIES, name))
      throw new AgentError("INVALID_EVENT_TYPE", `there is no event ${name}`);
    return this.#allow(EVENT_CAPABILITIES[name], "anyPhase").subscriptions.add(name, {
      owner: this,
      thread: thread && this.#living(thread),
      classes: typeof classes === "string" ? [classes] : classes,
      call: this.#reporting(name, callback),
    });
  }

  dispose(): void {
    const { subscriptions, requests, commandListeners } = this.#shared;
    this.#disposed = true;
    subscriptions.withdraw(this);
    requests.withdraw(this);
    for (const listener of commandListeners) if (listener.owner === this) commandListeners.delete(listener);
    this.#tags.clear();
  }

  log(message: string): void {
    this.#shared.outlet.log(message);
  }

  post(message: unknown): void {
    this.#shared.outlet.post(this.#name, message);
  }

  onCommand(callback: (command: unknown) => void): api.Subscription {
    const { commandListeners } = this.#allow(undefined, "anyPhase");
    const listener = { owner: this, agentName: this.#name, call: this.#reporting("a command", callback) };
    commandListeners.add(listener);
    return { dispose: () => void commandListeners.delete(listener) };
  }

  getAllThreads(): api.JavaThread[] {
    const { vm, mirrors } = this.#allow();
    return vm.threads.all().map((thread) => mirrors.threads.mirror(thread));
  }

  getCurrentThread(): api.JavaThread | undefined {
    const { vm, mirrors } = this.#allow();
    const thread = vm.scheduler.current ?? vm.threads.at(vm.scheduler.state.lastThread);
    return thread && mirrors.threads.mirror(thread);
  }

  getThreadState(mirror: api.JavaThread): api.ThreadState {
    const { mirrors } = this.#allow();
    const thread = mirrors.threads.thing(mirror);
    if (!mirrors.isAlive(thread)) return "TERMINATED";
    const { state } = thread;
    if (state === ThreadState.blocked) return "BLOCKED";
    if (state !== ThreadState.waiting && state !== ThreadState.parked && state !== ThreadState.sleeping)
      return "RUNNABLE";
    return thread.get("hasTimer") === 0 ? "WAITING" : "TIMED_WAITING";
  }

  suspendAllThreads(): void {
    this.#allow("canSuspend").requests.suspend(this);
  }

  resumeAllThreads(): void {
    this.#allow("canSuspend").requests.resume(this);
  }

  getOwnedMonitorInfo(thread: api.JavaThread): api.JavaObject[] {
    const shared = this.#allow("canGetOwnedMonitorInfo");
    return shared.vm.monitors.ownedBy(this.#living(thread)).map((object) => new ObjectMirror(shared, object));
  }

  getCurrentContendedMonitor(thread: api.JavaThread): api.JavaObject | undefined {
    const shared = this.#allow("canGetCurrentContendedMonitor");
    const { awaited } = this.#living(thread);
    return awaited === NULL ? undefined : new ObjectMirror(shared, awaited);
  }

  getObjectMonitorUsage(object: api.JavaObject): { owner: api.JavaThread | undefined } {
    const { vm, mirrors } = this.#allow("canGetMonitorInfo");
    const owner = vm.monitors.ownerOf(this.#reference(object));
    return { owner: owner && mirrors.threads.mirror(owner) };
  }

  getFrameCount(thread: api.JavaThread): number {
    return frameCount(this.#allow(), this.#living(thread));
  }

  getStackTrace(thread: api.JavaThread, startDepth = 0, maxCount = Number.POSITIVE_INFINITY): api.Location[] {
    return stackTrace(this.#allow(), this.#living(thread), startDepth, maxCount);
  }

  getLocals(thread: api.JavaThread, depth: number): (api.SlotValue | undefined)[] {
    const frame = frameAt(this.#allow("canAccessLocalVariables"), this.#living(thread), depth);
    return slotsOf(this.#shared, frame).slice(0, frame.method.headerSlot);
  }

  getOperandStack(thread: api.JavaThread, depth: number): api.SlotValue[] {
    const frame = frameAt(this.#allow("canAccessLocalVariables"), this.#living(thread), depth);
    return slotsOf(this.#shared, frame)
      .slice(frame.method.headerSlot)
      .filter((value) => value !== undefined);
  }

  notifyFramePop(mirror: api.JavaThread, depth: number): void {
    const shared = this.#allow("canGenerateFramePopEvents");
    const thread = this.#living(mirror);
    if (!shared.vm.paused && thread !== shared.vm.scheduler.current) {
      throw new AgentError("THREAD_NOT_SUSPENDED", `the thread "${mirror.name}" is running`);
    }
    shared.requests.notifyFramePop(this, frameAt(shared, thread, depth));
  }

  getLoadedClasses(): api.JavaClass[] {
    const { vm, mirrors } = this.#allow();
    return vm.classes.loaded().map((type) => mirrors.classes.mirror(type));
  }

  getSourceFileName(type: api.JavaClass): string | undefined {
    return this.#allow("canGetSourceFileName").mirrors.classes.thing(type).sourceFile;
  }

  getClassFileBytes(mirror: api.JavaClass): Uint8Array {
    const type = this.#allow("canGetBytecodes").mirrors.classes.thing(mirror);
    if (!type.hasClassFile) throw new AgentError("INVALID_CLASS", `${type.typeName} has no class file`);
    return new Uint8Array(type.classFile.bytes);
  }

  getStaticField(mirror: api.JavaField): api.JavaValue {
    const { isStatic, name, descriptor, owner, offset } = this.#allow().mirrors.fields.thing(mirror);
    if (!isStatic) throw new AgentError("INVALID_FIELDID", `${name} is not static`);
    return readValue(this.#shared, descriptor, owner.mirror + offset);
  }

  getLineNumberTable(method: api.JavaMethod): readonly api.LineNumberEntry[] {
    return this.#allow("canGetLineNumbers").mirrors.debugTables(method).lines;
  }

  getLocalVariableTable(method: api.JavaMethod): readonly api.LocalVariableEntry[] {
    return this.#allow("canAccessLocalVariables").mirrors.debugTables(method).variables;
  }

  setBreakpoint(method: api.JavaMethod, bci: number): void {
    const { requests, mirrors } = this.#allow("canGenerateBreakpointEvents");
    requests.setBreakpoint(this, mirrors.methods.thing(method), bci);
  }

  clearBreakpoint(method: api.JavaMethod, bci: number): void {
    const { requests, mirrors } = this.#allow("canGenerateBreakpointEvents");
    requests.clearBreakpoint(this, mirrors.methods.thing(method), bci);
  }

  setTag(object: api.JavaObject, tag: number): void {
    this.#allow("canTagObjects");
    this.#tags.set(this.#reference(object), tag);
  }

  getTag(object: api.JavaObject): number {
    this.#allow("canTagObjects");
    return this.#tags.get(this.#reference(object));
  }

  #allow(capability?: api.Capability, when: "whileRunning" | "anyPhase" = "whileRunning"): Shared {
    const { phase } = this.#shared;
    if (this.#disposed) throw new AgentError("INVALID_ENVIRONMENT", "the environment was disposed of");
    if (phase === "dead" || (phase === "onLoad" && when === "whileRunning")) {
      throw new AgentError("WRONG_PHASE", `the VM has ${phase === "dead" ? "ended" : "not started"}`);
    }
    if (capability && !this.#capabilities.has(capability)) {
      throw new AgentError("MUST_POSSESS_CAPABILITY", `add the capability ${capability} first`);
    }
    return this.#shared;
  }

  #living(mirror: api.JavaThread): JavaThread {
    const { mirrors } = this.#shared;
    const thread = mirrors.threads.thing(mirror);
    if (!mirrors.isAlive(thread)) throw new AgentError("THREAD_NOT_ALIVE", `the thread "${mirror.name}" has ended`);
    return thread;
  }

  #reference(object: api.JavaObject): Ref {
    return ObjectMirror.referenceOf(this.#shared, object);
  }

  /** A hook must not throw into the VM. */
  #reporting<T>(occasion: string, callback: (argument: T) => void): (argument: T) => void {
    return (argument) => {
      try {
        callback(argument);
      } catch (error) {
        const reason = error instanceof Error ? (error.stack ?? error.message) : String(error);
        this.log(`The agent ${this.#name} failed on ${occasion}: ${reason}`);
      }
    };
  }
}
