import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { executableName, findOnPath, isExecutable } from "../commands.ts";

export const javaRelease = 17;

export interface Jdk {
  readonly home: string;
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

/** The JDK in a folder, if it is of our release. macOS keeps it two levels further down. */
export function readJdk(folder: string): Jdk | undefined {
  const home = [folder, join(folder, "Contents", "Home")].find((path) => existsSync(join(path, "release")));
  if (home === undefined) return undefined;
  const release = readFileSync(join(home, "release"), "utf8");
  const field = (name: string) => new RegExp(`^${name}="(.*)"`, "m").exec(release)?.[1] ?? "";
  const version = field("JAVA_VERSION");
  if (Number.parseInt(version, 10) !== javaRelease) return undefined;
  return { home: realpathSync(home), version, system: field("OS_NAME"), release };
}

export function hasTools(jdk: Jdk): boolean {
  return (["java", "javac", "jlink"] as const).every((name) => isExecutable(jdkTool(jdk, name)));
}

/** Some distributions package the `jmods` folder apart. */
export function hasLinuxModules(jdk: Jdk): boolean {
  return jdk.system === "Linux" && existsSync(join(jdk.home, "jmods", "java.base.jmod"));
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

/** The JDKs of our release: that of `JAVA_HOME`, then those on `PATH`, then those in `folders`. */
export function installedJdks(environment: NodeJS.ProcessEnv, folders: readonly string[]): Jdk[] {
  return [
    ...(environment.JAVA_HOME ? [environment.JAVA_HOME] : []),
    ...findOnPath("javac", environment.PATH ?? "").map((javac) => dirname(dirname(realpathSync(javac)))),
    ...folders.flatMap(children),
  ].flatMap((folder) => readJdk(folder) ?? []);
}

function children(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
