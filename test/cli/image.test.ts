import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openImage, readManifest } from "../../src/cli/host/node-image.ts";
import { imageFolder } from "../../src/cli/installation.ts";
import { javaHome } from "../../src/vm-worker/host/image-file-system.ts";
import { JImage } from "../../src/vm-worker/host/jimage.ts";
import { findToolchain } from "../../tools/jdk/toolchain.ts";
import { scratchFolder } from "../../tools/scratch.ts";

const image = new JImage(openImage(), `${javaHome}/lib/modules`);

test("classes are the JDK's own, byte for byte", async () => {
  const { tools, library } = await findToolchain();
  const folder = scratchFolder();
  execFileSync(join(tools.home, "bin/jmod"), ["extract", "--dir", folder, join(library.home, "jmods/jdk.zipfs.jmod")]);
  for (const name of ["jdk/nio/zipfs/ZipPath", "jdk/nio/zipfs/ZipFileSystem$Entry"]) {
    const bytes = new Uint8Array(readFileSync(join(folder, "classes", `${name}.class`)));
    expect(image.findClass(name)).toEqual({ bytes, module: "jdk.zipfs" });
  }
});

test("the hash table finds every resource", () => {
  const entries = [...image.entries()];
  expect(entries.length).toBeGreaterThan(9000);
  expect(entries.filter(({ name, position }) => image.find(name)?.position !== position)).toEqual([]);
});

test("a package belongs to the module that has its classes", () => {
  const modules = ["java/util", "java/util/logging", "sun/misc", "com/sun", ""].map((name) =>
    image.moduleOfPackage(name),
  );
  expect(modules).toEqual(["java.base", "java.logging", "jdk.unsupported", undefined, undefined]);
});

test.each(["Hello", "java/lang/Nothing", "java.lang/Object", "java/lang/", "java/lang/Über", ""])(
  "there is no class %j",
  (name) => expect(image.findClass(name)).toBeUndefined(),
);

test("the image has no native code, and comes with its licence", () => {
  const { files, javaVersion } = readManifest();
  expect(files.map(({ path }) => path).filter((path) => /\.so$|^bin\//.test(path))).toEqual([]);
  const notice = readFileSync(join(imageFolder(), "NOTICE.txt"), "utf8");
  expect(notice).toContain(`OpenJDK ${javaVersion}`);
  expect(notice).toContain('"CLASSPATH" EXCEPTION TO THE GPL');
});
