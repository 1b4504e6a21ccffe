import type { Console } from "../../vm-worker/host/host.ts";
import type { Output, StartSettings } from "./api.ts";

/** An embedded program's standard streams. */
export class Streams implements Console {
  readonly #settings: StartSettings;
  readonly #kept: Record<1 | 2, Uint8Array[]> = { 1: [], 2: [] };
  #outputs: { 1?: Output; 2?: Output } = {};
  #input: Buffer;
  /** Undefined at the end of input. */
  #source: AsyncIterator<string | Uint8Array> | undefined;
  #isFetching = false;
  #failure: { readonly error: unknown } | undefined;

  constructor(settings: StartSettings) {
    const { stdin = "" } = settings;
    const isWhole = typeof stdin === "string" || stdin instanceof Uint8Array;
    this.#settings = settings;
    this.#input = Buffer.from(isWhole ? stdin : "");
    this.#source = isWhole ? undefined : stdin[Symbol.asyncIterator]();
  }

  /** Until this, all output is kept: javac's errors belong to the failure to start. */
  connect(): void {
    this.#outputs = { 1: this.#settings.stdout, 2: this.#settings.stderr };
  }

  kept(stream: 1 | 2): string {
    return Buffer.concat(this.#kept[stream]).toString();
  }

  /** Throws what a stream of the embedder's has thrown, once. Thrown through a native, it would stop the VM for good. */
  check(): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
  }

  write(stream: 1 | 2, bytes: Uint8Array): void {
    const output = this.#outputs[stream];
    try {
      if (output) output.write(Buffer.from(bytes));
      else this.#kept[stream].push(Buffer.from(bytes));
    } catch (error) {
      this.#failure ??= { error };
    }
  }

  available(): number {
    if (this.#input.length > 0) return this.#input.length;
    if (this.#source === undefined) return -1;
    if (!this.#isFetching) void this.#fetch(this.#source);
    return 0;
  }

  read(into: Uint8Array): number {
    const available = this.available();
    if (available <= 0) return available;
    const count = this.#input.copy(into);
    this.#input = this.#input.subarray(count);
    return count;
  }

  async #fetch(source: AsyncIterator<string | Uint8Array>): Promise<void> {
    this.#isFetching = true;
    try {
      const { done, value } = await source.next();
      if (done) this.#source = undefined;
      else this.#input = Buffer.from(value);
    } catch (error) {
      this.#source = undefined;
      this.#failure ??= { error };
    }
    this.#isFetching = false;
  }
}
