import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { capture } from "./commands.ts";
import { listFiles } from "./files.ts";
import { type Jdk, jdkTool } from "./jdk/installed.ts";

/** Compiles each folder of `sources` into a folder of the same name, so that a sample runs before javac is warm. */
export async function compileSamples(jdk: Jdk, sources: string, output: string): Promise<void> {
  rmSync(output, { recursive: true, force: true });
  const samples = readdirSync(sources, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  await Promise.all(
    samples.map(({ name }) => {
      const cwd = join(sources, name);
      const files = listFiles(cwd).filter((path) => path.endsWith(".java"));
      const options = ["-J-XX:TieredStopAtLevel=1", "-g", "-encoding", "UTF-8", "-d", join(output, name)];
      return capture(jdkTool(jdk, "javac"), [...options, ...files], { cwd });
    }),
  );
}
