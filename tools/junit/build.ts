import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { capture } from "../commands.ts";
import { listFiles, replaceFile } from "../files.ts";
import { type Jdk, jdkTool } from "../jdk/installed.ts";
import { root } from "../paths.ts";
import { type Found, fetchLibraries } from "./libraries.ts";

const runnerFolder = join(root, "java", "junit");

/** Writes JUnit's JARs, our runner, `NOTICE.txt` and `index.json`, whose list is empty where no JUnit can be had. */
export async function buildJUnit(jdk: Jdk, atHand: Found[] | undefined, output: string): Promise<void> {
  const libraries =
    atHand ??
    (await fetchLibraries().catch((error: Error) => {
      console.error(`The page will have no JUnit, as ${error.message}. On Debian, install junit4 and junit5.`);
      return [];
    }));
  const jars = new Map<string, Uint8Array>(libraries.map(({ name, jar }) => [`${name}.jar`, readFileSync(jar)]));
  if (libraries.length > 0) jars.set("vitrine-runner.jar", await compileRunner(jdk, libraries));
  rmSync(output, { recursive: true, force: true });
  for (const [name, bytes] of jars) replaceFile(join(output, name), bytes);
  replaceFile(join(output, "NOTICE.txt"), noticeOf(libraries));
  replaceFile(join(output, "index.json"), JSON.stringify({ version: 1, jars: [...jars.keys()] }));
}

/** With its sources, which the page shows where a stack leads there. */
async function compileRunner(jdk: Jdk, libraries: Found[]): Promise<Uint8Array> {
  const classes = mkdtempSync(join(tmpdir(), "vitrine-junit-"));
  try {
    const sources = listFiles(runnerFolder);
    const options = ["-J-XX:TieredStopAtLevel=1", "-g", "-proc:none", "-encoding", "UTF-8", "-d", classes];
    const classPath = libraries.map(({ jar }) => jar).join(delimiter);
    await capture(jdkTool(jdk, "javac"), [...options, "-cp", classPath, ...sources], { cwd: runnerFolder });
    const read = (folder: string, paths: string[]) => paths.map((path) => [path, readFileSync(join(folder, path))]);
    const entries = [...read(classes, listFiles(classes)), ...read(runnerFolder, sources)];
    return zipSync(Object.fromEntries(entries), { mtime: "2000-01-01T00:00" });
  } finally {
    rmSync(classes, { recursive: true, force: true });
  }
}

function noticeOf(libraries: Found[]): string {
  if (libraries.length === 0) return "This site was built without JUnit.\n";
  const holders = new Map<string, string[]>();
  for (const { name, jar, copyright } of libraries) {
    const inside = unzipSync(readFileSync(jar), {
      filter: (entry) => /^(META-INF\/)?(LICENSE|NOTICE)/.test(entry.name),
    });
    const texts = Object.values(inside).map((bytes) => Buffer.from(bytes).toString());
    if (copyright) {
      const text = readFileSync(copyright, "utf8");
      const common = text.match(/\/usr\/share\/common-licenses\/[\w-]+(\.\d+)*/g) ?? [];
      texts.push(text, ...common.filter(existsSync).map((path) => readFileSync(path, "utf8")));
    }
    for (const text of new Set(texts)) holders.set(text, [...(holders.get(text) ?? []), `${name}.jar`]);
  }
  return [
    "JUnit 4, JUnit 5 and the libraries that they need, unmodified. Their sources are at https://github.com, under\n" +
      "junit-team, hamcrest, ota4j-team, apiguardian-team and uniVocity.\n" +
      "vitrine-runner.jar is part of Vitrine.\n",
    ...[...holders].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}`),
  ].join("\n");
}
