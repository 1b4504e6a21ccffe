import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { root } from "../../tools/paths.ts";
import { compile, removeFolder, temporaryFolder } from "../harness/commands.ts";

/** Compiles a folder beside this file before the tests, and gives the folder of its classes. */
export function compiledFolder(name: string, jars: readonly string[] = []): string {
  const classes = temporaryFolder();
  const folder = join(import.meta.dirname, name);
  const sources = readdirSync(folder).map((file) => join(folder, file));
  const show = join(root, "test/programs/support/Show.java");
  beforeAll(() => compile(["-proc:none", "-cp", jars.join(":"), show, ...sources], classes));
  afterAll(() => removeFolder(classes));
  return classes;
}
