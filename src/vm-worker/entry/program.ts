import { debuggerAgent } from "../../agents/debugger/index.ts";
import type { DebuggerCommand, DebuggerEvent, FileChanges, Launch, VmSettings } from "../../protocol/index.ts";
import { parseVmOptions } from "../command-options.ts";
import type { FileSystem } from "../host/file-system.ts";
import { makeDirectories, readFile, writeFile } from "../host/files.ts";
import { InputQueue } from "../host/input-queue.ts";
import { MemoryFileSystem } from "../host/memory-file-system.ts";
import { bytesOf } from "../javac/inputs.ts";
import { Tooling } from "../tooling/tooling.ts";
import { Vm } from "../vm.ts";
import { memoryHost, WORKSPACE } from "./memory-host.ts";
import { OutputBuffer } from "./output-buffer.ts";

const CLASSES = "/classes";

/** A VM with its files and console. It can boot before its program is known. */
export class Program {
  readonly vm: Vm;
  readonly input = new InputQueue();
  readonly output = new OutputBuffer();
  private readonly settings: VmSettings;
  private readonly files = new MemoryFileSystem();
  private changes: ReturnType<MemoryFileSystem["watch"]> | undefined;
  private tooling: Tooling | undefined;

  constructor(image: FileSystem, settings: VmSettings) {
    this.settings = settings;
    const options = parseVmOptions(settings.vmOptions);
    // The library decides while it boots whether a class path's entry is a folder.
    makeDirectories(this.files, CLASSES);
    const jars = settings.jars.map((path) => `${WORKSPACE}/${path}`);
    const classPath = [CLASSES, ...jars, ...(options.classPath ? [options.classPath] : []), WORKSPACE].join(":");
    const host = memoryHost(this.files, image, {
      write: (stream, bytes) => this.output.write(stream === 1 ? "stdout" : "stderr", bytes),
      read: (into) => this.input.read(into),
      available: () => this.input.available(),
    });
    const seed = settings.seed === undefined ? {} : { seed: settings.seed };
    this.vm = new Vm({ host, options: { ...options, ...seed, classPath } });
  }

  hasSettings({ jars, vmOptions, seed }: VmSettings): boolean {
    const own = this.settings;
    return JSON.stringify([jars, vmOptions, seed]) === JSON.stringify([own.jars, own.vmOptions, own.seed]);
  }

  /** Once the VM is ready. */
  launch(launch: Launch, post: (event: DebuggerEvent) => void): void {
    for (const { name, bytes } of launch.classes) {
      writeFile(this.files, `${CLASSES}/${name.replaceAll(".", "/")}.class`, bytes);
    }
    for (const { path, content } of launch.files) writeFile(this.files, `${WORKSPACE}/${path}`, bytesOf(content));
    this.changes = this.files.watch(WORKSPACE);
    this.tooling = new Tooling(this.vm, {
      log: (line) => this.output.append("stderr", `${line}\n`),
      post: (_agent, message) => post(message as DebuggerEvent),
    });
    this.tooling.load(debuggerAgent(launch));
    this.vm.launch({ mode: "class", name: launch.mainClass, args: launch.args });
  }

  debug(command: DebuggerCommand): void {
    this.tooling?.command("debugger", command);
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
