import { binaryName } from "../../classfile/descriptors.ts";
import { type Cell, Holder } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER, type JavaClass, type LoaderId } from "./java-class.ts";
import { langError } from "./requests.ts";

interface Loader {
  readonly object: Cell;
  /** The ids of the classes that it defined or initiated, by name. */
  readonly classes: Map<string, number>;
  /** The ids of the hidden classes that live as long as it does. */
  readonly hidden: number[];
}

interface LoadersState {
  /** Those that are alive. */
  readonly loaders: Map<LoaderId, Loader>;
  /** For every id that was given out: the loader's name, or else its class's. */
  readonly names: string[];
  readonly permanent: Set<LoaderId>;
}

/** These live as long as the VM. */
const BUILT_IN = /^jdk\/internal\/loader\/ClassLoaders\$(Platform|App)ClassLoader$/;

/** Which class each loader gives for a name (JVMS 5.3), and where loaders must agree (JVMS 5.3.4). */
export class Loaders {
  private readonly vm: Vm;
  private readonly state: LoadersState;
  /** For each name, the groups of loaders that must give one class. */
  private readonly constraints: Map<string, Set<LoaderId>[]>;

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved<LoadersState>("loaders", () => ({
      loaders: new Map([[BOOT_LOADER, { object: vm.cells.create(NULL), classes: new Map(), hidden: [] }]]),
      names: ["boot"],
      permanent: new Set([BOOT_LOADER]),
    }));
    this.constraints = vm.saved("loaders.constraints", () => new Map());
  }

  idOf(object: Ref): LoaderId {
    if (object === NULL) return BOOT_LOADER;
    return this.vm.objects.getInt(object, "vmId") || this.add(object);
  }

  /** Those that are alive. */
  all(): LoaderId[] {
    return [...this.state.loaders.keys()];
  }

  /** Null for the boot loader, and for one that has died. */
  objectOf(loader: LoaderId): Ref {
    const cell = this.state.loaders.get(loader)?.object;
    return cell === undefined ? NULL : this.vm.cells.get(cell);
  }

  nameOf(loader: LoaderId): string {
    return this.state.names[loader];
  }

  isPermanent(loader: LoaderId): boolean {
    return this.state.permanent.has(loader);
  }

  keepHidden(type: JavaClass): void {
    this.state.loaders.get(type.loader)?.hidden.push(type.id);
  }

  /** The classes that live at least as long as the loader. */
  keptBy(loader: LoaderId): JavaClass[] {
    const { classes, hidden } = this.state.loaders.get(loader) as Loader;
    return [...classes.values(), ...hidden].map((id) => this.vm.classes.withId(id));
  }

  /** Once marking has cleared the cells of dead loaders. Gives those. */
  forgetDead(): LoaderId[] {
    const { loaders } = this.state;
    const dead = this.all().filter((loader) => loader !== BOOT_LOADER && this.objectOf(loader) === NULL);
    for (const loader of dead) {
      this.vm.cells.release((loaders.get(loader) as Loader).object);
      loaders.delete(loader);
    }
    for (const [name, groups] of dead.length > 0 ? this.constraints : []) {
      const left = groups.map((group) => new Set([...group].filter((loader) => loaders.has(loader))));
      this.constraints.set(
        name,
        left.filter(({ size }) => size > 1),
      );
    }
    return dead;
  }

  /** As HotSpot names it in messages: `'app'`, or `shop.Plugins @1b6d3586`. */
  describe(loader: LoaderId): string {
    if (loader === BOOT_LOADER) return "'bootstrap'";
    const { objects, strings } = this.vm;
    const object = this.objectOf(loader);
    return strings.readOrUndefined(objects.getReference(object, "nameAndId")) ?? objects.classOf(object).binaryName;
  }

  /** The boot and platform loaders. */
  isPrivileged(loader: LoaderId): boolean {
    if (loader === BOOT_LOADER) return true;
    const type = this.vm.objects.classOf(this.objectOf(loader));
    return type.isBoot && type.name === "jdk/internal/loader/ClassLoaders$PlatformClassLoader";
  }

  find(loader: LoaderId, name: string): JavaClass | undefined {
    const id = this.state.loaders.get(loader)?.classes.get(name);
    return id === undefined ? undefined : this.vm.classes.withId(id);
  }

  /** Throws if the loader is bound to give another class than this one, or than a new one. */
  checkConstraint(loader: LoaderId, name: string, type: JavaClass | undefined): void {
    const agreed = this.agreedClass(name, this.groupOf(name, loader));
    if (agreed === undefined || agreed === type) return;
    throw langError(
      "LinkageError",
      `loader constraint violation: loader ${this.describe(loader)} wants to load class ${binaryName(name)}. ` +
        `A different class with the same name was previously loaded by ${this.describe(agreed.loader)}. ` +
        `(${this.vm.modules.describePlace(agreed, true)})`,
    );
  }

  record(loader: LoaderId, type: JavaClass): void {
    this.state.loaders.get(loader)?.classes.set(type.name, type.id);
    this.vm.hooks.classRecorded?.(loader, type);
  }

  /** Binds two loaders to agree on every class in a descriptor. Gives the name of one on which they differ already. */
  constrain(descriptor: string, first: LoaderId, second: LoaderId): string | undefined {
    if (first === second) return undefined;
    // Only the class library's loaders may define `java.*`, so there is nothing to differ on.
    const names = Array.from(descriptor.matchAll(/L([^;]+);/g), (match) => match[1]);
    return names.find((name) => !name.startsWith("java/") && !this.join(name, first, second));
  }

  private add(object: Ref): LoaderId {
    const { objects, cells, strings } = this.vm;
    const { loaders, names, permanent } = this.state;
    const type = objects.classOf(object);
    const id = names.push(strings.readOrUndefined(objects.getReference(object, "name")) ?? type.binaryName) - 1;
    if (type.isBoot && BUILT_IN.test(type.name)) permanent.add(id);
    const holder = permanent.has(id) ? Holder.vm : Holder.none;
    loaders.set(id, { object: cells.create(object, holder), classes: new Map(), hidden: [] });
    objects.setInt(object, "vmId", id);
    return id;
  }

  private join(name: string, first: LoaderId, second: LoaderId): boolean {
    const groups = [this.groupOf(name, first), this.groupOf(name, second)];
    const [one, other] = groups.map((group) => this.agreedClass(name, group));
    if (one && other && one !== other) return false;
    const rest = (this.constraints.get(name) ?? []).filter((group) => !groups.includes(group));
    this.constraints.set(name, [...rest, new Set(groups.flatMap((group) => [...group]))]);
    return true;
  }

  private groupOf(name: string, loader: LoaderId): Set<LoaderId> {
    return this.constraints.get(name)?.find((group) => group.has(loader)) ?? new Set([loader]);
  }

  private agreedClass(name: string, group: Set<LoaderId>): JavaClass | undefined {
    return [...group].map((loader) => this.find(loader, name)).find((type) => type !== undefined);
  }
}
