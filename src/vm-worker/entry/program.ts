import type { CompiledClass, FileChanges, HotSwapCommand, Launch, Moment, VmSettings } from "../../protocol/index.ts";
import { inputArguments, parseVmOptions } from "../command-options.ts";
import type { FileSystem } from "../host/file-system.ts";
import { makeDirectories, readFile, writeFile } from "../host/files.ts";
import type { MemoryFileSystem } from "../host/memory-file-system.ts";
import { bytesOf } from "../javac/inputs.ts";
import { hasReached, runToward } from "../recording/moment.ts";
import type { Deed } from "../recording/shared.ts";
import { ASTRAY, type Tape } from "../recording/tape.ts";
import type { RunStatus, Vm } from "../vm.ts";
import { Agents, type AgentsEvent } from "./agents.ts";
import { Machine } from "./machine.ts";
import { WORKSPACE } from "./memory-host.ts";
import { OutputBuffer } from "./output-buffer.ts";
import { Pacer } from "./pacer.ts";
import { TestReport } from "./test-report.ts";

const CLASSES = "/classes";

function bootMachine(image: FileSystem, settings: VmSettings, tape: Tape | undefined): Machine {
  const options = { ...parseVmOptions(settings.vmOptions), inputArguments: inputArguments(settings.vmOptions) };
  const folders = (settings.folders ?? []).map((path) => `${WORKSPACE}/${path}`);
  const jars = settings.jars.map((path) => `${WORKSPACE}/${path}`);
  const classPath = [CLASSES, ...jars, ...folders, ...(options.classPath ? [options.classPath] : []), WORKSPACE].join(
    ":",
  );
  const seed = settings.seed === undefined ? {} : { seed: settings.seed };
  const machine = new Machine({ image, tape, spareMemories: [] }, tape?.length ? "follow" : "record", {
    options: { ...options, ...seed, classPath },
  });
  // The library decides while it boots whether a class path's entry is a folder.
  for (const folder of [CLASSES, ...folders]) makeDirectories(machine.files, folder);
  return machine;
}

/** A machine with the page's agents. It can boot before its program is known. */
export class Program {
  readonly machine: Machine;
  readonly vm: Vm;
  readonly agents: Agents;
  readonly output = new OutputBuffer();
  readonly pacer = new Pacer();
  /** In a run of tests. */
  tests: TestReport | undefined;
  isExitReported = false;
  private readonly settings: VmSettings;
  private readonly files: MemoryFileSystem;
  private changes: ReturnType<MemoryFileSystem["watch"]> | undefined;
  private tickLimit: number | undefined;
  private isReady = false;
  /** The launch's file that is all of standard input. */
  private stdin: Uint8Array | undefined;

  /** From the runtime image it boots, with a tape to write or to follow if it is given one. */
  constructor(source: FileSystem | Machine, settings: VmSettings, tape?: Tape) {
    this.settings = settings;
    this.machine = source instanceof Machine ? source : bootMachine(source, settings, tape);
    this.vm = this.machine.vm;
    this.files = this.machine.files;
    if (source !== this.machine) this.takeOutput();
    this.agents = new Agents(this.vm, settings.watching, (stream, line) => this.output.append(stream, `${line}\n`));
  }

  get hasExited(): boolean {
    return this.vm.life.exitStatus !== undefined;
  }

  /** The id of the thread whose turn it is. */
  get runningThread(): number | undefined {
    const { scheduler, threads } = this.vm;
    return scheduler.current && threads.serialOf(scheduler.current);
  }

  /** No agent keeps a thread still, runs Java or may change the program. */
  get isLeftAlone(): boolean {
    const { control } = this.vm;
    return !this.agents.steers && control.calls.count === 0 && control.suspensions === 0;
  }

  hasSettings(settings: VmSettings): boolean {
    const key = ({ jars, folders = [], vmOptions, seed, watching, agents = [] }: VmSettings): string =>
      JSON.stringify([jars, folders, vmOptions, seed, watching, agents]);
    return settings === this.settings || key(settings) === key(this.settings);
  }

  /** Before the launch, and before an agent of the user's can write a file. */
  addFiles(launch: Launch): void {
    if (this.changes) return;
    this.writeClasses(launch.classes);
    for (const { path, content } of launch.files) writeFile(this.files, `${WORKSPACE}/${path}`, bytesOf(content));
    if (launch.stdin !== undefined) this.redirectInput(readFile(this.files, `${WORKSPACE}/${launch.stdin}`));
    if (launch.tests) this.tests = new TestReport(this.files);
    this.changes = this.files.watch(WORKSPACE);
  }

  /** Once the VM is ready. */
  launch(launch: Launch, post: (event: AgentsEvent) => void): void {
    const { head } = this.machine;
    if (launch.mode === "debug") this.stampOutput();
    else if (head) head.mode = "off";
    this.agents.launch(launch, post);
    if (launch.maxTicks !== undefined) this.pauseAfter(launch.maxTicks);
    this.vm.launch({ mode: "class", name: launch.mainClass, args: launch.args });
  }

  pauseAfter(ticks: number): void {
    this.tickLimit = this.vm.scheduler.state.ticks + ticks;
  }

  /** The files are for loaders that the program makes later. */
  hotSwap(command: HotSwapCommand): void {
    this.agents.hotSwap(command, (swap) => {
      const { history } = this.machine;
      this.machine.history = { ...history, swaps: [...history.swaps, swap] };
      this.writeClasses(command.classes);
    });
  }

  type(command: Extract<Deed["command"], { type: "input" | "endOfInput" }>): void {
    if (command.type === "input") this.machine.input.push(new TextEncoder().encode(command.text));
    else this.machine.input.end();
  }

  /** The page has shown the other until now. */
  takeStageFrom(other: Program): void {
    this.changes = this.files.watch(WORKSPACE, other.files);
    this.isExitReported = false;
    this.stampOutput();
    this.agents.takeStageFrom(other.agents);
  }

  /** This replay takes the present's place, and goes on for real. `deeds` are all that were done before its moment. */
  succeed(present: Program, deeds: readonly Deed[]): void {
    if (present.stdin) this.redirectInput(present.stdin);
    for (const { command } of deeds) if (command.type === "input" || command.type === "endOfInput") this.type(command);
    this.stopFollowing();
    this.takeOutput();
    if (present.tests) {
      this.tests = new TestReport(this.files);
      this.tests.take();
    }
    this.agents.succeed(present.agents);
  }

  /** From here on the tape is written. What it has given of the input is not read again. */
  stopFollowing(): void {
    const { head, input } = this.machine;
    if (!head?.isReplaying) return;
    input.skip(head.position.inputBytes);
    head.record();
  }

  /** A few milliseconds' worth. A replay needs the moment up to which it may go. */
  runSlice(limit?: Moment): RunStatus {
    const { agents } = this;
    let status = { kind: "running" } as RunStatus;
    this.pacer.slice((ticks) => {
      status = limit ? this.replay(ticks, limit) : this.run(ticks);
      return status.kind === "running";
    }, agents.mostTicks);
    if (agents.sliceEnded(status)) status = { kind: "running" };
    agents.deliver();
    // What was delivered may have been answered at once.
    return status.kind === "suspended" && !this.vm.paused ? { kind: "running" } : status;
  }

  /** A wait takes no time, since what ended it is on the tape. */
  private replay(ticks: number, limit: Moment): RunStatus {
    const { vm, machine } = this;
    if (hasReached(vm, limit)) return { kind: "suspended" };
    const [offset, turns] = [machine.tapeOffset, vm.scheduler.state.turns];
    const status = runToward(vm, limit, ticks);
    if (status.kind !== "idle") return status;
    if (offset === machine.tapeOffset && turns === vm.scheduler.state.turns) throw new Error(ASTRAY);
    return { kind: "running" };
  }

  private redirectInput(bytes: Uint8Array): void {
    this.stdin = bytes;
    this.machine.input.push(bytes);
    this.machine.input.end();
  }

  private takeOutput(): void {
    this.machine.onOutput = (stream, bytes) => this.output.write(stream === 1 ? "stdout" : "stderr", bytes);
  }

  private stampOutput(): void {
    this.output.ticks = () => this.vm.scheduler.state.ticks;
  }

  private writeClasses(classes: readonly CompiledClass[]): void {
    for (const { name, bytes } of classes)
      writeFile(this.files, `${CLASSES}/${name.replaceAll(".", "/")}.class`, bytes);
  }

  /** As `vm.run`, but pauses at the launch's limit. */
  private run(ticks: number): RunStatus {
    // To look again would read the clock again, and the tape must not depend on when the launch came.
    if (this.isReady && !this.vm.life.state.launch) return { kind: "ready" };
    const status = this.runWithinLimit(ticks);
    this.isReady = status.kind === "ready";
    return status;
  }

  private runWithinLimit(ticks: number): RunStatus {
    const left = this.tickLimit === undefined ? ticks : this.tickLimit - this.vm.scheduler.state.ticks;
    if (left > 0) return this.vm.run(Math.min(ticks, left), true);
    if (!this.vm.paused) {
      this.tickLimit = undefined;
      this.agents.pause("limit");
    }
    return this.vm.run(ticks);
  }

  takeFileChanges(): FileChanges {
    const { written, deleted } = this.changes?.() ?? { written: [], deleted: [] };
    return { written: written.flatMap((path) => this.readBack(path)), deleted };
  }

  /** The program may have taken away its own permission to read, or left a link that leads nowhere. */
  private readBack(path: string): FileChanges["written"] {
    try {
      return [{ path, content: readFile(this.files, `${WORKSPACE}/${path}`) }];
    } catch (error) {
      this.output.append("stderr", `${path} cannot be kept in the workspace: ${(error as Error).message}\n`);
      return [];
    }
  }
}
