import { readFileSync } from "node:fs";
import { join } from "node:path";
import { capture } from "../commands.ts";
import { type Jdk, jdkTool } from "../jdk/installed.ts";
import { root } from "../paths.ts";
import { openModules } from "./link.ts";
import type { Span } from "./pack.ts";

/** What of `lib/modules` each kind of work reads, in order. Each list may repeat the ones before it. */
export interface UseOrder {
  readonly boot: Span[];
  readonly typical: Span[];
  readonly javac: Span[];
}

export interface Recording {
  readonly jdk: Jdk;
  /** The content of the image's `lib/modules`, and the names of the modules in it. */
  readonly modulesFile: Uint8Array;
  readonly modules: readonly string[];
  /** The arguments of `java` that make the compile service compile its sample. */
  readonly warmUp: readonly string[];
  readonly scratch: string;
}

/** Records the order from HotSpot's class-load log. It is only a guess at ours: a miss costs one more chunk. */
export async function recordUseOrder({ jdk, modulesFile, modules, warmUp, scratch }: Recording): Promise<UseOrder> {
  const image = openModules(modulesFile);
  const spans = (names: string[]): Span[] =>
    names.flatMap((name) => {
      const entry = image.find(name);
      return entry ? [{ path: "lib/modules", position: entry.position, size: entry.size }] : [];
    });

  let runs = 0;
  const resourcesUsedBy = async (args: readonly string[]): Promise<string[]> => {
    const log = `classes-${++runs}.log`;
    const options = ["-Xshare:off", "-XX:TieredStopAtLevel=1", `-Xlog:class+load:file=${log}:none`];
    const { stderr } = await capture(jdkTool(jdk, "java"), [...options, ...args], { cwd: scratch });
    const loaded = [...readFileSync(join(scratch, log), "utf8").matchAll(/^(\S+) source: /gm)].map(([, name]) => {
      const path = name.replaceAll(".", "/");
      return `/${image.moduleOfPackage(path.slice(0, Math.max(0, path.lastIndexOf("/"))))}/${path}.class`;
    });
    const readByJavac = [...stderr.matchAll(/\[loading \/modules(\/.*\.class)\]/g)].map(([, name]) => name);
    return [...loaded, ...readByJavac];
  };

  const typicalSource = join(root, "tools", "image", "Typical.java");
  const javacMain = ["-Duser.language=en", "-m", "jdk.compiler/com.sun.tools.javac.Main"];
  const compiling = await resourcesUsedBy([...javacMain, "-verbose", "-g", "-d", "typical", typicalSource]);
  const [boot, typical, service] = await Promise.all([
    resourcesUsedBy(["-cp", "typical", "Typical"]),
    resourcesUsedBy(["-cp", "typical", "Typical", "typical.txt"]),
    resourcesUsedBy(warmUp),
  ]);

  // Besides classes, the image holds a listing of every package and folder, which loaders and javac go through.
  const names = [...image.entries()].map(({ name }) => name).sort();
  const packages = names.filter((name) => name.startsWith("/packages"));
  const folders = names.filter((name) => name.startsWith("/modules"));
  const descriptors = modules.map((module) => `/${module}/module-info.class`);
  return {
    boot: [{ path: "lib/modules", position: 0, size: image.indexSize }, ...spans([...packages, ...boot])],
    typical: spans(typical),
    javac: spans([...folders, ...descriptors, ...service, ...compiling]),
  };
}
