import { areEqualBytes } from "../../classfile/cursor.ts";
import { binaryName } from "../../classfile/descriptors.ts";
import { topLevelName } from "../../classfile/matching/local-classes.ts";
import { readClassFile } from "../../classfile/reader.ts";
import type { ClassChange, CompiledClass, HotSwapCommand } from "../../protocol/index.ts";
import type { DefinedClass, Environment, JavaClass, JavaLoader, LoaderDefinition } from "../api/index.ts";
import { ProgramVersions } from "../support/program-versions.ts";
import { memberChanges } from "./changes.ts";

interface Definition extends LoaderDefinition {
  readonly given: CompiledClass;
}

const NO_MEMBERS = { changed: [], added: [], removed: [], notes: [] };

const isSame = (one: CompiledClass | undefined, other: CompiledClass | undefined): boolean =>
  one && other ? one.sourcePath === other.sourcePath && areEqualBytes(one.bytes, other.bytes) : one === other;

/** Makes a program's classes those of the workspace. A top-level class and all within it are swapped as one. */
export class Swapper {
  readonly versions: ProgramVersions;
  private readonly env: Environment;
  /** The classes of the last swap or of the launch, under javac's names. */
  private given: ReadonlyMap<string, CompiledClass>;
  /** Each dropped class file, with what javac made of the same class at the time. */
  private drops = new Map<string, { dropped: CompiledClass; compiled: CompiledClass | undefined }>();
  /** Classes of JARs that the workspace has replaced, for when it no longer does. */
  private readonly overridden = new Map<string, CompiledClass>();
  /** The top-level classes whose local classes the VM has been told of. */
  private readonly introduced = new Set<string>();

  constructor(env: Environment, launched: readonly CompiledClass[]) {
    this.env = env;
    this.versions = new ProgramVersions(launched);
    this.given = this.versions.latest;
  }

  /** `home` is the application's loader. Throws the `AgentError` of a refusal. */
  swap(command: HotSwapCommand, home: JavaLoader): ClassChange[] {
    const { env } = this;
    const { wanted, drops } = this.wantedBy(command);
    const differing = [...wanted.keys(), ...this.given.keys()].filter(
      (name) => !isSame(wanted.get(name), this.given.get(name)),
    );
    const tops = new Set(differing.map(topLevelName));
    const isConcerned = ({ name }: { name: string }): boolean => tops.has(topLevelName(name));
    const next = [...wanted.values()].filter(isConcerned);
    const old = this.versions.latest;

    const loaded = env.getLoadedClasses().filter((type) => !type.isBoot && !type.isHidden && isConcerned(type));
    // A loader of the program's own gets only what belongs to the classes that it has defined.
    const definitionsOf = (classes: readonly CompiledClass[]): Definition[] =>
      classes.flatMap((given) => {
        const near = loaded.filter(({ name }) => topLevelName(name) === topLevelName(given.name));
        const loaders = new Set([home, ...near.map(({ loader }) => loader)]);
        return [...loaders].map((loader) => ({ loader, bytes: given.bytes, given }));
      });

    // Old code may still load its own anonymous classes, and new ones must be matched with those too.
    // Given alone, without its outer class, each keeps its name.
    const strangers = [...old.values()].filter(
      (each) => isConcerned(each) && /\$\d/.test(each.name) && !this.introduced.has(topLevelName(each.name)),
    );
    const isUnloaded = ({ loader, given }: Definition): boolean =>
      !loaded.some((type) => type.loader === loader && type.name === given.name);
    for (const definition of definitionsOf(strangers).filter(isUnloaded)) env.redefineClasses([definition]);
    for (const top of tops) this.introduced.add(top);

    const unlisted = new Map(
      loaded.filter(({ name }) => !old.has(name)).map((type) => [type.name, env.getClassFileBytes(type)]),
    );
    const wasInitialized = new Set(loaded.filter(({ status }) => status.startsWith("initializ")));
    const definitions = definitionsOf(next);
    const defined = env
      .redefineClasses(definitions)
      .flatMap((each, index) =>
        definitions[index].loader === home ? [{ ...each, sourcePath: definitions[index].given.sourcePath }] : [],
      );

    for (const [name, bytes] of unlisted) {
      if (wanted.has(name) && this.versions.numberOf(name, bytes) === 0) this.overridden.set(name, { name, bytes });
    }
    this.given = wanted;
    this.drops = drops;
    const kept = [...old.values()].filter((each) => !isConcerned(each));
    this.versions.add(
      [...kept, ...defined.map(({ name, bytes, sourcePath }) => ({ name, bytes, sourcePath }))],
      command.movedLines,
    );
    const gone = [...old.values()].filter(({ name }) => !this.versions.latest.has(name));
    return [
      ...defined.flatMap((each) =>
        changeOf(each, old.get(each.name)?.bytes ?? unlisted.get(each.name), wasInitialized),
      ),
      ...gone.map(({ name, sourcePath }): ClassChange => ({ name, sourcePath, kind: "removed", ...NO_MEMBERS })),
    ];
  }

  /** `classes` are what that swap left, under the names that the VM knows. */
  inherit(command: HotSwapCommand, classes: readonly CompiledClass[]): void {
    ({ wanted: this.given, drops: this.drops } = this.wantedBy(command));
    this.versions.add(classes, command.movedLines);
  }

  /** A dropped class file stands in for its class until that class's source changes. */
  private wantedBy({ classes, dropped }: HotSwapCommand): {
    wanted: Map<string, CompiledClass>;
    drops: Swapper["drops"];
  } {
    const wanted = new Map([...this.overridden.values(), ...classes].map((each) => [each.name, each]));
    const drops: Swapper["drops"] = new Map();
    for (const bytes of dropped) {
      const name = binaryName(readClassFile(bytes).name);
      const compiled = classes.find((each) => each.name === name);
      const now = { dropped: { name, bytes, sourcePath: compiled?.sourcePath }, compiled };
      const earlier = this.drops.get(name);
      const drop = earlier && isSame(earlier.dropped, now.dropped) ? earlier : now;
      drops.set(name, drop);
      if (isSame(drop.compiled, compiled)) wanted.set(name, drop.dropped);
    }
    return { wanted, drops };
  }
}

function changeOf(
  { name, sourcePath, bytes, class: type }: DefinedClass & { sourcePath: string | undefined },
  before: Uint8Array | undefined,
  initialized: ReadonlySet<JavaClass>,
): ClassChange[] {
  if (!before) return [{ name, sourcePath, kind: "new", ...NO_MEMBERS }];
  const members = memberChanges(
    readClassFile(before),
    readClassFile(bytes),
    type !== undefined && initialized.has(type),
  );
  const differs = members.changed.length + members.added.length + members.removed.length > 0;
  return differs ? [{ name, sourcePath, kind: type ? "redefined" : "unloaded", ...members }] : [];
}
