import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { unzipSync, type Zippable, zipSync } from "fflate";
import { SetUpError } from "./commands.ts";
import { replaceFile } from "./files.ts";
import type { Toolchain } from "./jdk/toolchain.ts";

/** The JDK's `src.zip`, where it has one. Another build's would have other line numbers. */
export function findSourceZip({ library }: Toolchain, environment = process.env): string | undefined {
  const { VITRINE_JDK_SOURCES: setting } = environment;
  if (setting && !existsSync(setting)) throw new SetUpError(`VITRINE_JDK_SOURCES names ${setting}, which is no file.`);
  return setting || [join(library.home, "lib", "src.zip")].find(existsSync);
}

/** Splits the sources of `modules` into a zip for each package, named by its content, and lists them in `index.json`. */
export function packJdkSources(sourceZip: string | undefined, modules: readonly string[], output: string): void {
  rmSync(output, { recursive: true, force: true });
  const isWanted = (path: string): boolean => modules.includes(path.split("/")[0]) && /\/.*\/.*\.java$/.test(path);
  const files = sourceZip ? unzipSync(readFileSync(sourceZip), { filter: ({ name }) => isWanted(name) }) : {};
  const byPackage = new Map<string, Zippable>();
  for (const [path, bytes] of Object.entries(files)) {
    const name = path.slice(path.indexOf("/") + 1);
    const folder = posix.dirname(name);
    byPackage.set(folder, Object.assign(byPackage.get(folder) ?? {}, { [name]: bytes }));
  }
  const packages: Record<string, string> = {};
  for (const [folder, entries] of byPackage) {
    // A fixed date, so that the same sources keep their name.
    const zip = zipSync(entries, { level: 3, mtime: "2000-01-01T00:00" });
    packages[folder] = `${createHash("sha256").update(zip).digest("hex").slice(0, 16)}.zip`;
    replaceFile(join(output, packages[folder]), zip);
  }
  replaceFile(join(output, "index.json"), JSON.stringify({ version: 1, packages }));
}
