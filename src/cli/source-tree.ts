import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { blankNonCode } from "../vm-worker/javac/source-text.ts";

/**
 * Since Java 22, `java Main.java` also compiles the files that it names, from the tree of folders that its package lies
 * in. Gives those that one file names, as paths like its own. `cwd` is where such paths start.
 */
export function filesNamedBy(path: string, text: string, cwd: string): string[] {
  const code = blankNonCode(text);
  const ownPackage = /^\s*package\s+([\w$.]+)/m.exec(code)?.[1].split(".") ?? [];
  const root = join(dirname(path), ...ownPackage.map(() => ".."));
  const captured = (pattern: RegExp): string[] => [...new Set([...code.matchAll(pattern)].map(([, name]) => name))];
  const declared = captured(/\b(?:class|interface|enum|record)\s+([\p{L}\w$]+)/gu);
  const packages = [ownPackage, ...captured(/\bimport\s+([\w$.]+)\.\*/g).map((name) => name.split("."))];
  const candidates = captured(/([\p{L}_$][\p{L}\w$]*(?:\.[\p{L}\w$]+)*)/gu).flatMap((name) => {
    const parts = name.split(".");
    const isSimple = /^\p{Lu}/u.test(parts[0]) && !declared.includes(parts[0]);
    const type = parts.findIndex((part) => /^\p{Lu}/u.test(part));
    if (isSimple) return packages.map((folders) => [...folders, parts[0]]);
    return type > 0 ? [parts.slice(0, type + 1)] : [];
  });
  return candidates.map((parts) => `${join(root, ...parts)}.java`).filter((each) => existsSync(resolve(cwd, each)));
}
