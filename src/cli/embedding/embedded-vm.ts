import { setImmediate, setTimeout } from "node:timers/promises";
import type { Agent } from "../../agents/api/index.ts";
import { Pacer } from "../../vm-worker/entry/pacer.ts";
import type { RunStatus, Vm } from "../../vm-worker/index.ts";
import type { Outlet } from "../../vm-worker/tooling/agent-state.ts";
import type { Tooling } from "../../vm-worker/tooling/tooling.ts";
import type { Attachment, AttachSettings, Exit, JavaVm, RunSettings, Stats } from "./api.ts";
import type { OpenFiles } from "./open-files.ts";
import type { Streams } from "./streams.ts";

/** An agent can resume a thread from any callback of the embedder's, unannounced, so a VM that waits looks this often. */
const POLL_MS = 5;

interface Parts {
  readonly vm: Vm;
  readonly tooling: Tooling;
}

/** A VM on the embedder's own thread, where its agents are ordinary objects. */
export class EmbeddedVm implements JavaVm {
  /** Undefined once it is disposed, so that the memory goes even while the embedder holds this. */
  #parts: Parts | undefined;
  readonly #streams: Streams;
  readonly #files: OpenFiles;
  /** By agent's name, which is how commands and messages find their way. */
  readonly #attached = new Map<string, AttachSettings>();
  #isRunning = false;
  #isInSlice = false;
  #fault: unknown;

  constructor(vm: Vm, makeTooling: (outlet: Outlet) => Tooling, streams: Streams, files: OpenFiles) {
    this.#streams = streams;
    this.#files = files;
    const tooling = makeTooling({
      log: (line) => streams.write(2, Buffer.from(`${line}\n`)),
      post: (name, message) => this.#attached.get(name)?.onMessage?.(message),
    });
    this.#parts = { vm, tooling };
  }

  attach(agent: Agent, settings: AttachSettings = {}): Attachment {
    const { tooling } = this.#live;
    if (typeof agent?.name !== "string" || typeof agent.onLoad !== "function") {
      throw new TypeError("attach takes an agent, which has a name and an onLoad function.");
    }
    const { name } = agent;
    if (this.#attached.has(name)) throw new Error(`An agent named "${name}" is attached already.`);
    const entry = { ...settings };
    this.#attached.set(name, entry);
    try {
      const loaded = tooling.load(agent, settings.options);
      const isAttached = (): boolean => this.#attached.get(name) === entry;
      return {
        send: (command) => {
          if (!isAttached()) throw new Error(`The agent "${name}" is no longer attached.`);
          tooling.command(name, command);
        },
        detach: () => {
          if (!isAttached()) return;
          this.#attached.delete(name);
          loaded.dispose();
        },
      };
    } catch (error) {
      this.#attached.delete(name);
      throw error;
    }
  }

  async run({ signal }: RunSettings = {}): Promise<Exit> {
    if (this.#isRunning) throw new Error("The program is running already.");
    this.#isRunning = true;
    try {
      for (const pacer = new Pacer(); ; ) {
        signal?.throwIfAborted();
        const { vm, tooling } = this.#live;
        const status = this.#slice(vm, pacer);
        this.#streams.check();
        if (status.kind === "exited") {
          const exitCode = tooling.exitStatus ?? status.status;
          return { exitCode, stdout: this.#streams.kept(1), stderr: this.#streams.kept(2) };
        }
        if (status.kind === "running") await setImmediate();
        else await setTimeout(Math.min(POLL_MS, (status.kind === "idle" ? status.wakeInMs : undefined) ?? POLL_MS));
      }
    } finally {
      this.#isRunning = false;
    }
  }

  stats(): Stats {
    const { ticks, threadSwitches, classesLoaded, collections } = this.#live.vm.stats();
    return { ticks, threadSwitches, classesLoaded, collections };
  }

  dispose(): void {
    const parts = this.#parts;
    if (!parts) return;
    this.#parts = undefined;
    this.#attached.clear();
    parts.vm.pause();
    const release = (): void => {
      parts.tooling.flush();
      this.#files.closeAll();
    };
    // From an agent's callback or an output's, the instruction in hand has yet to finish.
    if (this.#isInSlice) queueMicrotask(release);
    else release();
  }

  get #live(): Parts {
    if (!this.#parts) throw new Error("The VM has been disposed.");
    return this.#parts;
  }

  #slice(vm: Vm, pacer: Pacer): RunStatus {
    if (this.#fault) throw this.#fault;
    let status = { kind: "running" } as RunStatus;
    this.#isInSlice = true;
    try {
      pacer.slice((ticks) => {
        status = vm.run(ticks, true);
        return status.kind === "running";
      });
    } catch (fault) {
      this.#fault = fault;
      throw fault;
    } finally {
      this.#isInSlice = false;
    }
    return status;
  }
}
