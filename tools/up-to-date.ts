import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { listFiles, replaceFile } from "./files.ts";
import { cacheFolder, root } from "./paths.ts";

export interface Step {
  /** Shown as "Building the NAME". */
  readonly name: string;
  /** Files and folders, from the repository's root. Unit tests among them do not count. */
  readonly inputs: readonly string[];
  /** Whatever else the result depends on. */
  readonly key?: string;
  /** The folder that the step fills. */
  readonly output: string;
  build(): Promise<void>;
}

/** Runs a step unless its inputs and its output are as it last left them. Tells whether it ran. */
export async function buildIfStale(step: Step, records = join(cacheFolder, "built")): Promise<boolean> {
  const record = join(records, step.name.replaceAll(" ", "-"));
  const inputs = digestOfInputs(step);
  const state = () => [inputs, ...listFiles(resolve(root, step.output))].join("\n");
  if (existsSync(record) && readFileSync(record, "utf8") === state()) return false;
  rmSync(record, { force: true });
  console.error(`Building the ${step.name}…`);
  await step.build();
  replaceFile(record, state());
  return true;
}

function digestOfInputs({ inputs, key = "" }: Step): string {
  const hash = createHash("sha256").update(key);
  for (const input of inputs) {
    const path = resolve(root, input);
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
    for (const name of isFile ? [""] : listFiles(path)) {
      if (!/\.test\.tsx?$/.test(name)) hash.update(`\0${input}/${name}\0`).update(readFileSync(join(path, name)));
    }
  }
  return hash.digest("hex");
}
