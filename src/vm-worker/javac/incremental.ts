import type { CompiledClass } from "../../protocol/index.ts";
import { outlineOf } from "./class-outline.ts";
import type { ServiceRequest, ServiceResponse, Source } from "./wire.ts";

/** Asks the compile service what it needs to, and gives what a compile of all the sources would have. */
type Build = Generator<ServiceRequest, ServiceResponse, ServiceResponse>;

const hasErrors = ({ problems }: ServiceResponse): boolean => problems.some(({ severity }) => severity === "error");

/** The words by which source can name a class: its own, its outer classes' and its package's. */
const wordsOf = (name: string): string[] => name.split(/[.$]/).filter((word) => /^\D/.test(word));

const pathsOf = (sources: readonly Source[]): Set<string> => new Set(sources.map(({ path }) => path));

function without<T>(items: readonly T[], others: readonly T[]): T[] {
  const excluded = new Set(others);
  return items.filter((item) => !excluded.has(item));
}

const packageOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf(".")));

/**
 * Compiles the sources that differ from the last good build against that build's other classes. Where this changes
 * more than the code of methods, the files that name those classes follow, and the files that name theirs.
 */
export class IncrementalCompiler {
  private last: { sources: readonly Source[]; classPath: string; response: ServiceResponse } | undefined;

  *build(sources: readonly Source[], classPath: readonly string[]): Build {
    // An annotation processor may draw on every source, so it is given them all.
    const isReusable = this.last?.classPath === classPath.join("\n") && !this.last.response.generated;
    const last = isReusable ? this.last : undefined;
    const old = last?.response ?? { classes: [], problems: [], jarMainClasses: [] };
    const texts = new Map(last?.sources.map(({ path, text }) => [path, text]));
    const order = new Map(sources.map(({ path }, index) => [path, index]));

    function* compile(chosen: readonly Source[]): Build {
      const compiled = pathsOf(chosen);
      const stays = (path = ""): boolean => order.has(path) && !compiled.has(path);
      const classes = old.classes.filter(({ sourcePath }) => stays(sourcePath));
      const response = yield { sources: chosen, classes, classPath };
      const rank = (path = ""): number => order.get(path) ?? -1;
      return {
        ...response,
        classes: [...classes, ...response.classes].sort((a, b) => rank(a.sourcePath) - rank(b.sourcePath)),
        problems: [...response.problems, ...old.problems.filter(({ path }) => stays(path))],
      };
    }

    const changed = sources.filter(({ path, text }) => texts.get(path) !== text);
    let response = yield* compile(changed);
    if (changed.length < sources.length) {
      const edited = pathsOf(changed);
      // After an error there are no classes to compare, and javac may have been misled by an old one.
      const affected = hasErrors(response)
        ? old.classes.filter(({ sourcePath = "" }) => !order.has(sourcePath) || edited.has(sourcePath))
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
  const [gone, come] = [without(old, next), without(next, old)];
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
  const packages = new Set(without(classes, affected).map(({ name }) => packageOf(name)));
  const namesOf = ({ name }: CompiledClass): string[] =>
    wordsOf(packages.has(packageOf(name)) ? name.slice(name.lastIndexOf(".") + 1) : name);
  const words = new Set(affected.flatMap(namesOf));
  const mentioning = new Map<string, string[]>();
  for (const { path, text } of sources) {
    for (const word of new Set(text.split(/[^\p{L}\p{N}_]+/u))) append(mentioning, word, [path]);
  }
  const declared = new Map<string, string[]>();
  for (const each of classes) append(declared, each.sourcePath ?? "", namesOf(each));
  const reached = new Set<string>();
  // The loop also meets the words that it adds.
  for (const word of words) {
    for (const path of mentioning.get(word) ?? []) {
      if (!reached.has(path)) for (const name of declared.get(path) ?? []) words.add(name);
      reached.add(path);
    }
  }
  const edited = pathsOf(changed);
  return sources.filter(({ path }) => edited.has(path) || reached.has(path));
}

function append(lists: Map<string, string[]>, key: string, items: string[]): void {
  const list = lists.get(key);
  if (list) list.push(...items);
  else lists.set(key, items);
}
