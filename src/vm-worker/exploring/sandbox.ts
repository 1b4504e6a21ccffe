import type { Host } from "../host/host.ts";
import { OverlayFileSystem } from "../host/overlay-file-system.ts";

/** What a program has printed to standard output. */
export interface Printed {
  readonly text: string;
  /** The name of the thread. */
  readonly by: string;
  readonly isMain: boolean;
  /** `main` printed it while no other thread had work under way. */
  readonly isResult: boolean;
}

/** What follows is not compared. */
const MOST_PRINTED = 2 ** 20;

/** A host for one run. Nothing that the run does reaches the real one, and it can be copied as it stands. */
export class Sandbox {
  readonly host: Host;
  readonly printed: Printed[];
  /** The end of standard error. */
  errors: string;
  author: () => Omit<Printed, "text"> = () => ({ by: "", isMain: true, isResult: false });
  private readonly real: Host;
  private readonly input: () => Uint8Array;
  private readonly files: OverlayFileSystem;
  private inputRead: number;
  private printedLength: number;

  /** `input` gives all of standard input. It is called only if the program reads. */
  constructor(real: Host, input: () => Uint8Array, original?: Sandbox) {
    this.real = real;
    this.input = input;
    this.files = original?.files.clone() ?? new OverlayFileSystem(real.files);
    this.printed = [...(original?.printed ?? [])];
    this.printedLength = original?.printedLength ?? 0;
    this.inputRead = original?.inputRead ?? 0;
    this.errors = original?.errors ?? "";
    const decoder = new TextDecoder();
    const console: Host["console"] = {
      write: (stream, bytes) => this.write(stream, decoder.decode(bytes)),
      available: () => input().length - this.inputRead || -1,
      read: (into) => {
        const part = input().subarray(this.inputRead, this.inputRead + into.length);
        into.set(part);
        this.inputRead += part.length;
        return part.length || -1;
      },
    };
    this.host = Object.create(real, { files: { value: this.files }, console: { value: console } });
  }

  get isOutputCut(): boolean {
    return this.printedLength >= MOST_PRINTED;
  }

  copy(): Sandbox {
    return new Sandbox(this.real, this.input, this);
  }

  private write(stream: 1 | 2, text: string): void {
    if (stream === 2) this.errors = (this.errors + text).slice(-2000);
    else if (!this.isOutputCut) {
      this.printedLength += text.length;
      this.printed.push({ text, ...this.author() });
    }
  }
}
