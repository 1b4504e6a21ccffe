import * as v from "valibot";
import { coordinatesOf, isJarOf, isJUnit, parseCoordinates, type Repository } from "../../project/dependency.ts";
import { MISSING_LIST, type Missing } from "../../project/folders.ts";
import { resolveProject } from "../../project/resolve.ts";
import type { Diagnostic } from "../../protocol/index.ts";
import type { Files } from "./format.ts";
import { baseName, isJar } from "./paths.ts";
import { editableText } from "./text.ts";

/** The page reaches none, so it knows only what the build files name themselves. */
const NO_REPOSITORY: Repository = { find: () => undefined, read: () => "", versions: () => [] };

const listSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), missing: v.array(v.object({ coordinates: v.string(), path: v.string() })) }),
);

/** A warning for each library that a build file needs and no JAR is named after, and for each unreadable build file. */
export function dependencyProblems(files: Files): Diagnostic[] {
  const paths = [...files.keys()];
  const read = (path: string): string => editableText(files.get(path) ?? "") ?? "";
  const { libraries, problems } = resolveProject({ paths, read }, NO_REPOSITORY);
  const listed = v.safeParse(listSchema, read(MISSING_LIST));
  const wanted: Missing[] = listed.success
    ? listed.output.missing
    : libraries.map((library) => ({ coordinates: coordinatesOf(library), path: library.neededBy }));
  const jars = paths.filter(isJar).map(baseName);
  const missing = wanted.filter(({ coordinates }) => {
    const artifact = parseCoordinates(coordinates);
    return !isJUnit(artifact) && !jars.some((jar) => isJarOf(jar, artifact));
  });
  const hint = listed.success
    ? "It was not in the local repository. Drop its JAR here, or build the project once and open it again."
    : "Drop its JAR here, or open the project with “vitrine DIR”, which looks in the local repository.";
  return [
    ...problems.map((message): Diagnostic => ({ severity: "warning", code: "vitrine.build.unreadable", message })),
    ...missing.map(
      ({ coordinates, path }, index): Diagnostic => ({
        severity: "warning",
        code: "vitrine.dependency.missing",
        message: `${coordinates} is missing`,
        path,
        ...(index === 0 && { hint }),
      }),
    ),
  ];
}
