import type { ClassListing } from "../../protocol/index.ts";
import type { AppState } from "../store/state.ts";
import { classPathOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { jarOf } from "../workspace/jars.ts";
import { baseName, entryPath, folderOf, isJar, JDK, splitEntryPath } from "../workspace/paths.ts";

/** A place in a class, with as much as is known of it. */
export interface ClassPlace {
  className: string;
  /** A method or field. */
  methodName?: string;
  descriptor?: string;
  sourceFile?: string;
  line?: number;
  bci?: number;
}

const JDK_CLASS = /^(javax?|jdk|sun|com\.sun)\./;
/** The VM and the library make these as they run, so no file holds them. */
const GENERATED = /\/|\$Proxy\d|^jdk\.internal\.reflect\.Generated/;

/** `java/util/ArrayList.java`. Without the class file's word, it is the file of the outermost class. */
export function sourceNameOf({ className, sourceFile }: ClassPlace): string {
  const name = className.replaceAll(".", "/");
  return folderOf(name) + (sourceFile ?? `${baseName(name).replace(/(?<=.)\$.*/, "")}.java`);
}

/** Where a class without a source in the workspace can be read: its source, if that opens, and its class file. */
export function libraryPaths(
  { files, run }: Pick<AppState, "files" | "run">,
  place: ClassPlace,
): { source?: string; classFile?: string } {
  if (GENERATED.test(place.className)) return {};
  const [sourceName, fileName] = [sourceNameOf(place), `${place.className.replaceAll(".", "/")}.class`];
  const inJars = (jars: string[], name: string): string | undefined => {
    const jar = jars.find((path) => jarOf(files.get(path)).entries.has(name));
    return jar && entryPath(jar, name);
  };
  const { jars, classFiles } = classPathOf(files, run);
  const allJars = [...files.keys()].filter(isJar).sort();
  // A class file that was dropped by itself has lost its package's folders.
  const classFile =
    classFiles.find((path) => `/${path}`.endsWith(`/${fileName}`)) ??
    inJars([...jars, ...allJars], fileName) ??
    classFiles.find((path) => path === baseName(fileName) && !JDK_CLASS.test(place.className));
  if (classFile === undefined && JDK_CLASS.test(place.className)) {
    return { source: entryPath(JDK, sourceName), classFile: entryPath(JDK, fileName) };
  }
  // Of two versions of a library, `a-1.jar` goes with `a-1-sources.jar`.
  const stem = splitEntryPath(classFile ?? "")?.archive.slice(0, -".jar".length);
  const own = allJars.filter((path) => stem !== undefined && baseName(path).startsWith(baseName(stem)));
  return { source: inJars([...own, ...allJars], sourceName), classFile };
}

/** A file of the workspace, of one of its JARs, or of the JDK. */
export function exists(files: Files, path: string): boolean {
  const entry = splitEntryPath(path);
  if (files.has(path) || entry?.archive === JDK) return true;
  return entry !== undefined && jarOf(files.get(entry.archive)).entries.has(entry.name);
}

export function rowOf(
  { members }: ClassListing,
  { methodName, descriptor, line, bci }: ClassPlace,
): number | undefined {
  const named = members.filter(
    (member) => member.name === methodName && member.descriptor === (descriptor ?? member.descriptor),
  );
  for (const { row, instructions } of named) {
    const index = instructions.findIndex((each) => (bci === undefined ? line && each.line === line : each.bci === bci));
    if (index >= 0) return row + 1 + index;
  }
  return named.at(0)?.row;
}

/** The instruction on a row or, on a method's own row, its first. */
export function instructionAt(
  { name: className, members }: ClassListing,
  row: number,
): { className: string; methodName: string; descriptor: string; bci: number } | undefined {
  const member = members.findLast((each) => each.row <= row);
  const bci = member?.instructions[Math.max(row - member.row - 1, 0)]?.bci;
  return member && bci !== undefined
    ? { className, methodName: member.name, descriptor: member.descriptor, bci }
    : undefined;
}
