import { binaryName } from "../../classfile/descriptors.ts";
import type { Cell } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER, type JavaClass, type LoaderId } from "./java-class.ts";
import { langError } from "./requests.ts";

interface Loader {
  readonly object: Cell;
  /** The ids of the classes that it defined or initiated, by name. */
  readonly classes: Map<string, number>;
}

/** Which class each loader gives for a name (JVMS 5.3), and where loaders must agree (JVMS 5.3.4). */
export class Loaders {
  private readonly vm: Vm;
  private readonly loaders: Loader[];
  /** For each name, the groups of loaders that must give one class. */
  private readonly constraints: Map<string, Set<LoaderId>[]>;

  constructor(vm: Vm) {
    this.vm = vm;
    this.loaders = vm.saved("loaders", () => [{ object: vm.cells.create(NULL), classes: new Map() }]);
    this.constraints = vm.saved("loaders.constraints", () => new Map());
  }

  idOf(object: Ref): LoaderId {
    if (object === NULL) return BOOT_LOADER;
    const { objects, cells } = this.vm;
    if (objects.getInt(object, "vmId") === 0) {
      objects.setInt(object, "vmId", this.loaders.push({ object: cells.create(object), classes: new Map() }) - 1);
    }
    return objects.getInt(object, "vmId");
  }

  objectOf(loader: LoaderId): Ref {
    return this.vm.cells.get(this.loaders[loader].object);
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
    const id = this.loaders[loader].classes.get(name);
    return id === undefined ? undefined : this.vm.classes.all[id];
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
    this.loaders[loader].classes.set(type.name, type.id);
    this.vm.hooks.classRecorded?.(loader, type);
  }

  /** Binds two loaders to agree on every class in a descriptor. Gives the name of one on which they differ already. */
  constrain(descriptor: string, first: LoaderId, second: LoaderId): string | undefined {
    if (first === second) return undefined;
    // Only the class library's loaders may define `java.*`, so there is nothing to differ on.
    const names = Array.from(descriptor.matchAll(/L([^;]+);/g), (match) => match[1]);
    return names.find((name) => !name.startsWith("java/") && !this.join(name, first, second));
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
