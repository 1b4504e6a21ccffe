import { type Artifact, coordinatesOf, type Dependency, keyOf, type Module, type Repository } from "./dependency.ts";
import { interpolate, type Pom, parsePom } from "./pom.ts";

/** A POM with what it inherits and imports, and with its properties filled in. */
export type Model = Pick<Module, "dependencies" | "managed"> & Artifact & Pick<Pom, "relocation">;

const byKey = (dependencies: readonly Dependency[]): Map<string, Dependency> =>
  new Map(dependencies.map((dependency) => [keyOf(dependency), dependency]));

/** Fills in what a dependency leaves open. */
export function withManagement(dependency: Dependency, managed: Module["managed"]): Dependency {
  const { version = "", scope, exclusions = [] } = managed.get(keyOf(dependency)) ?? {};
  return {
    ...dependency,
    version: dependency.version || version,
    scope: dependency.scope || scope,
    exclusions: [...(dependency.exclusions ?? []), ...exclusions],
  };
}

/** Builds Maven's models from the project's own POMs and the repository's. */
export class Models {
  /** The coordinates of parents, BOMs and libraries whose POM is nowhere, or is damaged. */
  readonly unread = new Set<string>();
  private readonly repository: Repository;
  private readonly own: readonly Pom[];
  private readonly known = new Map<string, Model | undefined>();

  constructor(repository: Repository, own: readonly Pom[]) {
    this.repository = repository;
    this.own = own;
  }

  of(artifact: Artifact): Model | undefined {
    const key = coordinatesOf(artifact);
    if (!this.known.has(key)) {
      // So that BOMs which import each other come to an end.
      this.known.set(key, undefined);
      const pom = this.pomOf(artifact);
      this.known.set(key, pom && this.build(pom));
    }
    return this.known.get(key);
  }

  build(pom: Pom): Model {
    const line = [pom];
    for (let { parent } = pom; parent; ) {
      const found = this.pomOf(parent);
      if (!found || line.some((each) => keyOf(each) === keyOf(found))) break;
      line.unshift(found);
      parent = found.parent;
    }
    const properties = new Map(line.flatMap((each) => Object.entries(each.properties)));
    for (const prefix of ["project.", "pom."]) {
      for (const [owner, artifact] of Object.entries({ "": pom, "parent.": pom.parent })) {
        if (!artifact) continue;
        const values = { groupId: artifact.group, artifactId: artifact.name, version: artifact.version };
        for (const [name, value] of Object.entries(values)) properties.set(prefix + owner + name, value);
      }
    }
    const fill = (text = ""): string => interpolate(text, (name) => properties.get(name));
    const filled = (each: Dependency): Dependency => ({
      ...each,
      group: fill(each.group),
      name: fill(each.name),
      version: fill(each.version),
      classifier: fill(each.classifier),
      scope: fill(each.scope),
      exclusions: each.exclusions?.map((exclusion) => fill(exclusion)),
    });
    // A child's own entries come first, and take the place of its parents'.
    const inherited = (part: "managed" | "dependencies"): Dependency[] => {
      const nearest = byKey(line.flatMap((each) => each[part].map(filled)));
      const order = line.toReversed().flatMap((each) => each[part].map((entry) => keyOf(filled(entry))));
      return [...new Set(order)].flatMap((key) => nearest.get(key) ?? []);
    };
    const managed = this.manage(inherited("managed"));
    return {
      group: fill(pom.group),
      name: fill(pom.name),
      version: fill(pom.version),
      relocation: pom.relocation,
      managed,
      dependencies: inherited("dependencies").map((each) => withManagement(each, managed)),
    };
  }

  /** Entries that are written out outrank those of BOMs, and an earlier BOM a later one. */
  manage(entries: readonly Dependency[]): Module["managed"] {
    const imported = entries.filter(({ scope }) => scope === "import").toReversed();
    return byKey([
      ...imported.flatMap((bom) => [...(this.of(bom)?.managed.values() ?? [])]),
      ...entries.filter(({ scope }) => scope !== "import"),
    ]);
  }

  private pomOf({ group, name, version }: Artifact): Pom | undefined {
    const own = this.own.find((pom) => pom.group === group && pom.name === name);
    if (own) return own;
    const path = this.repository.find({ group, name, version }, "pom");
    try {
      if (path !== undefined) return parsePom(this.repository.read(path), path);
    } catch {
      // A download that failed may have left an error page in its place.
    }
    this.unread.add(coordinatesOf({ group, name, version }));
    return undefined;
  }
}
