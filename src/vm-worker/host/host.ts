import type { FileSystem } from "./file-system.ts";

export interface Console {
  /** Standard output (1) or error (2). `bytes` is a view of the VM's memory: copy what you keep. */
  write(stream: 1 | 2, bytes: Uint8Array): void;
  /** Fills `into` from standard input without waiting. Gives the count, 0 if nothing is there yet, -1 at the end. */
  read(into: Uint8Array): number;
  /** How many bytes `read` could give now, or -1 at the end of input. */
  available(): number;
}

export interface Clock {
  /** Milliseconds since 1970, with a fraction. */
  wallMs(): number;
  /** Milliseconds since some fixed moment, with a fraction. It never goes back. */
  monotonicMs(): number;
}

/** Where a run is recorded, each time that the program reads passes through this. */
export interface TapedClock {
  /** Milliseconds since 1970 when the VM started. */
  readonly epochMs: number;
  readonly isReplaying: boolean;
  /** From the real time since the VM started, to what the program gets. */
  time(liveMs: number): number;
  /** Likewise for a whole number, from -1 up. */
  figure(live: number): number;
}

/** As fflate's. */
export interface UnzipOptions {
  filenameDecoder(name: Uint8Array): string;
  filter(entry: { name: string; size: number; originalSize: number }): boolean;
}

/** Everything that can differ between two runs with one seed enters the VM through here. All calls are synchronous. */
export interface Host {
  readonly files: FileSystem;
  readonly console: Console;
  readonly clock: Clock;
  readonly tape?: TapedClock | undefined;
  /** Fills `into` with unpredictable bytes. */
  entropy(into: Uint8Array): void;
  /** An archive's files by path. Only JARs on the boot class path need it, and setting up a zip library is slow. */
  unzip(archive: Uint8Array, options?: UnzipOptions): Readonly<Record<string, Uint8Array>>;
  /** The environment variables. `LANG` and its kin also choose the default locale. */
  readonly environment: Readonly<Record<string, string>>;
  /** An absolute path in `files`. */
  readonly workingDirectory: string;
  /** Where the runtime image is mounted in `files`. */
  readonly javaHome: string;
  readonly userName: string;
  readonly userHome: string;
  /** An IANA name, such as `Europe/Paris`. */
  readonly timeZone: string;
}
