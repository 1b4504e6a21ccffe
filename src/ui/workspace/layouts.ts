// What the folders of Maven, Gradle and the IDEs mean.

import { isCode, isSource } from "./paths.ts";

export const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/;

const WRAPPER = /(^|\/)(gradle|\.mvn)\/wrapper\//;
/** A build writes these too, but they are its inputs: copied dependencies and generated sources. */
const KEPT_OUTPUT = /^\w+\/((dependency|dependencies|lib)\/.*\.jar$|generated(-sources)?\/.*\.java$)/;

/**
 * Tells the files that are no part of the program: in a project with `src/main`, its build's output and its tests.
 * The tests count where the main class is one of them.
 */
export function leftOutOf(paths: string[], mainClass: string | undefined): (path: string) => boolean {
  const roots = [...new Set(paths.filter(isSource).map((path) => /^(|.*?\/)src\/main\/java\//.exec(path)?.[1]))];
  const mainFile = `/${mainClass?.split("$")[0].replaceAll(".", "/")}.java`;
  const mainSet = /(?:^|\/)src\/([^/]+)\/java\//.exec(paths.find((path) => path.endsWith(mainFile)) ?? "")?.[1];

  function isLeftOut(inProject: string): boolean {
    if (/^(target|build|out|bin|buildSrc)\//.test(inProject)) return !KEPT_OUTPUT.test(inProject);
    const [, set, kind] = /^src\/([^/]+)\/([^/]+)\//.exec(inProject) ?? [];
    return set !== undefined && ((set !== "main" && set !== mainSet) || (kind === "resources" && isCode(inProject)));
  }
  return (path) =>
    WRAPPER.test(path) ||
    roots.some((root) => root !== undefined && path.startsWith(root) && isLeftOut(path.slice(root.length)));
}

/** `src/main/resources`, and a plain `src` that holds data beside its sources, which an IDE would copy. */
export function resourceFolders(paths: string[]): string[] {
  const folders = paths
    .filter((path) => !isCode(path))
    .flatMap((path) => /^(|.*?\/)src(\/[^/]+\/resources(?=\/)|(?=\/(?!main\/)))/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort();
}

/** A build file that names libraries for the program itself, and not just for its tests. */
export function namesDependencies(buildFile: string): boolean {
  const maven = buildFile.match(/<dependency>[\s\S]*?<\/dependency>/g) ?? [];
  return (
    maven.some((dependency) => !/<scope>\s*(test|import)/.test(dependency)) ||
    /^\s*(implementation|api|compileOnly)[\s(]+["']/m.test(buildFile)
  );
}

export const packageOf = (source: string): string | undefined => /^\s*package\s+([^\s;]+)\s*;/m.exec(source)?.[1];
