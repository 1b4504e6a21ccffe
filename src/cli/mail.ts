import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { ExploreCommand, JavacCommand, RunCommand } from "./arguments.ts";

// What passes between the main thread, which alone can hear signals and wait for input, and the VM's thread.

export type SignalName = "INT" | "TERM" | "HUP";

export type ToVm =
  | { readonly kind: "signal"; readonly name: SignalName }
  /** SIGQUIT. */
  | { readonly kind: "dump" }
  | { readonly kind: "input"; readonly bytes: Uint8Array }
  | { readonly kind: "noInputYet" }
  | { readonly kind: "endOfInput" };

export type FromVm =
  /** From now on there is a VM to hand signals to. */
  | { readonly kind: "started" }
  | { readonly kind: "signalTaken" }
  /** Answered at once. After `noInputYet`, a second answer follows when there is one. */
  | { readonly kind: "readInput" }
  | { readonly kind: "exited"; readonly status: number };

export interface WorkerData {
  readonly command: RunCommand | ExploreCommand | JavacCommand;
  readonly port: MessagePort;
  /** One shared count of the messages sent to the VM's thread, which waits on it. */
  readonly sent: Int32Array;
}

export function sendToVm(port: MessagePort, sent: Int32Array, message: ToVm): void {
  port.postMessage(message);
  Atomics.add(sent, 0, 1);
  Atomics.notify(sent, 0);
}

/** The VM's end. Its thread never returns to the event loop, so it fetches its messages by hand. */
export class Mailbox {
  readonly #port: MessagePort;
  readonly #sent: Int32Array;
  readonly #listeners: ((message: ToVm) => void)[] = [];
  #received = 0;

  constructor({ port, sent }: WorkerData) {
    this.#port = port;
    this.#sent = sent;
  }

  /** How many messages the listeners have had. */
  get delivered(): number {
    return this.#received;
  }

  send(message: FromVm): void {
    this.#port.postMessage(message);
  }

  listen(listener: (message: ToVm) => void): void {
    this.#listeners.push(listener);
  }

  /** Hands what has arrived to the listeners. */
  deliver(): void {
    for (; this.#received !== Atomics.load(this.#sent, 0); this.#received++) {
      const message: ToVm = receiveMessageOnPort(this.#port)?.message;
      for (const listener of this.#listeners) listener(message);
    }
  }

  /** Waits until there is something to deliver, or the time has passed. */
  wait(ms = Number.POSITIVE_INFINITY): void {
    Atomics.wait(this.#sent, 0, this.#received, ms);
  }
}
