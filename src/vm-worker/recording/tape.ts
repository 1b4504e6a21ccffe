import type { Console, TapedClock } from "../host/host.ts";

const Entry = { time: 0, figure: 1, read: 2, entropy: 3 } as const;
const KINDS = 4;
/** An entry's first byte also has the low bits of its tick, by which a replay notices that it has gone astray. */
const CHECKED_TICKS = 32;

export const ASTRAY = "The program took another course than when it was recorded.";

/** All that the host has given to a run, in order. */
export class Tape {
  /** The wall clock when the VM started. */
  readonly epochMs: number;
  readonly timeZone: string;
  bytes: Uint8Array;
  length: number;

  constructor(epochMs: number, timeZone: string, bytes: Uint8Array = new Uint8Array(0)) {
    this.epochMs = epochMs;
    this.timeZone = timeZone;
    this.bytes = bytes;
    this.length = bytes.length;
  }

  append(byte: number): void {
    if (this.length === this.bytes.length) {
      const grown = new Uint8Array(Math.max(4096, Math.ceil(this.length * 1.5)));
      grown.set(this.bytes);
      this.bytes = grown;
    }
    this.bytes[this.length++] = byte;
  }
}

export interface TapePosition {
  readonly offset: number;
  /** The last reading of the clock. An entry holds the difference. */
  readonly micros: number;
  /** How much of standard input has been read. */
  readonly inputBytes: number;
}

/** `replay` throws where the tape does not fit the run, and `follow` records from there on. */
export type TapeMode = "record" | "replay" | "follow" | "off";

/** Stands between one VM and its host, and writes the tape or reads it. */
export class TapeHead implements TapedClock {
  readonly tape: Tape;
  mode: TapeMode;
  /** In the mode `follow`, the tape did not fit. */
  wentAstray = false;
  private readonly ticks: () => number;
  private offset: number;
  private micros: number;
  private inputBytes: number;

  constructor(tape: Tape, mode: TapeMode, ticks: () => number, position?: TapePosition) {
    this.tape = tape;
    this.mode = mode;
    this.ticks = ticks;
    this.offset = position?.offset ?? 0;
    this.micros = position?.micros ?? 0;
    this.inputBytes = position?.inputBytes ?? 0;
  }

  get position(): TapePosition {
    return { offset: this.offset, micros: this.micros, inputBytes: this.inputBytes };
  }

  get epochMs(): number {
    return this.tape.epochMs;
  }

  get isReplaying(): boolean {
    return this.mode === "replay" || this.mode === "follow";
  }

  /** Wipes the tape from here on. */
  record(): void {
    this.mode = "record";
    this.tape.length = this.offset;
  }

  time(liveMs: number): number {
    if (this.mode === "off") return liveMs;
    this.micros += this.pass(Entry.time, () => Math.max(0, Math.round(liveMs * 1000) - this.micros));
    return this.micros / 1000;
  }

  figure(live: number): number {
    return this.pass(Entry.figure, () => live + 1) - 1;
  }

  console(live: Console): Console {
    return {
      write: live.write,
      available: () => this.figure(live.available()),
      read: (into) => {
        const count = this.pass(Entry.read, () => live.read(into) + 1) - 1;
        if (count <= 0) return count;
        this.passBytes(into.subarray(0, count));
        this.inputBytes += count;
        return count;
      },
    };
  }

  entropy(live: (into: Uint8Array) => void): (into: Uint8Array) => void {
    return (into) => {
      this.pass(Entry.entropy, () => {
        live(into);
        return into.length;
      });
      this.passBytes(into);
    };
  }

  /** A number that is not negative, in groups of seven bits. */
  private pass(kind: number, live: () => number): number {
    const { tape } = this;
    if (this.mode === "off") return live();
    const tag = kind + KINDS * (this.ticks() % CHECKED_TICKS);
    if (this.isReplaying && (this.offset >= tape.length || tape.bytes[this.offset] !== tag)) {
      if (this.mode === "replay") throw new Error(ASTRAY);
      this.wentAstray = true;
      this.record();
    }
    if (this.isReplaying) {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        const byte = tape.bytes[++this.offset] ?? 0;
        value += (byte & 127) * scale;
        if (byte < 128) break;
      }
      this.offset++;
      return value;
    }
    const value = live();
    tape.append(tag);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) tape.append(128 + (rest % 128));
    tape.append(rest);
    this.offset = tape.length;
    return value;
  }

  private passBytes(bytes: Uint8Array): void {
    if (this.mode === "off") return;
    if (this.isReplaying) bytes.set(this.tape.bytes.subarray(this.offset, this.offset + bytes.length));
    else for (const byte of bytes) this.tape.append(byte);
    this.offset += bytes.length;
  }
}
