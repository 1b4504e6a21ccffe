import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { capture } from "../commands.ts";
import { listFiles } from "../files.ts";
import { type Jdk, jdkTool } from "../jdk/installed.ts";
import { root } from "../paths.ts";

/** The classes that programs can use without a class path. */
const shippedSources = join(root, "java", "shipped");

/** WhiteBox is written once, and also compiled under its newer package name. */
export async function compileShippedClasses(jdk: Jdk, classes: string): Promise<void> {
  const sources = listFiles(shippedSources).flatMap((path) => {
    const source = join(shippedSources, path);
    if (!path.startsWith("sun/hotspot/")) return source;
    const renamed = join(`${classes}-sources`, path);
    mkdirSync(dirname(renamed), { recursive: true });
    writeFileSync(renamed, readFileSync(source, "utf8").replaceAll("sun.hotspot", "jdk.test.whitebox"));
    return [source, renamed];
  });
  // Without jdk.attach, whose package we supply.
  const options = ["-J-XX:TieredStopAtLevel=1", "-g", "-encoding", "UTF-8", "--limit-modules", "java.instrument"];
  await capture(jdkTool(jdk, "javac"), [...options, "-d", classes, ...sources]);
}
