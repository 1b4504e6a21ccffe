import { formatBytes, formatCount } from "../format.ts";

const MAX_FILES = 20_000;
const MAX_BYTES = 512 * 2 ** 20;

/** Refuses more at once than a browser tab can safely hold. */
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
