import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { coordinatesOf, isJarOf, isJUnit } from "../project/dependency.ts";
import {
  BUILD_FILE,
  DEPENDENCIES,
  isBuildFile,
  KEPT_OUTPUT,
  MISSING_LIST,
  type MissingList,
  TEST_DEPENDENCIES,
} from "../project/folders.ts";
import { type Library, resolveProject } from "../project/resolve.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { type LocalRepository, readText } from "./local-repository.ts";
import type { OpenedFile } from "./server.ts";

/** The page takes no more, and a folder with more was named by mistake. */
const MOST_FILES = 20_000;

/** The paths within `top`, without tools' own folders and what a build has written. */
export function filesIn(top: string): string[] {
  const inside = realpathSync(top) + sep;
  const paths: string[] = [];
  /** `module` is where the output folder lies that this one is within. */
  function walk(folder: string, module: string | undefined): void {
    const entries = readdirSync(join(top, folder), { withFileTypes: true });
    const isModule = entries.some(({ name }) => BUILD_FILE.test(name));
    for (const entry of entries) {
      const path = folder + entry.name;
      const source = join(top, path);
      if (entry.isDirectory()) {
        if (/^(\.(git|hg|svn|gradle|idea|vitrine)|node_modules)$/.test(entry.name)) continue;
        walk(`${path}/`, module ?? (isModule && /^(target|build)$/.test(entry.name) ? folder : undefined));
      } else if (module === undefined || KEPT_OUTPUT.test(path.slice(module.length))) {
        // A link counts where it leads to a JAR, or to a file of the folder.
        const isLinked = (): boolean =>
          existsSync(source) &&
          statSync(source).isFile() &&
          (/\.jar$/i.test(realpathSync(source)) || realpathSync(source).startsWith(inside));
        if (entry.isFile() || isLinked()) paths.push(path);
      }
      if (paths.length > MOST_FILES) {
        throw new CommandError(`${top} holds more than ${MOST_FILES.toLocaleString("en")} files, which is the limit.`);
      }
    }
  }
  try {
    walk("", undefined);
  } catch (error) {
    if (error instanceof CommandError) throw error;
    throw new CommandError(`Cannot open ${(error as NodeJS.ErrnoException).path ?? top}: ${reasonOf(error)}.`);
  }
  return paths.sort();
}

export interface Dependencies {
  readonly files: OpenedFile[];
  /** Lines for the terminal. */
  readonly report: string[];
}

/** The libraries that the build files among `opened` ask for, with their sources where those are at hand. */
export function dependenciesOf(opened: readonly OpenedFile[], openRepository: () => LocalRepository): Dependencies {
  const sources = new Map(opened.map(({ path, source }) => [path, source as string]));
  const paths = [...sources.keys()];
  if (!paths.some(isBuildFile)) return { files: [], report: [] };
  const repository = openRepository();
  const read = (path: string): string => readText(sources.get(path) ?? path);
  const { libraries, unread, problems } = resolveProject({ paths, read }, repository);

  const copied = new Set(paths.map((path) => basename(path)));
  const wanted = libraries.filter(({ name, version }) => !copied.has(`${name}-${version}.jar`));
  function filesOf(library: Library): OpenedFile[] {
    const isShared = wanted.some(({ group, name }) => name === library.name && group !== library.group);
    const prefix = (library.testOnly ? TEST_DEPENDENCIES : DEPENDENCIES) + (isShared ? `${library.group}.` : "");
    const sourceJar = library.classifier ? undefined : repository.find({ ...library, classifier: "sources" }, "jar");
    return [library.jar, sourceJar].flatMap((source) => (source ? [{ path: prefix + basename(source), source }] : []));
  }
  const found = wanted.filter(({ jar }) => jar !== undefined);
  const ownJars = [...copied].filter((name) => name.endsWith(".jar"));
  const missing = wanted
    .filter(
      (library) => library.jar === undefined && !isJUnit(library) && !ownJars.some((jar) => isJarOf(jar, library)),
    )
    .map((library) => ({ coordinates: coordinatesOf(library), path: library.neededBy }));
  const list = Buffer.from(JSON.stringify({ version: 1, missing } satisfies MissingList, undefined, 2));
  const absent = new Set(libraries.filter(({ jar }) => !jar).map((each) => coordinatesOf({ ...each, classifier: "" })));
  const lacking = [
    ...missing.map(({ coordinates, path }) => `  ${coordinates}, for ${path}`),
    ...unread.filter((each) => !absent.has(each)).map((each) => `  the POM of ${each}`),
  ];
  return {
    files: [...found.flatMap(filesOf), { path: MISSING_LIST, source: list }],
    report: [
      ...problems,
      ...(found.length > 0 ? [`Found ${found.length} ${found.length === 1 ? "library" : "libraries"}.`] : []),
      ...(lacking.length > 0
        ? [
            `Not in ${repository.maven}, nor in Gradle's cache:`,
            ...lacking,
            "Vitrine downloads nothing. Build the project once, or drop the JARs on the page.",
          ]
        : []),
    ],
  };
}
