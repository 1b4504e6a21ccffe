import { expect, test } from "vitest";
import { expandClassPath } from "./class-path.ts";
import { writeFile } from "./files.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";

const files = new MemoryFileSystem();
for (const name of ["top.jar", "lib/b.jar", "lib/A.JAR", "lib/c.zip", "lib/deep/d.jar"]) {
  writeFile(files, `/work/${name}`, new Uint8Array(0));
}

test.each([
  ["out:lib/*", "out:lib/A.JAR:lib/b.jar"],
  ["*:", "top.jar:"],
  ["/work/lib/deep/*", "/work/lib/deep/d.jar"],
  ["absent/*", "absent/*"],
  ["lib/*.jar", "lib/*.jar"],
  ["", ""],
])("%j is %j", (typed, expanded) => {
  expect(expandClassPath(typed, { files, workingDirectory: "/work" })).toBe(expanded);
});
