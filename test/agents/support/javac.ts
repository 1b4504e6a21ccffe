import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { textAttribute } from "../../../src/classfile/attributes.ts";
import { readClassFile } from "../../../src/classfile/reader.ts";

const programs = fileURLToPath(new URL("../programs", import.meta.url));

export const sourceOf = (name) => readFileSync(join(programs, `${name}.java`), "utf8");

/** The line of a program that holds `text`. */
export function lineOf(name, text) {
  const index = sourceOf(name)
    .split("\n")
    .findIndex((line) => line.includes(text));
  if (index < 0) throw new Error(`${name}.java has no line with ${text}`);
  return index + 1;
}

/** Compiles programs of `../programs` on HotSpot, into a folder that lasts as long as the test file. */
export function compilePrograms(names, debugInfo = "-g") {
  const folder = mkdtempSync(join(tmpdir(), "vitrine-agents-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const sources = names.map((name) => join(programs, `${name}.java`));
  return compileInto(folder, sources, debugInfo);
}

/** Gives all of the classes in the folder. */
export function compileInto(folder, sources, debugInfo = "-g") {
  execFileSync("javac", [debugInfo, "-encoding", "UTF-8", "-d", folder, ...sources]);
  const classes = readdirSync(folder)
    .filter((file) => file.endsWith(".class"))
    .map((file) => {
      const bytes = new Uint8Array(readFileSync(join(folder, file)));
      const classFile = readClassFile(bytes);
      return { name: classFile.name, bytes, sourcePath: textAttribute(classFile, classFile, "SourceFile") };
    });
  return { folder, classes };
}
