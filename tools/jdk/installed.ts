import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { JavaRelease } from "../../src/vm-worker/host/java-release.ts";
import { executableName, findOnPath, isExecutable } from "../commands.ts";

export interface Jdk {
  readonly home: string;
  readonly feature: JavaRelease;
  /** Such as `17.0.15`. */
  readonly version: string;
  /** As `os.name` begins: `Linux`, `Darwin` or `Windows`. */
  readonly system: string;
  /** The text of its `release` file, which names the vendor and the build. */
  readonly release: string;
}

export function jdkTool(jdk: Pick<Jdk, "home">, name: "java" | "javac" | "jlink"): string {
  return join(jdk.home, "bin", executableName(name));
}

/** The JDK in a folder, if it is of that release. macOS keeps it two levels further down. */
export function readJdk(folder: string, feature: JavaRelease): Jdk | undefined {
  const home = [folder, join(folder, "Contents", "Home")].find((path) => existsSync(join(path, "release")));
  if (home === undefined) return undefined;
  const release = readFileSync(join(home, "release"), "utf8");
  const field = (name: string) => new RegExp(`^${name}="(.*)"`, "m").exec(release)?.[1] ?? "";
  const version = field("JAVA_VERSION");
  if (Number.parseInt(version, 10) !== feature) return undefined;
  return { home: realpathSync(home), feature, version, system: field("OS_NAME"), release };
}

export function hasTools(jdk: Jdk): boolean {
  return (["java", "javac", "jlink"] as const).every((name) => isExecutable(jdkTool(jdk, name)));
}

export function hasJmods(jdk: Jdk): boolean {
  return existsSync(join(jdk.home, "jmods", "java.base.jmod"));
}

/** Some distributions package the `jmods` folder apart. Since Java 24 a whole JDK may have none. */
export function hasLinuxModules(jdk: Jdk): boolean {
  return jdk.system === "Linux" && (hasJmods(jdk) || (jdk.feature >= 24 && existsSync(join(jdk.home, "lib/modules"))));
}

/** Folders in which installers and version managers put one JDK beside another. */
export function usualFolders(): string[] {
  const inHome = [".sdkman/candidates/java", ".jdks", ".asdf/installs/java", ".local/share/mise/installs/java"];
  const programs = process.env.ProgramFiles;
  return [
    "/usr/lib/jvm",
    "/usr/lib64/jvm",
    "/usr/java",
    "/opt",
    "/opt/java",
    "/Library/Java/JavaVirtualMachines",
    ...[...inHome, "Library/Java/JavaVirtualMachines"].map((path) => join(homedir(), path)),
    ...(programs ? ["Eclipse Adoptium", "Java", "Microsoft", "Zulu"].map((vendor) => join(programs, vendor)) : []),
  ];
}

/** The variable that names a release's JDK, where `JAVA_HOME` is taken by another. */
export function jdkVariable(release: JavaRelease): string {
  return `VITRINE_JDK_${release}`;
}

/** The JDKs of a release: that of its variable, that of `JAVA_HOME`, those on `PATH`, then those in `folders`. */
export function installedJdks(release: JavaRelease, environment: NodeJS.ProcessEnv, folders: readonly string[]): Jdk[] {
  return [
    ...[environment[jdkVariable(release)], environment.JAVA_HOME].flatMap((home) => home || []),
    ...findOnPath("javac", environment.PATH ?? "").map((javac) => dirname(dirname(realpathSync(javac)))),
    ...folders.flatMap(children),
  ].flatMap((folder) => readJdk(folder, release) ?? []);
}

function children(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
