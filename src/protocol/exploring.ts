import type { FailedEvent, ProgressEvent } from "./common.ts";
import type { Launch } from "./program.ts";

export interface SearchSettings {
  /** How many schedules to try. */
  seeds: number;
  /** What counts as differing output. docs/races.md defines each. */
  compare: "results" | "words" | "exact" | "none";
  /** A run is cut off after about this many steps. */
  maxSteps: number;
}

/** The one command of the exploring worker. The page stops a search by ending the worker. */
export interface ExploreCommand {
  imageUrl: string;
  launch: Launch;
  /** All of standard input, where the launch names no file. */
  input?: string;
  settings: Partial<SearchSettings>;
}

export type ExploreEvent =
  ProgressEvent | ({ type: "searching" } & SearchProgress) | { type: "explored"; result: SearchResult } | FailedEvent;

export interface SearchProgress {
  tried: number;
  /** Once a schedule has failed: how many switches it has been cut down to. */
  switches?: number;
}

export interface SearchResult {
  tried: number;
  /** Sentences on what the search could not do, or saw and let pass. */
  notes: string[];
  finding?: Finding;
}

export interface Finding {
  failure: Failure;
  /** Added to the user's own VM options, these repeat it. */
  replay: string[];
  /** How many switches were forced when it was found, and how many after the cutting. */
  switches: { found: number; kept: number };
  /** The names, by number. */
  threads: string[];
  turns: ScheduleTurn[];
}

export interface Failure {
  kind: "exception" | "assertion" | "test" | "task" | "deadlock" | "endless" | "output" | "status";
  /** One line, which starts with the kind in words. */
  summary: string;
  /** Where it was thrown, or what each thread waits for. */
  threads: { thread: number; text: string; place?: SourcePlace }[];
  stackTrace?: string;
  /** The lines that only one of the two runs printed. */
  lines?: { usual: string[]; failing: string[] };
}

export interface SourcePlace {
  /** A binary name. */
  className: string;
  methodName: string;
  file?: string;
  line?: number;
}

export interface ScheduleTurn {
  thread: number;
  /** How many turns before this one are left out. */
  turnsOmitted: number;
  steps: ScheduleStep[];
  /** Absent for the last turn, if the failure ends it. */
  end?: { text: string; isForced: boolean; place?: SourcePlace };
}

export interface ScheduleStep {
  /** Among those of its thread, from 1. */
  step: number;
  /** How many steps before this one are left out. */
  stepsOmitted: number;
  /** As in "reads count = 0". */
  text: string;
  /** In the program's own code, also for a step inside a collection. */
  place: SourcePlace;
}
