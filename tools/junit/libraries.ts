import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { LocalRepository } from "../../src/cli/local-repository.ts";
import { parseCoordinates } from "../../src/project/dependency.ts";
import { capture, findOnPath } from "../commands.ts";
import { replaceFile } from "../files.ts";

export interface Found {
  /** Of the site's copy, without `.jar`. */
  readonly name: string;
  readonly jar: string;
  /** Debian keeps a licence beside the JAR, where others keep it inside. */
  readonly copyright?: string;
}

/** By name, the Debian package that holds each JAR, and its coordinates in Maven. */
const LIBRARIES: Record<string, [debian: string, maven?: string]> = {
  junit4: ["junit4", "junit:junit:4.13.2"],
  "hamcrest-core": ["libhamcrest-java", "org.hamcrest:hamcrest-core:1.3"],
  opentest4j: ["libopentest4j-java", "org.opentest4j:opentest4j:1.3.0"],
  "apiguardian-api": ["libapiguardian-java", "org.apiguardian:apiguardian-api:1.1.2"],
  "junit-jupiter-api": ["junit5", "org.junit.jupiter:junit-jupiter-api:5.14.4"],
  "junit-jupiter-engine": ["junit5", "org.junit.jupiter:junit-jupiter-engine:5.14.4"],
  "junit-jupiter-params": ["junit5", "org.junit.jupiter:junit-jupiter-params:5.14.4"],
  "junit-platform-commons": ["junit5", "org.junit.platform:junit-platform-commons:1.14.4"],
  "junit-platform-engine": ["junit5", "org.junit.platform:junit-platform-engine:1.14.4"],
  "junit-platform-launcher": ["junit5", "org.junit.platform:junit-platform-launcher:1.14.4"],
  // For @CsvSource. JUnit's own build has its parser inside.
  "univocity-parsers": ["libunivocity-parsers-java"],
};

const ARTIFACTS = Object.entries(LIBRARIES).flatMap(([name, [, maven]]) =>
  maven ? [{ name, artifact: parseCoordinates(maven) }] : [],
);

const MAVEN_TIMEOUT_MS = 120_000;

/** Debian's, else those in the local Maven repository. Parts of the two sets never mix. */
export function findLibraries(): Found[] | undefined {
  const debian = Object.entries(LIBRARIES).map(([name, [pack]]) => ({
    name,
    jar: `/usr/share/java/${name}.jar`,
    copyright: `/usr/share/doc/${pack}/copyright`,
  }));
  if (debian.every(({ jar, copyright }) => existsSync(jar) && existsSync(copyright))) return debian;
  const repository = new LocalRepository(homedir(), process.env);
  const maven = ARTIFACTS.map(({ name, artifact }) => ({ name, jar: repository.find(artifact, "jar") ?? "" }));
  return maven.every(({ jar }) => jar) ? maven : undefined;
}

/** Has Maven fetch them, with the user's own mirrors and proxies. */
export async function fetchLibraries(): Promise<Found[]> {
  const [maven] = findOnPath("mvn");
  if (!maven) throw new Error("there is no mvn to fetch it with");
  const dependencies = ARTIFACTS.map(
    ({ artifact: { group, name, version } }) =>
      `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`,
  );
  const folder = mkdtempSync(join(tmpdir(), "vitrine-junit-"));
  try {
    replaceFile(
      join(folder, "pom.xml"),
      `<project><modelVersion>4.0.0</modelVersion><groupId>vitrine</groupId><artifactId>junit</artifactId>
<version>1</version><dependencies>${dependencies.join("")}</dependencies></project>`,
    );
    await capture(maven, ["--batch-mode", "--quiet", "dependency:resolve"], { cwd: folder, timeout: MAVEN_TIMEOUT_MS });
  } catch (cause) {
    throw new Error("Maven could not fetch it", { cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  const found = findLibraries();
  if (!found) throw new Error("Maven put it into another repository than the user's own");
  return found;
}
