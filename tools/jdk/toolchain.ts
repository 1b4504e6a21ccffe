import { delimiter, join } from "node:path";
import { SetUpError } from "../commands.ts";
import { cacheFolder } from "../paths.ts";
import { hasLinuxModules, hasTools, installedJdks, type Jdk, javaRelease, readJdk, usualFolders } from "./installed.ts";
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

function thisMachine(): Search {
  return {
    environment: process.env,
    folders: usualFolders(),
    platform: temurinPlatform(process.platform, process.arch),
    downloads: join(cacheFolder, "jdk"),
    api: process.env.VITRINE_TEMURIN_API ?? adoptiumApi,
  };
}

/** Finds the JDKs that the build needs, and fetches Temurin in place of any that is missing. */
export async function findToolchain(search: Search = thisMachine()): Promise<Toolchain> {
  const installed = installedJdks(search.environment, search.folders);
  if (search.platform.os === "linux") {
    const jdk = installed.find((each) => hasTools(each) && hasLinuxModules(each)) ?? (await temurin(search));
    return { tools: jdk, library: jdk };
  }
  return {
    tools: installed.find((each) => hasTools(each) && each.system !== "Linux") ?? (await temurin(search)),
    library: installed.find(hasLinuxModules) ?? (await temurin(search, { os: "linux", architecture: "x64" })),
  };
}

/** An environment in which `java` and `javac` are the toolchain's, for whatever compares us with HotSpot. */
export function environmentWith({ tools }: Toolchain): NodeJS.ProcessEnv {
  return { ...process.env, JAVA_HOME: tools.home, PATH: [join(tools.home, "bin"), process.env.PATH].join(delimiter) };
}

async function temurin(search: Search, platform = search.platform): Promise<Jdk> {
  const home = join(search.downloads, `temurin-${javaRelease}-${platform.os}-${platform.architecture}`);
  try {
    return readJdk(home) ?? (await fetchTemurin(search.api, platform, home));
  } catch (error) {
    throw new SetUpError(
      [
        `Vitrine builds its class library from a JDK ${javaRelease} for ${platform.os}, and found none.`,
        `Fetching Temurin failed: ${(error as Error).message}.`,
        ...advice(platform, search.platform, home),
      ].join("\n"),
    );
  }
}

function advice(wanted: Platform, machine: Platform, home: string): string[] {
  const site = `https://adoptium.net/temurin/releases/?version=${javaRelease}`;
  if (wanted.os !== machine.os) return [`Download the Linux x64 JDK from ${site}, and unpack it as ${home}.`];
  return [
    "Install one, then try again:",
    `  Debian, Ubuntu   sudo apt install openjdk-${javaRelease}-jdk-headless`,
    `  Fedora, RHEL     sudo dnf install java-${javaRelease}-openjdk-devel java-${javaRelease}-openjdk-jmods`,
    `  elsewhere        ${site}`,
    `If you have one already, set JAVA_HOME to its folder. It needs javac, jlink and, on Linux, the jmods folder.`,
  ];
}
