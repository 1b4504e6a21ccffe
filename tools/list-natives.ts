// Prints every native method of the image (17's, or that of the release given), with "implemented" or the reason why not, and then the totals.

import { JAVA_RELEASES } from "../src/vm-worker/host/java-release.ts";
import { nativeMethods } from "./native-methods.ts";

const totals = new Map<string, number>();
for (const { module, name, status } of nativeMethods(JAVA_RELEASES.find((each) => String(each) === process.argv[2]))) {
  console.log(`${module}\t${name}\t${status}`);
  totals.set(status, (totals.get(status) ?? 0) + 1);
}
for (const [status, count] of totals) console.error(`${String(count).padStart(5)}  ${status}`);
