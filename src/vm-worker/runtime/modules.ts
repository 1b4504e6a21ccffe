import { type Cell, Holder } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER, type JavaClass, type LoaderId } from "./java-class.ts";

/** A named module's number from 1 up, or for a loader's unnamed module minus the loader's id. */
type ModuleId = number;

/** Targets of reads and exports that stand for many modules. */
export const EVERYONE = "everyone";
export const ALL_UNNAMED = "unnamed";
type Target = ModuleId | typeof EVERYONE | typeof ALL_UNNAMED;

export interface NamedModule {
  readonly id: ModuleId;
  readonly loader: LoaderId;
  readonly object: Cell;
  readonly name: string;
  readonly version: string | undefined;
  readonly location: string | undefined;
  readonly isOpen: boolean;
  readonly reads: Set<Target>;
  /** By package. */
  readonly exports: Map<string, Set<Target>>;
}

interface ModuleState {
  /** By id less 1. Those of dead loaders are absent. */
  readonly named: (NamedModule | undefined)[];
  /** For each loader, the named module of each package. */
  readonly packages: Map<LoaderId, Map<string, NamedModule>>;
  readonly bootUnnamed: Cell;
}

/** The VM's copy of the module graph, which the library reports as it builds it (JVMS 5.3.6). */
export class Modules {
  private readonly vm: Vm;
  private readonly state: ModuleState;

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("modules", () => ({ named: [], packages: new Map(), bootUnnamed: vm.cells.create(NULL) }));
  }

  /** False early in the boot, when every class belongs to `java.base`, which has no `Module` yet. */
  get hasBase(): boolean {
    return this.state.named.length > 0;
  }

  define(
    object: Ref,
    details: Pick<NamedModule, "version" | "location" | "isOpen">,
    packages: readonly string[],
  ): void {
    const { objects, strings, loaders, cells, classes } = this.vm;
    const { named } = this.state;
    const name = strings.read(objects.getReference(object, "name"));
    const id = named.length + 1;
    const loader = loaders.idOf(objects.getReference(object, "loader"));
    const module: NamedModule = {
      ...details,
      id,
      loader,
      object: cells.create(object, loaders.isPermanent(loader) ? Holder.vm : Holder.none),
      name,
      reads: new Set(),
      exports: new Map(),
    };
    named.push(module);
    objects.setInt(object, "vmId", id);
    const owners = this.state.packages.get(loader) ?? new Map();
    this.state.packages.set(loader, owners);
    for (const packageName of packages) owners.set(packageName, module);
    if (id === 1) for (const type of classes.all) objects.setReference(type.mirror, "module", object);
  }

  /** They live as long as the loader. */
  ofLoader(loader: LoaderId): NamedModule[] {
    if (!this.state.packages.has(loader)) return [];
    return this.state.named.filter((module): module is NamedModule => module?.loader === loader);
  }

  forgetLoader(loader: LoaderId): void {
    for (const { id, object } of this.ofLoader(loader)) {
      this.vm.cells.release(object);
      this.state.named[id - 1] = undefined;
    }
    this.state.packages.delete(loader);
  }

  setBootUnnamed(object: Ref): void {
    this.vm.cells.set(this.state.bootUnnamed, object);
  }

  addReads(from: Ref, to: Ref | typeof ALL_UNNAMED): void {
    this.namedOf(from)?.reads.add(this.targetOf(to));
  }

  addExports(from: Ref, packageName: string, to: Ref | typeof ALL_UNNAMED | typeof EVERYONE): void {
    const exports = this.namedOf(from)?.exports;
    exports?.set(packageName, (exports.get(packageName) ?? new Set<Target>()).add(this.targetOf(to)));
  }

  ofPackage(loader: LoaderId, packageName: string): NamedModule | undefined {
    return this.state.packages.get(loader)?.get(packageName);
  }

  /** Absent for a class of an unnamed module. */
  of(type: JavaClass): NamedModule | undefined {
    return type.elementType.isPrimitive ? this.state.named[0] : this.ofPackage(type.loader, type.packageName);
  }

  /** The class's `java.lang.Module`. */
  objectOf(type: JavaClass): Ref {
    const { cells, objects, loaders } = this.vm;
    const module = this.of(type);
    if (module) return cells.get(module.object);
    if (type.loader === BOOT_LOADER) return cells.get(this.state.bootUnnamed);
    return objects.getReference(loaders.objectOf(type.loader), "unnamedModule");
  }

  /** Why a public class is out of another's reach, or nothing if it is not. */
  obstacle(from: JavaClass, to: JavaClass): "unread" | "unexported" | undefined {
    const [source, target] = [this.of(from), this.of(to)];
    if (source === target) return undefined;
    const admits = (targets: Set<Target> | undefined, module: NamedModule | undefined, type: JavaClass): boolean =>
      targets !== undefined &&
      (targets.has(EVERYONE) || targets.has(module?.id ?? -type.loader) || (!module && targets.has(ALL_UNNAMED)));
    if (source && target?.id !== 1 && !admits(source.reads, target, to)) return "unread";
    return !target || target.isOpen || admits(target.exports.get(to.packageName), source, from)
      ? undefined
      : "unexported";
  }

  /** `module java.base`, or `unnamed module @0x1b6d3586`. */
  describe(type: JavaClass): string {
    const module = this.of(type);
    return module
      ? `module ${module.name}`
      : `unnamed module @0x${this.vm.objects.identityHash(this.objectOf(type)).toString(16)}`;
  }

  /** As in HotSpot's messages: `shop.Cart is in unnamed module of loader 'app'`. */
  describePlace(type: JavaClass, withParent = false): string {
    return `${type.binaryName} is in ${this.place(type, withParent)}`;
  }

  describePlaces(first: JavaClass, second: JavaClass, withParent = false): string {
    if (this.objectOf(first) !== this.objectOf(second)) {
      return `${this.describePlace(first, withParent)}; ${this.describePlace(second, withParent)}`;
    }
    return `${first.binaryName} and ${second.binaryName} are in ${this.place(second, withParent)}`;
  }

  private place(type: JavaClass, withParent: boolean): string {
    const { loaders, objects } = this.vm;
    const module = this.of(type);
    const version = module?.version && !module.location?.startsWith("jrt:") ? `@${module.version}` : "";
    const place = `${module ? `module ${module.name}${version}` : "unnamed module"} of loader ${loaders.describe(type.loader)}`;
    const loader = loaders.objectOf(type.loader);
    if (!withParent || loader === NULL || objects.classOf(loader).packageName === "jdk/internal/loader") return place;
    return `${place}, parent loader ${loaders.describe(loaders.idOf(objects.getReference(loader, "parent")))}`;
  }

  private namedOf(object: Ref): NamedModule | undefined {
    return this.state.named[this.vm.objects.getInt(object, "vmId") - 1];
  }

  private targetOf(target: Ref | typeof ALL_UNNAMED | typeof EVERYONE): Target {
    if (typeof target === "string") return target;
    return this.namedOf(target)?.id ?? -this.vm.loaders.idOf(this.vm.objects.getReference(target, "loader"));
  }
}
