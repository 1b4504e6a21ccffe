import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OMISSIONS } from "../../src/vm-worker/natives/omissions.ts";
import { modulesOf } from "../../tools/image/build.ts";
import { IMPLEMENTED, nativeMethods, UNEXPLAINED } from "../../tools/native-methods.ts";
import { root } from "../../tools/paths.ts";

const manual = readFileSync(join(root, "docs/compatibility.md"), "utf8");
const section = (title) => manual.split("\n## ").find((text) => text.startsWith(title));

test("every native method is implemented, or lacking for a reason that the manual gives", () => {
  const methods = nativeMethods();
  expect(methods.filter(({ status }) => status === UNEXPLAINED)).toEqual([]);
  const reasons = OMISSIONS.map(({ reason }) => reason);
  expect(new Set(methods.map(({ status }) => status))).toEqual(new Set([IMPLEMENTED, ...reasons]));
  const rows = [...section("Native methods").matchAll(/^\| ([^|]+) \|/gm)].map(([, reason]) => reason);
  expect(rows.slice(1)).toEqual(reasons);
});

test("the manual lists the image's modules", () => {
  const [listed] = section("Modules").split("\n\n").slice(1);
  expect([...listed.matchAll(/`(.+?)`/g)].map(([, name]) => name).sort()).toEqual(modulesOf(17));
});
