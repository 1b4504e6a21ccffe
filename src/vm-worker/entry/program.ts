import type { CompiledClass, FileChanges, HotSwapCommand, Launch, VmSettings } from "../../protocol/index.ts";
import { inputArguments, parseVmOptions } from "../command-options.ts";
import type { FileSystem } from "../host/file-system.ts";
import { makeDirectories, readFile, writeFile } from "../host/files.ts";
import { InputQueue } from "../host/input-queue.ts";
import { MemoryFileSystem } from "../host/memory-file-system.ts";
import { bytesOf } from "../javac/inputs.ts";
import { type RunStatus, Vm } from "../vm.ts";
import { Agents, type AgentsEvent } from "./agents.ts";
import { memoryHost, WORKSPACE } from "./memory-host.ts";
import { OutputBuffer } from "./output-buffer.ts";
import { TestReport } from "./test-report.ts";

const CLASSES = "/classes";

/** A VM with its files and console. It can boot before its program is known. */
export class Program {
  readonly vm: Vm;
  readonly agents: Agents;
  readonly input = new InputQueue();
  readonly output = new OutputBuffer();
  private readonly settings: VmSettings;
  private readonly files = new MemoryFileSystem();
  /** In a run of tests. */
  tests: TestReport | undefined;
  private changes: ReturnType<MemoryFileSystem["watch"]> | undefined;
  private tickLimit: number | undefined;

  constructor(image: FileSystem, settings: VmSettings) {
    this.settings = settings;
    const options = { ...parseVmOptions(settings.vmOptions), inputArguments: inputArguments(settings.vmOptions) };
    // The library decides while it boots whether a class path's entry is a folder.
    const folders = (settings.folders ?? []).map((path) => `${WORKSPACE}/${path}`);
    for (const folder of [CLASSES, ...folders]) makeDirectories(this.files, folder);
    const jars = settings.jars.map((path) => `${WORKSPACE}/${path}`);
    const classPath = [CLASSES, ...jars, ...folders, ...(options.classPath ? [options.classPath] : []), WORKSPACE].join(
      ":",
    );
    const host = memoryHost(this.files, image, {
      write: (stream, bytes) => this.output.write(stream === 1 ? "stdout" : "stderr", bytes),
      read: (into) => this.input.read(into),
      available: () => this.input.available(),
    });
    const seed = settings.seed === undefined ? {} : { seed: settings.seed };
    this.vm = new Vm({ host, options: { ...options, ...seed, classPath } });
    this.agents = new Agents(this.vm, settings.watching, (stream, line) => this.output.append(stream, `${line}\n`));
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
    if (launch.stdin !== undefined) {
      this.input.push(readFile(this.files, `${WORKSPACE}/${launch.stdin}`));
      this.input.end();
    }
    if (launch.tests) this.tests = new TestReport(this.files);
    this.changes = this.files.watch(WORKSPACE);
  }

  /** Once the VM is ready. */
  launch(launch: Launch, post: (event: AgentsEvent) => void): void {
    this.agents.launch(launch, post);
    if (launch.maxTicks !== undefined) this.tickLimit = this.vm.stats().ticks + launch.maxTicks;
    this.vm.launch({ mode: "class", name: launch.mainClass, args: launch.args });
  }

  /** The files are for loaders that the program makes later. */
  hotSwap(command: HotSwapCommand): void {
    this.agents.hotSwap(command, () => this.writeClasses(command.classes));
  }

  private writeClasses(classes: readonly CompiledClass[]): void {
    for (const { name, bytes } of classes)
      writeFile(this.files, `${CLASSES}/${name.replaceAll(".", "/")}.class`, bytes);
  }

  /** As `vm.run`, but pauses at the launch's limit. */
  run(ticks: number): RunStatus {
    const left = this.tickLimit === undefined ? ticks : this.tickLimit - this.vm.stats().ticks;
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
