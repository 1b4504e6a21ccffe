/**
 * The stored form of a workspace, in IndexedDB and in an exported zip. Types only.
 *
 * What one release wrote must open in every later one: add optional keys, or raise the version and migrate in
 * manifest.ts.
 */

import type {
  Breakpoint,
  BreakpointOptions,
  JavaRelease,
  LineBreakpoint,
  ProfileSettings,
  ReleaseNeed,
  StepFilters,
  Watching,
} from "../../protocol/index.ts";

/** Text stands for its UTF-8 bytes. A data file stays bytes until it is edited, so that a program reads it exactly. */
export type FileContent = string | Uint8Array;

/** By path: relative, with `/`, and without `.` or `..`. */
export type Files = ReadonlyMap<string, FileContent>;

export interface Workspace {
  manifest: Manifest;
  files: Files;
}

/** In a zip, this is `.vitrine/workspace.json`, beside the files. */
export interface Manifest {
  format: "vitrine-workspace";
  version: 1;
  name: string;
  /** The user has changed a file since the workspace was opened, so replacing it needs their consent. */
  edited: boolean;
  /** Those on lines. */
  breakpoints: StoredBreakpoint[];
  otherBreakpoints?: OtherBreakpoint[];
  watches?: string[];
  /** Missing for the JDK alone. */
  stepFilters?: StepFilters;
  run: RunConfiguration;
  /** What the automatic choice of release last found. Missing for Java 17. */
  need?: ReleaseNeed;
  view: View;
  /** The events that are switched on, and the stress level. Missing for none. */
  watching?: Watching;
  /** Never taken from a zip: a script runs only once this browser's user has chosen it. */
  agents?: StoredAgent[];
  /** The profiler's roots and options. Missing for the defaults. */
  profiling?: ProfileSettings;
}

export interface StoredAgent {
  /** A file of the workspace. */
  path: string;
  options: string;
}

export interface BreakpointSettings extends Omit<BreakpointOptions, "id"> {
  enabled: boolean;
}

export interface StoredBreakpoint extends BreakpointSettings {
  path: string;
  /** From 1. */
  line: number;
  /** Only in the line's lambda with this number, from 1, or with 0 only outside them. */
  lambda?: number;
}

type Stored<Kind> = Kind extends unknown ? Omit<Kind, "id"> & BreakpointSettings : never;

export type OtherBreakpoint = Stored<Exclude<Breakpoint, LineBreakpoint>>;

export interface RunConfiguration {
  /** Without it, 17 unless the program needs more. */
  release?: JavaRelease;
  /** A binary name. Without it, the page takes the only main class, or asks. */
  mainClass?: string;
  /** As typed: words are split as a POSIX shell splits them. */
  arguments: string;
  vmOptions: string;
  seed?: number;
  /** As typed: JARs, folders and `folder/*`, between colons. Without it, every JAR and class file counts. */
  classPath?: string;
  /** The file that the program reads as standard input. */
  stdin?: string;
}

export interface View {
  /** The editor's tabs, from left to right. A path with `!/` leads into a JAR or the JDK. */
  open: string[];
  active?: string;
}

/** The IndexedDB database `vitrine`. */
export interface StoredDatabase {
  files: { key: string; value: FileContent };
  /** The revision rises with each change. A tab writes only over the revision that it last saw. */
  state: { key: "current"; value: { revision: number; manifest: Manifest } };
}
