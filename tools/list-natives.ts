// Prints every native method of the image, with "implemented" or the reason why not, and then the totals.

import { nativeMethods } from "./native-methods.ts";

const totals = new Map<string, number>();
for (const { module, name, status } of nativeMethods()) {
  console.log(`${module}\t${name}\t${status}`);
  totals.set(status, (totals.get(status) ?? 0) + 1);
}
for (const [status, count] of totals) console.error(`${String(count).padStart(5)}  ${status}`);
