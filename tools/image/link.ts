import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { openAttribute } from "../../src/classfile/attributes.ts";
import { u2At } from "../../src/classfile/cursor.ts";
import { readClassFile } from "../../src/classfile/reader.ts";
import { writeFile } from "../../src/vm-worker/host/files.ts";
import { JImage } from "../../src/vm-worker/host/jimage.ts";
import { MemoryFileSystem } from "../../src/vm-worker/host/memory-file-system.ts";
import { capture } from "../commands.ts";
import { listFiles } from "../files.ts";
import { hasJmods, type Jdk, jdkTool } from "../jdk/installed.ts";
import type { Toolchain } from "../jdk/toolchain.ts";

/** By their paths from `java.home`. */
export type Files = Map<string, Uint8Array>;

type Jar = Record<string, Uint8Array>;

/** What the first jlink generated to describe all of the JDK's modules. The second does so again for ours. */
const generated = /^jdk\/internal\/module\/SystemModules\$(\d+|all|default)\b/;

/** What jmods would bring beside the classes, for the modules that the image may hold. */
const settings = /^conf\/|^lib\/(security\/|(ct\.sym|tzdb\.dat|jrt-fs\.jar|psfont.*)$)/;

/** Makes a `java.home` of these modules. Debug information stays, so that stepping into the library shows lines and variables. */
export async function link({ tools, library }: Toolchain, modules: readonly string[], scratch: string): Promise<Files> {
  const home = join(scratch, "home");
  const jlink = (modulePath: string, ...options: string[]) =>
    capture(jdkTool(tools, "jlink"), [
      ...["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"],
      ...["--module-path", modulePath, "--add-modules", modules.join(",")],
      ...["--no-header-files", "--no-man-pages", "--endian", "little", "--output", home, ...options],
    ]);
  if (hasJmods(library)) {
    await jlink(join(library.home, "jmods"));
    return readTree(home);
  }
  // The method handles that jlink would generate are among the classes already.
  await jlink(writeModularJars(library, modules, join(scratch, "jars")), "--disable-plugin", "generate-jli-classes");
  const isLegalText = (path: string): boolean => modules.some((module) => path.startsWith(`legal/${module}/`));
  return new Map([...readTree(library.home, (path) => settings.test(path) || isLegalText(path)), ...readTree(home)]);
}

export function readTree(folder: string, isWanted = (_path: string) => true): Files {
  const paths = listFiles(folder).filter(isWanted);
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
}

export function openModules(content: Uint8Array): JImage {
  const files = new MemoryFileSystem();
  writeFile(files, "/modules", content);
  return new JImage(files, "/modules");
}

/** For a JDK that ships no jmods: takes its `lib/modules` apart again. Gives `folder`. */
function writeModularJars(library: Jdk, modules: readonly string[], folder: string): string {
  const content = readFileSync(join(library.home, "lib", "modules"));
  const jars = new Map(modules.map((module): [string, Jar] => [module, {}]));
  const entries = [...openModules(content).entries()].sort((a, b) => a.position - b.position);
  for (const { name, position, size } of entries) {
    const [, module, path] = /^\/([^/]+)\/(.+)/.exec(name) ?? [];
    const jar = jars.get(module);
    if (jar === undefined || generated.test(path)) continue;
    jar[path] = content.subarray(position, position + size);
  }
  updateHashes((jars.get("java.base") as Jar)["module-info.class"], jars);
  mkdirSync(folder);
  for (const [module, jar] of jars) writeFileSync(join(folder, `${module}.jar`), zipSync(jar, { level: 0 }));
  return folder;
}

/**
 * java.base's descriptor holds a hash of each other module, which was its jmod's. jlink checks them, and stack traces
 * leave out the versions of the modules that have one.
 */
function updateHashes(descriptor: Uint8Array, jars: ReadonlyMap<string, Jar>): void {
  const classFile = readClassFile(descriptor);
  const { constantPool } = classFile;
  const cursor = openAttribute(classFile, classFile, "ModuleHashes");
  if (cursor === undefined) return;
  const algorithm = constantPool.utf8(cursor.u2());
  for (let count = cursor.u2(); count > 0; count--) {
    const jar = jars.get(constantPool.utf8(u2At(descriptor, constantPool.offsetOf(cursor.u2()))));
    const recorded = cursor.take(cursor.u2());
    if (jar === undefined) continue;
    const hash = createHash(algorithm);
    for (const path of Object.keys(jar).sort()) hash.update(path).update(jar[path]);
    recorded.set(hash.digest());
  }
}
