import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { JavaRelease } from "../../src/vm-worker/host/java-release.ts";
import { root } from "../../tools/paths.ts";
import { hostTool, JAVA, type Outcome, run, VITRINE } from "./commands.ts";

/**
 * A file in `test/programs/AREA/`, whose output on HotSpot never varies. Comments at its top say how to run it:
 *
 *     // options: -ea -Xmx64m
 *     // arguments: first second
 *     // input: "a JSON string\n"
 *     // collect every: 2m
 *     // only on: 17
 *
 * Those in `java25/` need Java 25.
 */
export interface Program {
  /** `AREA/MainClass`. */
  readonly name: string;
  readonly release: JavaRelease;
  readonly options: readonly string[];
  readonly args: readonly string[];
  readonly input: string;
  /** How many bytes it may allocate between forced collections. */
  readonly collectEvery: string;
}

const COLLECT_EVERY = "96k";

const folder = join(root, "test/programs");
const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".java"))
  .sort();

function filesOn(release: JavaRelease): string[] {
  const onlyOn = (file: string) =>
    dirname(file) === "java25" ? "25" : readFileSync(join(folder, file), "utf8").match(/^\/\/ only on: (\d+)/m)?.[1];
  return files.filter((file) => Number(onlyOn(file) ?? release) === release);
}

export const sourcesOn = (release: JavaRelease) => filesOn(release).map((file) => join(folder, file));

export const programsOn = (release: JavaRelease) =>
  filesOn(release)
    .filter((file) => dirname(file) !== "support")
    .map((file): Program => {
      const text = readFileSync(join(folder, file), "utf8");
      const setting = (name: string) => text.match(new RegExp(`^// ${name}: (.*)`, "m"))?.[1];
      return {
        name: `${dirname(file)}/${basename(file, ".java")}`,
        release,
        options: setting("options")?.split(" ") ?? [],
        args: setting("arguments")?.split(" ") ?? [],
        input: JSON.parse(setting("input") ?? '""'),
        collectEvery: setting("collect every") ?? COLLECT_EVERY,
      };
    });

export const sources = sourcesOn(17);
export const programs = programsOn(17);

function launch(
  command: readonly string[],
  { name, options, args, input }: Program,
  classes: string,
): Promise<Outcome> {
  return run([...command, ...options, "-cp", classes, basename(name), ...args], input);
}

export function onHotSpot(program: Program, classes: string): Promise<Outcome> {
  return launch([hostTool("java", program.release), ...JAVA.slice(1)], program, classes);
}

export function onVitrine(program: Program, classes: string, options: readonly string[] = []): Promise<Outcome> {
  return launch([...VITRINE, "run", "--java", String(program.release), ...options], program, classes);
}

export function forcedCollections(program: Program): string[] {
  return [`-XX:GCEveryBytes=${program.collectEvery}`, "-XX:+VerifyAfterGC"];
}
