import { GENERATED, JUNIT } from "../../project/folders.ts";
import type { Files } from "./format.ts";
import { checkPathLimits } from "./limits.ts";

export const MANIFEST_PATH = ".vitrine/workspace.json";

export const isSource = (path: string): boolean => path.endsWith(".java");
export const isJar = (path: string): boolean => /\.jar$/i.test(path);
export const isClassFile = (path: string): boolean => path.endsWith(".class");
/** What could be an agent. */
export const isScript = (path: string): boolean => /\.(js|mjs|ts)$/.test(path);
/** What javac reads. */
export const isCode = (path: string): boolean => isSource(path) || isJar(path) || isClassFile(path);

/** The page puts these among the files as it builds, so they are never stored or edited. */
export const isSupplied = (path: string): boolean => path.startsWith(JUNIT) || path.startsWith(GENERATED);

/** Stands for the class library where a JAR's path would. */
export const JDK = "JDK";

/** Names a file inside a JAR, as Java's URLs do: `lib/a.jar!/shop/Cart.class`. */
export const entryPath = (archive: string, name: string): string => `${archive}!/${name}`;

export function splitEntryPath(path: string): { archive: string; name: string } | undefined {
  const match = /^(JDK|.*?\.[jJ][aA][rR])!\/(.*)$/s.exec(path);
  return match ? { archive: match[1], name: match[2] } : undefined;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
/** With its last `/`, or empty at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const isWithin = (path: string, fileOrFolder: string): boolean =>
  path === fileOrFolder || path.startsWith(`${fileOrFolder}/`) || path.startsWith(entryPath(fileOrFolder, ""));

/** Gives a typed, dropped or archived name its one spelling, and refuses one that would leave the workspace. */
export function normalizePath(name: string): string {
  const parts = name
    .trim()
    .normalize("NFC")
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== ".");
  if (parts.length === 0) throw new Error("A file needs a name.");
  if (parts.includes("..")) throw new Error(`"${name}" leads out of the workspace.`);
  if (/\p{Cc}/u.test(parts.join(""))) throw new Error(`${JSON.stringify(name)} holds a control character.`);
  checkPathLimits(parts);
  return parts.join("/");
}

/** A program may give a file any name. Where an export with that name would not open again, this gives another. */
export function keepablePath(path: string): string {
  try {
    if (normalizePath(path) !== MANIFEST_PATH) return path;
  } catch {
    // It is replaced below.
  }
  return baseName(path)
    .replace(/[\p{Cc}\\]|^[\s.]+$/gu, "_")
    .slice(-200);
}

/** Refuses a set of paths that no file system could hold. */
export function checkTree(files: Files): void {
  if (files.has(MANIFEST_PATH)) throw new Error(`${MANIFEST_PATH} is reserved for the workspace's settings.`);
  for (const path of files.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      const folder = path.slice(0, end);
      if (files.has(folder)) throw new Error(`${folder} cannot be both a file and a folder.`);
    }
  }
}

/** `report.txt` if that is free, else `report-2.txt` and so on. */
export function freePath(path: string, files: Pick<Files, "has">): string {
  let candidate = path;
  for (let n = 2; files.has(candidate); n++) candidate = path.replace(/(\.[^./]*)?$/, `-${n}$1`);
  return candidate;
}
