import { type Artifact, type Dependency, keyOf, type Module, type Repository } from "./dependency.ts";
import { isBuildFile } from "./folders.ts";
import { dependenciesIn, parseCatalog, propertiesIn, variablesIn } from "./gradle.ts";
import { Models, withManagement } from "./maven.ts";
import { parsePom } from "./pom.ts";
import { compareVersions, isInRange, isRange } from "./versions.ts";

export interface Library extends Artifact {
  /** The first build file that needs it. */
  readonly neededBy: string;
  readonly testOnly: boolean;
  /** Its path, where the repository has it. */
  readonly jar: string | undefined;
}

export interface Resolution {
  readonly libraries: Library[];
  /** The coordinates of POMs that could not be read, so that what they ask for is unknown. */
  readonly unread: string[];
  /** A sentence for each build file that could not be read. */
  readonly problems: string[];
}

export interface ProjectFiles {
  readonly paths: readonly string[];
  read(path: string): string;
}

/** The libraries of all the project's modules, for one class path. */
export function resolveProject({ paths, read }: ProjectFiles, repository: Repository): Resolution {
  const problems: string[] = [];
  function parsed<T>(path: string, parse: (text: string, path: string) => T): T[] {
    try {
      return paths.includes(path) ? [parse(read(path), path)] : [];
    } catch (error) {
      problems.push((error as Error).message);
      return [];
    }
  }
  const buildFiles = paths.filter(isBuildFile).sort((a, b) => a.split("/").length - b.split("/").length);
  const poms = buildFiles
    .filter((path) => path.endsWith(".xml"))
    .flatMap((path) => parsed(path, parsePom).map((pom) => ({ ...pom, path })));
  const models = new Models(repository, poms);
  const own = poms.map((pom) => ({ ...models.build(pom), path: pom.path, winner: "nearest" as const }));

  // A project that has both says the same twice.
  const scripts = poms.length > 0 ? [] : buildFiles.filter((path) => !path.endsWith(".xml"));
  const catalogs = paths.filter((path) => scripts.length > 0 && /(^|\/)gradle\/libs\.versions\.toml$/.test(path));
  const catalog = new Map(catalogs.flatMap((path) => parsed(path, parseCatalog)).flatMap((each) => [...each]));
  const variables = new Map(
    scripts.flatMap((path) => [
      ...parsed(path.replace(/[^/]+$/, "gradle.properties"), propertiesIn).flat(),
      ...variablesIn(read(path)),
    ]),
  );
  const declared = scripts.map((path) => ({ path, all: dependenciesIn(read(path), variables, catalog) }));
  // The top script often holds the platforms of all.
  const managed = models.manage(declared.flatMap(({ all }) => all).filter(({ scope }) => scope === "import"));
  const gradle = declared.map(({ path, all }): Module => {
    const dependencies = all.filter(({ scope }) => scope !== "import").map((each) => withManagement(each, managed));
    return { path, dependencies, managed, winner: "highest" };
  });

  const libraries = new Map<string, Library>();
  const graph = new Graph(models, repository, own);
  for (const module of [...own, ...gradle]) {
    const main = graph.closure(module, (each) => each.scope !== "test");
    for (const [key, { group, name, version, classifier }] of graph.withTests(module)) {
      const artifact = { group, name, version, classifier };
      const first = libraries.get(key);
      const wins = !first || (module.winner === "highest" && compareVersions(version, first.version) > 0);
      const library = wins ? { ...artifact, neededBy: module.path, jar: repository.find(artifact, "jar") } : first;
      libraries.set(key, { ...library, testOnly: !main.has(key) && first?.testOnly !== false });
    }
  }
  return { libraries: [...libraries.values()], unread: [...models.unread], problems };
}

const isExcluded = ({ group, name }: Artifact, exclusions: readonly string[]): boolean =>
  [`${group}:${name}`, `${group}:*`, `*:${name}`, "*:*"].some((pattern) => exclusions.includes(pattern));

/** Follows a module's dependencies to those of its libraries. */
class Graph {
  private readonly models: Models;
  private readonly repository: Repository;
  private readonly own: readonly Artifact[];

  constructor(models: Models, repository: Repository, own: readonly Artifact[]) {
    this.models = models;
    this.repository = repository;
    this.own = own;
  }

  /** As Maven's Surefire does, it adds the engine and the launcher of the project's JUnit 5, where they are at hand. */
  withTests(module: Module): Map<string, Dependency> {
    const found = this.closure(module, () => true);
    const runners = [
      ["org.junit.jupiter:junit-jupiter-api", "junit-jupiter-engine"],
      ["org.junit.platform:junit-platform-commons", "junit-platform-launcher"],
    ].flatMap(([key, name]) => {
      const sibling = found.get(key);
      return sibling && this.repository.find({ ...sibling, name }, "jar") ? [{ ...sibling, name }] : [];
    });
    return new Map([...this.closure({ ...module, dependencies: runners }, () => true), ...found]);
  }

  /** By `keyOf`, the JARs that those of the module's dependencies which are `wanted` come to. */
  closure(module: Module, wanted: (dependency: Dependency) => boolean): Map<string, Dependency> {
    const highest = new Map<string, string>();
    for (;;) {
      const chosen = new Map<string, Dependency>();
      let raised = false;
      // Breadth first, and the list grows as it is read.
      const queue = module.dependencies.filter((each) => wanted(each) && each.scope !== "system");
      for (const asked of queue) {
        const dependency = this.located(asked);
        const key = keyOf(dependency);
        const best = highest.get(key);
        if (module.winner === "highest" && (best === undefined || compareVersions(dependency.version, best) > 0)) {
          highest.set(key, dependency.version);
          raised ||= chosen.has(key);
        }
        if (chosen.has(key)) continue;
        const winner = { ...dependency, version: highest.get(key) ?? dependency.version };
        chosen.set(key, winner);
        queue.push(...this.childrenOf(winner, module));
      }
      if (!raised) return new Map([...chosen].filter(([, each]) => this.hasJar(each)));
    }
  }

  private hasJar(dependency: Dependency): boolean {
    return !this.isOwn(dependency) && /^(|jar|test-jar|bundle|ejb|maven-plugin)$/.test(dependency.type ?? "");
  }

  private isOwn({ group, name }: Artifact): boolean {
    return this.own.some((each) => each.group === group && each.name === name);
  }

  /** With one version in place of a range, and under its new name where it has moved. */
  private located(dependency: Dependency): Dependency {
    const { group, name, version: asked } = dependency;
    const fitting = isRange(asked) ? this.repository.versions(dependency).filter((each) => isInRange(each, asked)) : [];
    const version = fitting.sort(compareVersions).at(-1) ?? asked;
    const moved = this.models.of({ group, name, version })?.relocation;
    return {
      ...dependency,
      group: moved?.group || group,
      name: moved?.name || name,
      version: moved?.version || version,
    };
  }

  private childrenOf(parent: Dependency, { managed, winner }: Module): Dependency[] {
    const { exclusions = [] } = parent;
    return (this.models.of(parent)?.dependencies ?? [])
      .filter((child) => !child.optional && /^(|compile|runtime)$/.test(child.scope ?? ""))
      .filter((child) => !isExcluded(child, exclusions))
      .map((child) => {
        const rule = managed.get(keyOf(child));
        const isRuled = rule?.version && (winner === "nearest" || compareVersions(rule.version, child.version) > 0);
        const inherited = [...exclusions, ...(child.exclusions ?? []), ...(rule?.exclusions ?? [])];
        return { ...child, version: isRuled ? rule.version : child.version, exclusions: inherited };
      });
  }
}
