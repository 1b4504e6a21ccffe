import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { jdkSourceReader } from "../src/ui/library/jdk-sources.ts";
import { packJdkSources } from "./jdk-sources.ts";

test("the page reads what was packed of the image's modules, and nothing where there is no src.zip", async () => {
  const folder = mkdtempSync(join(tmpdir(), "vitrine-sources-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const zip = join(folder, "src.zip");
  writeFileSync(
    zip,
    zipSync({ "java.base/java/util/List.java": strToU8("list"), "java.sql/java/sql/Date.java": strToU8("") }),
  );
  const read = (name) => jdkSourceReader(async (path) => new Response(readFileSync(join(folder, path))))(name, 17);

  packJdkSources(zip, ["java.base"], join(folder, "jdk-sources"));
  expect(await read("java/util/List.java")).toEqual(strToU8("list"));
  expect(await read("java/sql/Date.java")).toBeUndefined();
  packJdkSources(undefined, ["java.base"], join(folder, "jdk-sources"));
  expect(await read("java/util/List.java")).toBeUndefined();
});
