import type { JavaRelease } from "../../protocol/index.ts";
import { readEntries } from "../workspace/jars.ts";
import { folderFor } from "../workspace/releases.ts";

/** `index.json`, as tools/jdk-sources.ts writes it: by package, the zip that holds its sources. */
interface Index {
  version: 1;
  packages: Record<string, string | undefined>;
}

/** Reads a file such as `java/util/List.java`. Undefined where the site was built from a JDK without `src.zip`. */
export type ReadJdkSource = (name: string, release: JavaRelease) => Promise<Uint8Array | undefined>;

export function jdkSourceReader(fetchOwn: (path: string) => Promise<Response>): ReadJdkSource {
  const zips = new Map<string, Uint8Array>();
  return async (name, release) => {
    const folder = folderFor("jdk-sources", release);
    const index = (await (await fetchOwn(`${folder}/index.json`)).json()) as Index;
    const file = index.packages[name.slice(0, name.lastIndexOf("/"))];
    if (file === undefined) return undefined;
    const zip = zips.get(file) ?? new Uint8Array(await (await fetchOwn(`${folder}/${file}`)).arrayBuffer());
    zips.set(file, zip);
    return readEntries(zip, [name])[name];
  };
}
