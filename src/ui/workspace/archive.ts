import { type AsyncZippable, type Unzipped, unzip, unzipSync, zip } from "fflate";
import type { Workspace } from "./format.ts";
import { checkLimits } from "./limits.ts";
import { isJar, MANIFEST_PATH } from "./paths.ts";
import { toBytes } from "./text.ts";

export function zipWorkspace({ manifest, files }: Workspace): Promise<Uint8Array> {
  const entries: AsyncZippable = { [MANIFEST_PATH]: toBytes(`${JSON.stringify(manifest, null, 2)}\n`) };
  for (const [path, content] of files) entries[path] = [toBytes(content), { level: isJar(path) ? 0 : 6 }];
  return new Promise((resolve, reject) => zip(entries, (error, bytes) => (error ? reject(error) : resolve(bytes))));
}

/** The archive's files, by their names as written there. */
export async function readZip(name: string, bytes: Uint8Array): Promise<[string, Uint8Array][]> {
  const damaged = (cause: unknown): Error => new Error(`${name} is not a zip file, or is damaged.`, { cause });
  const sizes: number[] = [];
  try {
    // Reads the directory alone, so that an archive past the limits is refused before any of it is expanded.
    unzipSync(bytes, { filter: (entry) => sizes.push(entry.originalSize) < 0 });
  } catch (error) {
    throw damaged(error);
  }
  checkLimits(name, sizes);
  const entries = await new Promise<Unzipped>((resolve, reject) =>
    unzip(bytes, (error, result) => (error ? reject(damaged(error)) : resolve(result))),
  );
  return Object.entries(entries).filter(([path]) => !/[/\\]$/.test(path));
}
