// The parts of a workspace that Vitrine fills, and what the folders of Maven and Gradle mean.

export const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/;

/** What annotation processors wrote in the last compile. */
export const GENERATED = ".vitrine/generated/";
/** The test runner, and the parts of the site's JUnit that the workspace needs. */
export const JUNIT = ".vitrine/junit/";
/** The JARs that `vitrine DIR` found, and those among them that only tests get. */
export const DEPENDENCIES = ".vitrine/dependencies/";
export const TEST_DEPENDENCIES = `${DEPENDENCIES}test/`;
/** Holds a `MissingList`. */
export const MISSING_LIST = `${DEPENDENCIES}missing.json`;

export interface MissingList {
  version: 1;
  missing: Missing[];
}

export interface Missing {
  /** `group:name:version` */
  coordinates: string;
  /** The build file that needs it. */
  path: string;
}

/** Tests it against a path within a module. */
export const OUTPUT_FOLDER = /^(target|build|out|bin|buildSrc)\//;
/** A build writes these too, but they are its inputs: copied dependencies and generated sources. */
export const KEPT_OUTPUT = /^\w+\/((dependency|dependencies|lib)\/.*\.jar$|generated(-sources)?\/.*\.java$)/;

/** Not one that is a test's data, or that a build has copied. */
export const isBuildFile = (path: string): boolean =>
  BUILD_FILE.test(path.slice(path.lastIndexOf("/") + 1)) && !/(^|\/)(src|target|build|buildSrc|META-INF)\//.test(path);
