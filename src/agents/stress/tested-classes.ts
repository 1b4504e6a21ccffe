import type { ClassDefinition, Environment, JavaClass, RawMonitor } from "../api/index.ts";
import { isLibraryClass } from "../support/library.ts";

/** The classes that a HotSwap mode redefines, each with its own latest bytes. */
export class TestedClasses {
  private readonly env: Environment;
  private readonly monitor: RawMonitor;
  private readonly definitions = new Map<JavaClass, ClassDefinition>();
  /** Undefined while no class is tested. */
  private part: string | undefined;
  private isSwapping = false;

  constructor(env: Environment) {
    this.env = env;
    this.monitor = env.createRawMonitor("HotSwap");
    env.on("ClassLoad", (event) => this.consider(event.class));
    // Another agent's redefinition must not be undone.
    env.on("ClassRedefine", (event) => this.isSwapping || this.consider(event.class));
  }

  /** Chooses among the classes that are loaded, and those to come. */
  choose(part: string | undefined): void {
    this.part = part;
    this.definitions.clear();
    if (part !== undefined) for (const type of this.env.getLoadedClasses()) this.consider(type);
  }

  /** Redefines that class if it is tested, or without one all that are. Gives what it redefined. */
  swap(type?: JavaClass): readonly ClassDefinition[] {
    if (type === undefined)
      for (const each of this.definitions.keys()) if (each.status === "unloaded") this.definitions.delete(each);
    const own = type && this.definitions.get(type);
    const chosen = own ? [own] : type ? NONE : [...this.definitions.values()];
    if (chosen.length === 0) return chosen;
    this.monitor.enter();
    this.isSwapping = true;
    try {
      this.env.redefineClasses(chosen);
    } finally {
      this.isSwapping = false;
      this.monitor.exit();
    }
    return chosen;
  }

  private consider(type: JavaClass): void {
    const { env, part } = this;
    if (part === undefined || !(part === "" ? !isLibraryClass(type) : type.name.includes(part))) return;
    if (env.isModifiableClass(type)) this.definitions.set(type, { class: type, bytes: env.getClassFileBytes(type) });
  }
}

const NONE: readonly ClassDefinition[] = [];
