// Which of the site's JUnit a workspace needs beside its own JARs.

import type { Files } from "./format.ts";
import { jarOf } from "./jars.ts";
import { isJar, isSource, isSupplied } from "./paths.ts";

export const RUNNER_JAR = "vitrine-runner.jar";

/** By name, a class that shows each part of JUnit 5 to be there. */
const JUNIT_5 = {
  "junit-jupiter-api": "org/junit/jupiter/api/Test",
  "junit-jupiter-engine": "org/junit/jupiter/engine/JupiterTestEngine",
  "junit-platform-commons": "org/junit/platform/commons/JUnitException",
  "junit-platform-engine": "org/junit/platform/engine/TestEngine",
  "junit-platform-launcher": "org/junit/platform/launcher/Launcher",
  opentest4j: "org/opentest4j/AssertionFailedError",
};

const JUNIT_IMPORT = /\bimport\s+(?:static\s+)?(?:org\.junit|junit\.framework)\.[\w.]*|@org\.junit\.[\w.]*/g;

export const namesJUnit = (source: string): boolean => source.search(JUNIT_IMPORT) >= 0;

/** The JARs' names, for `code` as javac gets it. An own JUnit 5 counts only if it is whole, as versions do not mix. */
export function junitNeededBy(code: Files): string[] {
  const imports = [...code].flatMap(([path, content]) =>
    isSource(path) && typeof content === "string" ? (content.match(JUNIT_IMPORT) ?? []) : [],
  );
  if (imports.length === 0) return [];
  const own = [...code].filter(([path]) => isJar(path) && !isSupplied(path)).map(([, content]) => jarOf(content));
  const has = (name: string): boolean => own.some(({ entries }) => entries.has(`${name}.class`));
  const ofFive = imports.filter((name) => /junit\.(jupiter|platform)\./.test(name));
  const wantsParameters = ofFive.some((name) => name.includes("jupiter.params."));
  const isWhole =
    Object.values(JUNIT_5).every(has) && (!wantsParameters || has("org/junit/jupiter/params/ParameterizedTest"));

  const needed: string[] = [];
  if (imports.length > ofFive.length) {
    if (!has("org/junit/runner/JUnitCore")) needed.push("junit4");
    if (!has("org/hamcrest/Matcher")) needed.push("hamcrest-core");
  }
  if (ofFive.length > 0 && !isWhole) {
    needed.push(...Object.keys(JUNIT_5), "apiguardian-api");
    if (wantsParameters) needed.push("junit-jupiter-params", "univocity-parsers");
  }
  return [RUNNER_JAR, ...needed.map((name) => `${name}.jar`)];
}
