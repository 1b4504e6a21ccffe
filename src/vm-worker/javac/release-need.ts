// Why a workspace cannot run on Java 17.

import { unzipSync } from "fflate";
import { releaseOf } from "../../classfile/versions.ts";
import type { CompileResult, Diagnostic, ReleaseNeed } from "../../protocol/index.ts";
import { classFilesIn } from "../host/jar-classes.ts";
import { DEFAULT_RELEASE, NEWEST_RELEASE } from "../host/java-release.ts";
import type { Inputs } from "./inputs.ts";
import { signOfNewestRelease } from "./release-choice.ts";
import { blankNonCode, lineOf, positionAt } from "./source-text.ts";
import type { Source } from "./wire.ts";

const MANIFEST = "META-INF/MANIFEST.MF";
const SAMPLED_CLASSES = 9;

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

const releaseOfClass = (bytes: Uint8Array | undefined): number =>
  bytes?.[0] === 0xca ? releaseOf((bytes[6] << 8) | bytes[7]) : 0;

/** A library may hold a few classes that it loads only on a newer Java, so its main class counts, and its usual one. */
function releaseOfJar(jar: Uint8Array): number {
  const names: string[] = [];
  try {
    unzipSync(jar, { filter: ({ name }) => names.push(name) < 0 });
  } catch {
    return 0; // javac says what is wrong with it.
  }
  const read = (name: string): Uint8Array | undefined => classFilesIn(unzipSync, jar, name)?.[name];
  const classes = names.filter((name) => name.endsWith(".class") && !/^META-INF\/|module-info/.test(name));
  const stride = Math.ceil(classes.length / SAMPLED_CLASSES);
  const sampled = classes.filter((_, i) => i % stride === 0).map((name) => releaseOfClass(read(name)));
  const manifest = new TextDecoder().decode(read(MANIFEST)).replace(/(\r\n?|\n) /g, "");
  const main = /^Main-Class: *(\S+)/im.exec(manifest)?.[1].replaceAll(".", "/");
  const usual = sampled.sort((a, b) => a - b)[sampled.length >> 1] ?? 0;
  return Math.max(usual, main ? releaseOfClass(read(`${main}.class`)) : 0);
}

function needAt({ path, text }: Source, line: number, reason: string): ReleaseNeed {
  const code = lineOf(blankNonCode(text), line).trimEnd();
  return { release: NEWEST_RELEASE, reason, ...(code !== "" && { place: { path, code } }) };
}

/** What can be told without javac: from a sure sign, from `earlier` if its line stands, or from a class file's version. */
export function evidentNeed({ sources, classes, jars }: Inputs, earlier?: ReleaseNeed): ReleaseNeed | undefined {
  for (const source of sources) {
    const { path, text } = source;
    const sign = signOfNewestRelease(text);
    if (sign) {
      return needAt(source, positionAt(text, sign.at).line, `${sign.what} in ${nameOf(path)} needs Java 25.`);
    }
    if (earlier?.place?.path !== path) continue;
    const lines = blankNonCode(text).split(/\r\n?|\n/);
    if (lines.some((line) => line.trimEnd() === earlier.place?.code)) return earlier;
  }
  const [name, release] =
    [
      ...classes.map(({ name, bytes }) => [`The class ${name}`, releaseOfClass(bytes)] as const),
      ...jars.map(({ path, content }) => [nameOf(path), releaseOfJar(content)] as const),
    ].find(([, release]) => release > DEFAULT_RELEASE) ?? [];
  return name ? { release: NEWEST_RELEASE, reason: `${name} was compiled for Java ${release}.` } : undefined;
}

const errorsOf = ({ diagnostics }: CompileResult): Diagnostic[] =>
  diagnostics.filter(({ severity }) => severity === "error");

/** A plain mistake is not worth the download of a second image. */
export function mayNeedNewest(onDefault: CompileResult): boolean {
  return errorsOf(onDefault).some(({ newer }) => newer !== undefined && newer.since <= NEWEST_RELEASE);
}

/** From an error on Java 17 that the newest release does not repeat. */
export function needBetween(
  onDefault: CompileResult,
  onNewest: CompileResult,
  sources: readonly Source[],
): ReleaseNeed | undefined {
  const keyOf = ({ path, range, code }: Diagnostic): string => `${path}:${range?.caret.line}:${code}`;
  const remaining = new Set(errorsOf(onNewest).map(keyOf));
  const error = errorsOf(onDefault).find((each) => each.newer && !remaining.has(keyOf(each)));
  if (!error?.newer) return undefined;
  const source = sources.find(({ path }) => path === error.path);
  const reason = `${error.newer.what}${source ? ` in ${nameOf(source.path)}` : ""} needs Java ${error.newer.since}.`;
  // The line that uses a class says nothing of the class's version.
  const isOfSource = source && error.range && error.code !== "compiler.err.cant.access";
  return isOfSource ? needAt(source, error.range?.caret.line ?? 0, reason) : { release: NEWEST_RELEASE, reason };
}
