import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ImageManifest } from "../../src/vm-worker/host/image-manifest.ts";
import type { JavaRelease } from "../../src/vm-worker/host/java-release.ts";
import { capture } from "../commands.ts";
import { listFiles, replaceFile } from "../files.ts";
import { type Jdk, jdkTool } from "../jdk/installed.ts";
import type { Toolchain } from "../jdk/toolchain.ts";
import { root } from "../paths.ts";
import { type Files, link, readTree } from "./link.ts";
import { classLibraryNotice } from "./notice.ts";
import { pack, type Span } from "./pack.ts";
import { compileShippedClasses } from "./shipped-classes.ts";
import { recordUseOrder } from "./use-order.ts";

/** With all that they require. docs/compatibility.md lists them for users. */
const commonModules = [
  "java.base",
  "java.compiler",
  "java.datatransfer",
  // Libraries use its java.beans.
  "java.desktop",
  "java.instrument",
  "java.logging",
  "java.management",
  "java.naming",
  "java.net.http",
  "java.prefs",
  "java.rmi",
  "java.scripting",
  "java.security.sasl",
  "java.sql",
  "java.sql.rowset",
  "java.transaction.xa",
  "java.xml",
  "java.xml.crypto",
  "jdk.charsets",
  "jdk.compiler",
  "jdk.crypto.ec",
  // Nashorn links its calls with it.
  "jdk.dynalink",
  // Without it, any locale but English formats numbers and dates wrongly, and says nothing.
  "jdk.localedata",
  "jdk.management",
  "jdk.unsupported",
  // javac reads JARs with it.
  "jdk.zipfs",
];

const ownModules: Record<JavaRelease, readonly string[]> = {
  // RandomGenerator.getDefault() lives here.
  17: ["jdk.random"],
  // javac requires it.
  25: ["jdk.internal.opt"],
};

export function modulesOf(release: JavaRelease): string[] {
  return [...commonModules, ...ownModules[release]].sort();
}

/** Native code and what only HotSpot reads. The legal texts go into the notice. */
const leftOut = /^(bin|legal|lib\/server)\/|\.(so|debuginfo|diz)$|^lib\/(classlist|jexec|jspawnhelper|jvm\.cfg)$/;

const ownClasses = "lib/vitrine/classes";
const javaFolder = join(root, "java");
const javacArguments = join(javaFolder, "javac.args");

/** Writes the runtime image into `output`: chunks, `manifest.json` and `NOTICE.txt`. */
export async function buildImage(toolchain: Toolchain, output: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "vitrine-image-"));
  try {
    const modules = modulesOf(toolchain.library.feature);
    const classes = join(scratch, "classes");
    const shipped = join(scratch, "shipped");
    const [home] = await Promise.all([
      link(toolchain, modules, scratch),
      compileOwnClasses(toolchain.tools, classes),
      compileShippedClasses(toolchain.tools, shipped),
    ]);
    const linked = [...home];
    const own = [...below(ownClasses, readTree(classes)), ...below("lib/vitrine/shipped", readTree(shipped))];
    const files = new Map([...linked.filter(([path]) => !leftOut.test(path)), ...own]);

    const order = await recordUseOrder({
      jdk: toolchain.tools,
      modulesFile: home.get("lib/modules") as Uint8Array,
      modules,
      warmUp: [...ownExports(), "-cp", classes, "vitrine.javac.CompileService", "--warm-up"],
      scratch,
    });
    const whole = (path: string): Span => ({ path, position: 0, size: files.get(path)?.length ?? 0 });
    const settings = ["release", "conf/security/java.security", "conf/logging.properties", "lib/tzdb.dat"].map(whole);
    const packing = await pack(files, [
      order.boot,
      [...order.typical, ...settings],
      order.javac,
      own.map(([path]) => whole(path)),
    ]);
    const [, run, , javac] = packing.stageEnds;
    const manifest: ImageManifest = {
      version: 1,
      javaVersion: toolchain.library.version,
      modules,
      modifiedMs: Math.floor(statSync(join(toolchain.library.home, "release")).mtimeMs),
      chunks: packing.chunks.map(({ name, size, compressedSize }) => ({ name, size, compressedSize })),
      prefetch: { run, javac },
      files: packing.files,
    };

    const legal = new Map(linked.filter(([path]) => path.startsWith("legal/")));
    // The manifest comes last, so that it never names a chunk that is not there.
    const written = new Map<string, string | Uint8Array>([
      ...packing.chunks.map(({ name, bytes }) => [name, bytes] as const),
      ["NOTICE.txt", classLibraryNotice(toolchain.library, legal)],
      ["manifest.json", JSON.stringify(manifest)],
    ]);
    for (const [name, content] of written) replaceFile(join(output, name), content);
    for (const name of readdirSync(output)) if (!written.has(name)) rmSync(join(output, name), { force: true });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function compileOwnClasses(jdk: Jdk, classes: string): Promise<void> {
  const sources = listFiles(javaFolder).filter((path) => path.endsWith(".java") && path.startsWith("vitrine/"));
  await capture(jdkTool(jdk, "javac"), ["-J-XX:TieredStopAtLevel=1", `@${javacArguments}`, "-d", classes, ...sources], {
    cwd: javaFolder,
  });
}

/** Our classes need at run time the exports that they were compiled with. */
function ownExports(): string[] {
  const found = readFileSync(javacArguments, "utf8").matchAll(/--add-exports[\s=]+(\S+)/g);
  return [...found].map(([, value]) => `--add-exports=${value}`);
}

function below(folder: string, files: Files): [string, Uint8Array][] {
  return [...files].map(([path, bytes]) => [`${folder}/${path}`, bytes]);
}
