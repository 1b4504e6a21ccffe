/** The types of `vitrine-jvm`. docs/embedding.md describes it. Add to it; never rename or remove. */
import type { Agent } from "../../agents/api/index.ts";

/**
 * Makes a VM for one program, which stands before its first instruction until `run`. `args` are those of
 * `vitrine run`, as in `["-ea", "-cp", "classes", "shop.Main", "--verbose"]`. A source file is compiled here.
 * Rejects with a `StartError`.
 */
export declare function start(args: readonly string[], settings?: StartSettings): Promise<JavaVm>;

/** The arguments, or what they name, are wrong. The message says how, with javac's errors if there are any. */
export class StartError extends Error {
  override readonly name = "StartError";
}

export interface StartSettings {
  /** The program's working folder, and where the paths in `args` start. The default is this process's. */
  readonly cwd?: string;
  /** The program's whole environment. The default is this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Text is given as UTF-8. A stream is read only as far as the program asks. The default is empty. */
  readonly stdin?: string | Uint8Array | AsyncIterable<string | Uint8Array>;
  /** Takes the output as it comes, in place of `Exit.stdout`. */
  readonly stdout?: Output;
  /** The same for `Exit.stderr`. What agents log is part of it. */
  readonly stderr?: Output;
}

/** Such as `process.stdout`. It may keep the bytes. */
export interface Output {
  write(bytes: Uint8Array): unknown;
}

export interface JavaVm {
  /** Loads an agent, before the run or during it. Throws what its `onLoad` throws, and then leaves nothing of it. */
  attach(agent: Agent, settings?: AttachSettings): Attachment;
  /**
   * Runs the program to its end, in slices of a few milliseconds between which the event loop turns. A program that
   * fails is an `Exit` like any other: this rejects only for the signal, `dispose`, a stream's error or a VM's fault.
   */
  run(settings?: RunSettings): Promise<Exit>;
  /** The counts so far. */
  stats(): Stats;
  /** Ends the program where it is, without its shutdown hooks, closes its files and lets go of its memory. */
  dispose(): void;
}

export interface AttachSettings {
  /** The second argument of `onLoad`. */
  readonly options?: string;
  /** Hears what the agent gives to `env.post`. */
  readonly onMessage?: (message: unknown) => void;
}

export interface Attachment {
  /** Calls what the agent gave to `env.onCommand`. */
  send(command: unknown): void;
  /** Takes back the agent's subscriptions, breakpoints and suspensions. */
  detach(): void;
}

export interface RunSettings {
  /** Makes `run` reject with the signal's reason. The program stays where it is, and another `run` goes on from there. */
  readonly signal?: AbortSignal;
}

export interface Exit {
  /** What `vitrine run` would exit with, before the system cuts it to eight bits. */
  readonly exitCode: number;
  /** All that the program wrote, read as UTF-8. Empty if the settings named an `Output` for it. */
  readonly stdout: string;
  readonly stderr: string;
}

export interface Stats {
  /** Method entries and backward branches. */
  readonly ticks: number;
  readonly threadSwitches: number;
  readonly classesLoaded: number;
  readonly collections: number;
}
