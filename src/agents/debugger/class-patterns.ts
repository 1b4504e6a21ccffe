import type { ClassPattern } from "../../protocol/index.ts";
import type { JavaClass } from "../api/index.ts";
import type { Classes } from "./classes.ts";

const JDK_PACKAGE = /^(?:javax?|jdk|sun|com\.sun)\./;

/** The source of a regular expression for a text in which `*` stands for anything. */
function globSource(glob: string): string {
  return glob.replace(/[^\p{L}\p{N}_]/gu, (character) =>
    character === "*" ? ".*" : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

export function globTest(glob: string): (text: string) => boolean {
  const expression = new RegExp(`^${globSource(glob.trim())}$`, "su");
  return (text) => expression.test(text);
}

/**
 * A short name means the user's class where there is one: `Node` is never `HashMap.Node`, nor their `Stack` the JDK's.
 * A wildcard reaches into the JDK only after the name of one of its packages, or with `wide`.
 */
export function classTest(pattern: ClassPattern, classes: Classes, wide = false): (type: JavaClass) => boolean {
  const dotted = (name: string): string => name.replaceAll("$", ".");
  const wanted = dotted(pattern.trim());
  const expression = new RegExp(`(?:^|\\.)${globSource(wanted)}$`, "u");
  const matches = (name: string): boolean => expression.test(dotted(name));
  const isUsers = classes.compiled.some(({ name }) => matches(name));
  const reaches = ({ name }: JavaClass): boolean =>
    JDK_PACKAGE.test(wanted) ||
    (wanted.includes("*") ? wide : !isUsers && dotted(name.slice(name.lastIndexOf(".") + 1)) === wanted);
  const verdicts = new Map<JavaClass, boolean>();
  return (type) => {
    const verdict =
      verdicts.get(type) ??
      (!classes.isGenerated(type) && matches(type.name) && (!classes.isLibrary(type) || reaches(type)));
    verdicts.set(type, verdict);
    return verdict;
  };
}
