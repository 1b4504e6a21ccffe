import { DEPENDENCIES, GENERATED, JUNIT, TEST_DEPENDENCIES } from "../../project/folders.ts";
import type { FileContent, Files, RunConfiguration } from "./format.ts";
import { isSourceJar, jarOf, readEntries } from "./jars.ts";
import { isProcessorOutput, isTestResource, leftOutOf, resourceFolders, sourceSetOf } from "./layouts.ts";
import { entryPath, folderOf, isClassFile, isCode, isJar, isSource } from "./paths.ts";

const PROCESSORS = "META-INF/services/javax.annotation.processing.Processor";

export type BuildSettings = Pick<RunConfiguration, "classPath" | "mainClass">;

export interface ClassPath {
  jars: string[];
  /** Where resources are looked up, beside the workspace's top. */
  folders: string[];
  classFiles: string[];
  /** What was typed, and names nothing. */
  missing: string[];
}

/** Keeps the answer for each version of the files, as every link on the page asks. */
function remembered<T>(find: (files: Files, settings: BuildSettings) => T): typeof find {
  const answers = new WeakMap<Files, { settings: BuildSettings; answer: T }>();
  return (files, settings) => {
    const last = answers.get(files);
    const answer = last?.settings === settings ? last.answer : find(files, settings);
    answers.set(files, { settings, answer });
    return answer;
  };
}

export const classPathOf = remembered(findClassPath);
const rememberedCode = remembered(findCode);

/** As Maven has it: only tests get their own libraries and resources, and those resources come first. */
export function runtimeClassPath(
  files: Files,
  settings: BuildSettings,
  ofTests: boolean,
): Pick<ClassPath, "jars" | "folders"> {
  const { jars, folders } = classPathOf(files, settings);
  if (settings.classPath?.trim()) return { jars, folders };
  const ofProgram = folders.filter((path) => !isTestResource(path));
  return ofTests || sourceSetOf([...files.keys()], settings.mainClass) === "test"
    ? { jars, folders: [...folders.filter(isTestResource), ...ofProgram] }
    : { jars: jars.filter((path) => !path.startsWith(TEST_DEPENDENCIES)), folders: ofProgram };
}

/** The site's JUnit comes first, so that it hides the parts of another version. */
function findClassPath(files: Files, settings: BuildSettings): ClassPath {
  const paths = [...files.keys()];
  const own = ownClassPath(files, settings);
  const junit = paths.filter((path) => path.startsWith(JUNIT)).sort();
  const generated = paths.some((path) => path.startsWith(GENERATED) && !isSource(path)) ? [GENERATED.slice(0, -1)] : [];
  return { ...own, jars: [...new Set([...junit, ...own.jars])], folders: [...own.folders, ...generated] };
}

function ownClassPath(files: Files, { classPath = "", mainClass }: BuildSettings): ClassPath {
  const paths = [...files.keys()];
  const typed = classPath.split(/[:;\n]/).filter((entry) => entry.trim() !== "");
  if (typed.length > 0) return typedClassPath(typed, paths);
  const leftOut = leftOutOf(paths, mainClass);
  const used = paths.filter((path) => !leftOut(path));
  const jars = used.filter((path) => isJar(path) && !isSourceJar(jarOf(files.get(path))));
  // A JAR that the user drops outranks one from the repository.
  jars.sort().sort((a, b) => Number(a.startsWith(DEPENDENCIES)) - Number(b.startsWith(DEPENDENCIES)));
  return { jars, folders: resourceFolders(used), classFiles: used.filter(isClassFile), missing: [] };
}

function typedClassPath(typed: string[], paths: string[]): ClassPath {
  const result: ClassPath = { jars: [], folders: [], classFiles: [], missing: [] };
  for (const text of typed) {
    const parts = text.trim().normalize("NFC").replaceAll('"', "").split(/[/\\]/);
    const entry = parts.filter((part) => part !== "" && part !== ".").join("/");
    const isWildcard = /(^|\/)\*(\.jar)?$/.test(entry);
    const isNamed = (path: string): boolean => (isWildcard ? folderOf(path) === folderOf(entry) : path === entry);
    const jars = paths.filter((path) => isJar(path) && isNamed(path)).sort();
    const inside = paths.filter((path) => entry === "" || path.startsWith(`${entry}/`));
    if (jars.length + inside.length === 0) result.missing.push(text.trim());
    if (inside.length > 0 && entry !== "") result.folders.push(entry);
    result.jars.push(...jars);
    result.classFiles.push(...inside.filter(isClassFile));
  }
  return result;
}

/** Throws a message for the user where an entry names nothing. */
export function checkedClassPath(files: Files, settings: BuildSettings): ClassPath {
  const classPath = classPathOf(files, settings);
  const [missing] = classPath.missing;
  if (missing) throw new Error(`The class path names ${missing}, which is no JAR or folder of the workspace.`);
  return classPath;
}

/** What javac reads: the sources, and the class path in its order. */
export function codeOf({ files, run }: { files: Files; run: BuildSettings }): Files {
  return rememberedCode(files, run);
}

function findCode(files: Files, settings: BuildSettings): Files {
  const paths = [...files.keys()];
  const leftOut = leftOutOf(paths, settings.mainClass);
  const { jars, classFiles } = classPathOf(files, settings);
  // A processor may not write a class that is there already.
  const hasProcessors = jars.some((path) => jarOf(files.get(path)).entries.has(PROCESSORS));
  const isBuilt = (path: string): boolean => !leftOut(path) && !(hasProcessors && isProcessorOutput(path));
  const own = [...paths.filter((path) => isSource(path) && isBuilt(path)), ...classFiles, ...jars];
  const code = new Map(own.map((path) => [path, files.get(path) as FileContent]));
  for (const [path, content] of files) {
    if (!isJar(path) || leftOut(path) || typeof content === "string" || !standsAlone(content, files)) continue;
    for (const [name, source] of sourcesIn(content)) code.set(entryPath(path, name), source);
  }
  return code;
}

/** A source JAR whose classes are nowhere else is the program itself, and not a library's source. */
function standsAlone(content: Uint8Array, files: Files): boolean {
  const jar = jarOf(content);
  if (!isSourceJar(jar)) return false;
  const stems = [...jar.entries.keys()].filter(isSource).map((name) => name.slice(0, -".java".length));
  return ![...files].some(([path, other]) =>
    isJar(path)
      ? stems.some((stem) => jarOf(other).entries.has(`${stem}.class`))
      : isCode(path) && stems.some((stem) => `/${path}`.replace(/\.\w+$/, "").endsWith(`/${stem}`)),
  );
}

/** Kept, because a build is current while its inputs are the same objects. */
const unpacked = new WeakMap<Uint8Array, [name: string, source: Uint8Array][]>();

function sourcesIn(jar: Uint8Array): [name: string, source: Uint8Array][] {
  let sources = unpacked.get(jar);
  try {
    sources ??= Object.entries(readEntries(jar, [...jarOf(jar).entries.keys()].filter(isSource)));
  } catch {
    // Opening an entry says what is wrong with it.
    sources = [];
  }
  unpacked.set(jar, sources);
  return sources;
}
