// What a browser tab can safely hold. docs/files.md states these.

import { formatBytes, formatCount } from "../format.ts";

const MAX_FILES = 20_000;
const MAX_BYTES = 512 * 2 ** 20;
/** With a zip's folders, and the files that are not copied. */
export const MAX_ZIP_ENTRIES = 100_000;
export const MAX_DEPTH = 100;
/** Well within the `NAME_MAX` and `PATH_MAX` that the program meets. */
const MAX_NAME_LENGTH = 255;
const MAX_PATH_LENGTH = 2048;

export function checkLimits(what: string, sizes: number[]): void {
  if (sizes.length > MAX_FILES) {
    throw new Error(
      `${what} holds ${formatCount(sizes.length, "file")}; the limit is ${formatCount(MAX_FILES, "file")}.`,
    );
  }
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > MAX_BYTES)
    throw new Error(`${what} holds ${formatBytes(total)}; the limit is ${formatBytes(MAX_BYTES)}.`);
}

/** `parts` are a path's folders, and then its name. */
export function checkPathLimits(parts: string[]): void {
  const path = parts.join("/");
  const check = (count: number, limit: number, what: string): void => {
    if (count > limit) throw new Error(`${path.slice(0, 40)}… has ${count} ${what}; the limit is ${limit}.`);
  };
  check(parts.length - 1, MAX_DEPTH, "nested folders");
  for (const { length } of parts) check(length, MAX_NAME_LENGTH, "characters in one name");
  check(path.length, MAX_PATH_LENGTH, "characters");
}
