import { ErrnoError } from "./file-system.ts";
import { resolvePath } from "./files.ts";
import type { Host } from "./host.ts";

/** Replaces each `folder/*` of a class path by the JARs in that folder, as the `java` launcher does. */
export function expandClassPath(classPath: string, host: Pick<Host, "files" | "workingDirectory">): string {
  const jarsFor = (wildcard: string): string[] => {
    const folder = wildcard.slice(0, -1);
    try {
      const names = host.files.readdir(resolvePath(host.workingDirectory, folder));
      return names.filter((name) => /\.(jar|JAR)$/.test(name)).map((name) => folder + name);
    } catch (error) {
      if (error instanceof ErrnoError) return [];
      throw error;
    }
  };
  return classPath
    .split(":")
    .flatMap((entry) => {
      const jars = entry === "*" || entry.endsWith("/*") ? jarsFor(entry) : [];
      // A wildcard that finds nothing stays: an empty class path would mean the working folder.
      return jars.length > 0 ? jars.sort() : [entry];
    })
    .join(":");
}
