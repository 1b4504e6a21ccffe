import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { JavaRelease } from "../../src/vm-worker/host/java-release.ts";
import { capture } from "../commands.ts";
import { type Jdk, readJdk } from "./installed.ts";

/** In the words of Adoptium's API. */
export interface Platform {
  readonly os: string;
  readonly architecture: string;
}

interface Asset {
  readonly binary: { readonly package: { readonly name: string; readonly link: string; readonly checksum: string } };
}

export const adoptiumApi = "https://api.adoptium.net";

const lookUpTimeoutMs = 20_000;

export function temurinPlatform(platform: NodeJS.Platform, arch: string): Platform {
  const systems: Record<string, string> = { darwin: "mac", win32: "windows" };
  const architectures: Record<string, string> = { arm64: "aarch64", ia32: "x86", ppc64: "ppc64le" };
  return { os: systems[platform] ?? platform, architecture: architectures[arch] ?? arch };
}

/** Downloads the newest Temurin of a release into `home`, which appears only once it is checked and whole. */
export async function fetchTemurin(api: string, release: JavaRelease, platform: Platform, home: string): Promise<Jdk> {
  const query = new URLSearchParams({ ...platform, image_type: "jdk", vendor: "eclipse" });
  const listing = await get(
    `${api}/v3/assets/latest/${release}/hotspot?${query}`,
    AbortSignal.timeout(lookUpTimeoutMs),
  );
  const [asset] = (await listing.json()) as Asset[];
  if (!asset) throw new Error(`there is no build for ${platform.os} on ${platform.architecture}`);
  const { name, link, checksum } = asset.binary.package;

  console.error(`Downloading ${name}…`);
  await mkdir(dirname(home), { recursive: true });
  const scratch = await mkdtemp(`${home}.download-`);
  try {
    const archive = join(scratch, "archive");
    const found = await download(link, archive);
    if (found !== checksum) throw new Error(`the SHA-256 checksum of ${name} is ${found}, and should be ${checksum}`);
    const unpacked = join(scratch, "unpacked");
    await mkdir(unpacked);
    // The tar of Windows also reads the zip that Temurin comes in there.
    await capture("tar", ["-xf", "../archive"], { cwd: unpacked });
    const [top] = await readdir(unpacked);
    await rm(home, { recursive: true, force: true });
    await rename(join(unpacked, top), home);
    const jdk = readJdk(home, release);
    if (!jdk) throw new Error(`${name} holds no JDK ${release}`);
    return jdk;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function get(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((error: Error) => {
    throw new Error(
      `${new URL(url).host} is out of reach (${(error.cause as Error | undefined)?.message ?? error.message})`,
    );
  });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  return response;
}

/** Gives the file's SHA-256 checksum. */
async function download(url: string, path: string): Promise<string> {
  const { body } = await get(url);
  const hash = createHash("sha256");
  await pipeline(async function* () {
    for await (const part of body ?? []) {
      hash.update(part);
      yield part;
    }
  }, createWriteStream(path));
  return hash.digest("hex");
}
