import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Downloads, and the records of what has been built. Deleting it costs only time. */
export const cacheFolder = join(root, ".cache");
