import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { root } from "../../tools/paths.ts";
import { JAVA, type Outcome, run, VITRINE } from "./commands.ts";

/**
 * A file in `test/programs/AREA/`, whose output on HotSpot never varies. Comments at its top say how to run it:
 *
 *     // options: -ea -Xmx64m
 *     // arguments: first second
 *     // input: "a JSON string\n"
 *     // collect every: 2m
 */
export interface Program {
  /** `AREA/MainClass`. */
  readonly name: string;
  readonly options: readonly string[];
  readonly args: readonly string[];
  readonly input: string;
  /** How many bytes it may allocate between forced collections. */
  readonly collectEvery: string;
}

const COLLECT_EVERY = "32k";

const folder = join(root, "test/programs");
const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".java"))
  .sort();

export const sources = files.map((file) => join(folder, file));

export const programs = files
  .filter((file) => dirname(file) !== "support")
  .map((file): Program => {
    const text = readFileSync(join(folder, file), "utf8");
    const setting = (name: string) => text.match(new RegExp(`^// ${name}: (.*)`, "m"))?.[1];
    return {
      name: `${dirname(file)}/${basename(file, ".java")}`,
      options: setting("options")?.split(" ") ?? [],
      args: setting("arguments")?.split(" ") ?? [],
      input: JSON.parse(setting("input") ?? '""'),
      collectEvery: setting("collect every") ?? COLLECT_EVERY,
    };
  });

function launch(
  command: readonly string[],
  { name, options, args, input }: Program,
  classes: string,
): Promise<Outcome> {
  return run([...command, ...options, "-cp", classes, basename(name), ...args], input);
}

export function onHotSpot(program: Program, classes: string): Promise<Outcome> {
  return launch(JAVA, program, classes);
}

export function onVitrine(program: Program, classes: string, options: readonly string[] = []): Promise<Outcome> {
  return launch([...VITRINE, "run", ...options], program, classes);
}

export function forcedCollections(program: Program): string[] {
  return [`-XX:GCEveryBytes=${program.collectEvery}`, "-XX:+VerifyAfterGC"];
}
