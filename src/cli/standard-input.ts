import { fstatSync, readSync } from "node:fs";
import { blockingCall } from "./host/errno.ts";
import type { Input } from "./host/node-host.ts";
import type { Mailbox } from "./mail.ts";

/** The process's standard input, for the VM's thread. Reading it never waits for a writer. */
export class StandardInput implements Input {
  readonly #mailbox: Mailbox;
  #buffered: Uint8Array = new Uint8Array(0);
  #state: "idle" | "asked" | "awaited" | "ended" = "idle";
  /** A file is always ready, so it is read right here. */
  readonly #isFile = fstatSync(0).isFile();

  constructor(mailbox: Mailbox) {
    this.#mailbox = mailbox;
    mailbox.listen((message) => {
      if (message.kind === "input") this.#take(message.bytes);
      else if (message.kind === "endOfInput") this.#state = "ended";
      else if (message.kind === "noInputYet" && this.#state === "asked") this.#state = "awaited";
    });
  }

  available(): number {
    if (this.#buffered.length === 0) this.#refill();
    return this.#buffered.length || (this.#state === "ended" ? -1 : 0);
  }

  read(into: Uint8Array): number {
    const count = Math.min(this.available(), into.length);
    if (count > 0) {
      into.set(this.#buffered.subarray(0, count));
      this.#buffered = this.#buffered.subarray(count);
    }
    return count;
  }

  #refill(): void {
    if (this.#state === "idle" && this.#isFile) {
      // Programs size their buffer by available(), so it has to see as much of the file as it can.
      const bytes = new Uint8Array(Math.min(Math.max(fstatSync(0).size, 8192), 2 ** 26));
      const count = blockingCall(() => readSync(0, bytes, 0, bytes.length, null));
      if (count === 0) this.#state = "ended";
      else this.#take(bytes.subarray(0, count));
    } else if (this.#state === "idle") {
      this.#state = "asked";
      this.#mailbox.send({ kind: "readInput" });
    }
    for (this.#mailbox.deliver(); this.#state === "asked"; this.#mailbox.deliver()) this.#mailbox.wait();
  }

  #take(bytes: Uint8Array): void {
    this.#buffered = bytes;
    this.#state = "idle";
  }
}
