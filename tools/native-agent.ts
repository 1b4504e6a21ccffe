import { spawnSync } from "node:child_process";
import { join } from "node:path";

/** Compiles a JVMTI agent for the `java` on PATH, into `folder`. Gives the path for `-agentpath:`. */
export function compileNativeAgent(source: string, folder: string): string {
  const { stderr } = spawnSync("java", ["-XshowSettings:properties", "-version"], { encoding: "utf8" });
  const include = join(/java\.home = (.*)/.exec(stderr)?.[1] ?? "", "include");
  const library = join(folder, "agent.so");
  const headers = [include, join(include, process.platform)].map((path) => `-I${path}`);
  const { status } = spawnSync("cc", ["-O2", "-shared", "-fPIC", ...headers, "-o", library, source], {
    stdio: "inherit",
  });
  if (status !== 0)
    throw new Error(`${source} was not compiled. It needs a C compiler named cc, and the JDK's headers.`);
  return library;
}
