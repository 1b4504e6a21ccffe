// What the folders of Maven, Gradle and the IDEs mean.

import { GENERATED, KEPT_OUTPUT, OUTPUT_FOLDER } from "../../project/folders.ts";
import { isCode, isSource } from "./paths.ts";

const WRAPPER = /(^|\/)(gradle|\.mvn)\/wrapper\//;

export const isTestSource = (path: string): boolean => /(^|\/)src\/test\/java\//.test(path);
export const isTestResource = (path: string): boolean => /(^|\/)src\/test\/resources(\/|$)/.test(path);

/** What annotation processors wrote in a build by Maven or Gradle. */
export const isProcessorOutput = (path: string): boolean =>
  /(^|\/)(target\/generated-sources\/annotations|build\/generated\/sources\/annotationProcessor)\//.test(path);

/** `main`, `test` or another: the folder of `src` that holds a class's source. */
export function sourceSetOf(paths: string[], className: string | undefined): string | undefined {
  const file = `/${className?.split("$")[0].replaceAll(".", "/")}.java`;
  return /(?:^|\/)src\/([^/]+)\/java\//.exec(paths.find((path) => path.endsWith(file)) ?? "")?.[1];
}

/**
 * Tells the files that are not built: in a project with `src/main` or `src/test`, its build's output and its other
 * source sets. Such a set counts where the main class is in it.
 */
export function leftOutOf(paths: string[], mainClass: string | undefined): (path: string) => boolean {
  const roots = [...new Set(paths.filter(isSource).map((path) => /^(|.*?\/)src\/(main|test)\/java\//.exec(path)?.[1]))];
  const sets = ["main", "test", sourceSetOf(paths, mainClass)];

  function isLeftOut(inProject: string): boolean {
    if (OUTPUT_FOLDER.test(inProject)) return !KEPT_OUTPUT.test(inProject);
    const [, set, kind] = /^src\/([^/]+)\/([^/]+)\//.exec(inProject) ?? [];
    return set !== undefined && (!sets.includes(set) || (kind === "resources" && isCode(inProject)));
  }
  return (path) =>
    WRAPPER.test(path) ||
    path.startsWith(GENERATED) ||
    roots.some((root) => root !== undefined && path.startsWith(root) && isLeftOut(path.slice(root.length)));
}

/** `src/main/resources`, and a plain `src` that holds data beside its sources, which an IDE would copy. */
export function resourceFolders(paths: string[]): string[] {
  const folders = paths
    .filter((path) => !isCode(path))
    .flatMap((path) => /^(|.*?\/)src(\/[^/]+\/resources(?=\/)|(?=\/(?!main\/|test\/java\/)))/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort();
}

export const packageOf = (source: string): string | undefined => /^\s*package\s+([^\s;]+)\s*;/m.exec(source)?.[1];
