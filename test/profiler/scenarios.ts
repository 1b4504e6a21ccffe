import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../tools/paths.ts";

export interface Scenario {
  /** Of its recording. */
  readonly name: string;
  /** A class in `programs/counted/`. */
  readonly main: string;
  readonly root: string;
  readonly spawned: boolean;
}

export const folder = join(root, "test/profiler");

export function sourcesIn(name: string): string[] {
  return readdirSync(join(folder, "programs", name)).map((file) => join(folder, "programs", name, file));
}

function scenario(name: string, main: string, method = ".root", spawned = false): Scenario {
  return { name, main: `counted.${main}`, root: `counted.${main}${method}`, spawned };
}

export const scenarios: readonly Scenario[] = [
  scenario("dispatch", "Dispatch"),
  scenario("abrupt", "Abrupt"),
  scenario("constructor", "Abrupt", "$Derived.<init>"),
  scenario("indirect", "Indirect"),
  scenario("threads", "Spawning"),
  scenario("spawned", "Spawning", ".root", true),
];

export function recordingOf({ name }: Scenario): string {
  return join(folder, "recorded", `${name}.txt`);
}
