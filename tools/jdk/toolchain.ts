import { delimiter, join } from "node:path";
import { DEFAULT_RELEASE, type JavaRelease } from "../../src/vm-worker/host/java-release.ts";
import { SetUpError } from "../commands.ts";
import { cacheFolder } from "../paths.ts";
import { hasLinuxModules, hasTools, installedJdks, type Jdk, jdkVariable, readJdk, usualFolders } from "./installed.ts";
import { adoptiumApi, fetchTemurin, type Platform, temurinPlatform } from "./temurin.ts";

/** On Linux these are one JDK. */
export interface Toolchain {
  /** Its java, javac and jlink run on this machine. */
  readonly tools: Jdk;
  /** Its modules go into the image: the class library is wired to its operating system, and our natives are Linux's. */
  readonly library: Jdk;
}

export interface Search {
  readonly environment: NodeJS.ProcessEnv;
  readonly folders: readonly string[];
  readonly platform: Platform;
  /** Where fetched JDKs are kept. */
  readonly downloads: string;
  readonly api: string;
}

export function thisMachine(): Search {
  return {
    environment: process.env,
    // The first is where `.ci/run` puts conda-forge's JDK 25.
    folders: [join(cacheFolder, "jdk/conda-25/lib"), ...usualFolders()],
    platform: temurinPlatform(process.platform, process.arch),
    downloads: join(cacheFolder, "jdk"),
    api: process.env.VITRINE_TEMURIN_API ?? adoptiumApi,
  };
}

/** Finds the JDKs that the build needs, and fetches Temurin in place of any that is missing. */
export async function findToolchain(search: Search = thisMachine(), release = DEFAULT_RELEASE): Promise<Toolchain> {
  const installed = installedJdks(release, search.environment, search.folders);
  if (search.platform.os === "linux") {
    const jdk = installed.find((each) => hasTools(each) && hasLinuxModules(each)) ?? (await temurin(search, release));
    return { tools: jdk, library: jdk };
  }
  return {
    tools: installed.find((each) => hasTools(each) && each.system !== "Linux") ?? (await temurin(search, release)),
    library: installed.find(hasLinuxModules) ?? (await temurin(search, release, { os: "linux", architecture: "x64" })),
  };
}

/** An environment in which `java` and `javac` are the toolchain's, for whatever compares us with HotSpot. */
export function environmentWith({ tools }: Toolchain): NodeJS.ProcessEnv {
  return { ...process.env, JAVA_HOME: tools.home, PATH: [join(tools.home, "bin"), process.env.PATH].join(delimiter) };
}

/** A release's JDK that runs on this machine, if one is installed or has been fetched. */
export function presentJdk(release: JavaRelease, search = thisMachine()): Jdk | undefined {
  const fetched = readJdk(downloadFolder(search, release, search.platform), release);
  const all = [...installedJdks(release, search.environment, search.folders), ...(fetched ? [fetched] : [])];
  return all.find((each) => hasTools(each) && (each.system === "Linux") === (search.platform.os === "linux"));
}

function downloadFolder({ downloads }: Search, release: JavaRelease, { os, architecture }: Platform): string {
  return join(downloads, `temurin-${release}-${os}-${architecture}`);
}

async function temurin(search: Search, release: JavaRelease, platform = search.platform): Promise<Jdk> {
  const home = downloadFolder(search, release, platform);
  try {
    return readJdk(home, release) ?? (await fetchTemurin(search.api, release, platform, home));
  } catch (error) {
    throw new SetUpError(
      [
        `Vitrine builds its class library from a JDK ${release} for ${platform.os}, and found none.`,
        `Fetching Temurin failed: ${(error as Error).message}.`,
        ...advice(release, platform, search.platform, home),
      ].join("\n"),
    );
  }
}

function advice(release: JavaRelease, wanted: Platform, machine: Platform, home: string): string[] {
  const site = `https://adoptium.net/temurin/releases/?version=${release}`;
  if (wanted.os !== machine.os) return [`Download the Linux x64 JDK from ${site}, and unpack it as ${home}.`];
  return [
    "Install one, then try again:",
    `  Debian, Ubuntu   sudo apt install openjdk-${release}-jdk-headless`,
    `  Fedora, RHEL     sudo dnf install java-${release}-openjdk-devel java-${release}-openjdk-jmods`,
    `  elsewhere        ${site}`,
    `If you have one already, set JAVA_HOME or ${jdkVariable(release)} to its folder.`,
    "It needs javac, jlink and, for 17 on Linux, the jmods folder.",
  ];
}
