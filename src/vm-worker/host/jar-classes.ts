import type { Host } from "./host.ts";

const MAX_BYTES = 512 * 2 ** 20;

/** By path, a JAR's class files, or the one that is named. Undefined where they are damaged, or too large to hold. */
export function classFilesIn(
  unzip: Host["unzip"],
  jar: Uint8Array,
  only?: string,
): ReturnType<Host["unzip"]> | undefined {
  let total = 0;
  try {
    return unzip(jar, {
      // A JAR's names are UTF-8, whatever their flags say.
      filenameDecoder: (name) => new TextDecoder().decode(name),
      filter({ name, size, originalSize }) {
        if (only === undefined ? !name.endsWith(".class") : name !== only) return false;
        total += Math.max(size, originalSize);
        if (total > MAX_BYTES) throw new RangeError("The classes are too large.");
        return true;
      },
    });
  } catch {
    return undefined;
  }
}
