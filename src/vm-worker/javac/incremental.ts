import type { CompiledClass } from "../../protocol/index.ts";
import { outlineOf } from "./class-outline.ts";
import type { ServiceRequest, ServiceResponse, Source } from "./wire.ts";

/** Asks the compile service what it needs to, and gives what a compile of all the sources would have. */
export type Build = Generator<ServiceRequest, ServiceResponse, ServiceResponse>;

const hasErrors = ({ problems }: ServiceResponse): boolean => problems.some(({ severity }) => severity === "error");

/** The words by which source can name a class: its own, its outer classes' and its package's. */
const wordsOf = (name: string): string[] => name.split(/[.$]/).filter((word) => /^\D/.test(word));

const packageOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf(".")));

/**
 * Compiles the sources that differ from the last good build against that build's other classes. Where this changes
 * more than the code of methods, the files that name those classes follow, and the files that name theirs.
 */
export class IncrementalCompiler {
  private last: { sources: readonly Source[]; classPath: string; response: ServiceResponse } | undefined;

  *build(sources: readonly Source[], classPath: readonly string[]): Build {
    const last = this.last?.classPath === classPath.join("\n") ? this.last : undefined;
    const old = last?.response ?? { classes: [], problems: [], jarMainClasses: [] };
    const texts = new Map(last?.sources.map(({ path, text }) => [path, text]));
    const order = new Map(sources.map(({ path }, index) => [path, index]));

    function* compile(chosen: readonly Source[]): Build {
      const stays = (path = ""): boolean => order.has(path) && !chosen.some((source) => source.path === path);
      const classes = old.classes.filter(({ sourcePath }) => stays(sourcePath));
      const response = yield { sources: chosen, classes, classPath };
      const rank = (path = ""): number => order.get(path) ?? -1;
      return {
        jarMainClasses: response.jarMainClasses,
        classes: [...classes, ...response.classes].sort((a, b) => rank(a.sourcePath) - rank(b.sourcePath)),
        problems: [...response.problems, ...old.problems.filter(({ path }) => stays(path))],
      };
    }

    const changed = sources.filter(({ path, text }) => texts.get(path) !== text);
    let response = yield* compile(changed);
    if (changed.length < sources.length) {
      // After an error there are no classes to compare, and javac may have been misled by an old one.
      const affected = hasErrors(response)
        ? old.classes.filter(
            ({ sourcePath }) => !order.has(sourcePath ?? "") || changed.some(({ path }) => path === sourcePath),
          )
        : differingOutlines(old.classes, response.classes);
      // A class on the class path may lead from one source to another, unseen.
      const more =
        classPath.length > 0 && affected.length > 0 ? sources : dependents(sources, changed, affected, old.classes);
      if (more.length > changed.length) response = yield* compile(more);
    }
    if (!hasErrors(response)) this.last = { sources, classPath: classPath.join("\n"), response };
    return response;
  }
}

/** Those that came, went or changed. One that two files declare has come once more. */
function differingOutlines(old: readonly CompiledClass[], next: readonly CompiledClass[]): CompiledClass[] {
  const [gone, come] = [old.filter((each) => !next.includes(each)), next.filter((each) => !old.includes(each))];
  const [before, after] = [gone, come].map(
    (classes) => new Map(classes.map(({ name, bytes }) => [name, outlineOf(bytes)])),
  );
  return [...gone, ...come].filter(({ name }) => (before.get(name) ?? "") !== (after.get(name) ?? ""));
}

/** With the changed sources. It goes by words, because a class file keeps no trace of some constants that it used. */
function dependents(
  sources: readonly Source[],
  changed: readonly Source[],
  affected: readonly CompiledClass[],
  classes: readonly CompiledClass[],
): Source[] {
  // A package counts only where it may have come or gone.
  const packages = new Set(classes.filter((each) => !affected.includes(each)).map(({ name }) => packageOf(name)));
  const namesOf = ({ name }: CompiledClass): string[] =>
    wordsOf(packages.has(packageOf(name)) ? name.slice(name.lastIndexOf(".") + 1) : name);
  const words = new Set(affected.flatMap(namesOf));
  const mentions = new Map(sources.map((source) => [source, [...new Set(source.text.split(/[^\p{L}\p{N}_]+/u))]]));
  const reached = new Set<Source>();
  for (let count = -1; count < reached.size; ) {
    count = reached.size;
    for (const source of sources) {
      if (reached.has(source) || !mentions.get(source)?.some((word) => words.has(word))) continue;
      reached.add(source);
      for (const word of classes.filter(({ sourcePath }) => sourcePath === source.path).flatMap(namesOf))
        words.add(word);
    }
  }
  return sources.filter((source) => changed.includes(source) || reached.has(source));
}
