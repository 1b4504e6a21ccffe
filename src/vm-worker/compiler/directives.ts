import type { CompileCommand, VmOptions } from "../options.ts";
import type { Method } from "../runtime/method.ts";
import { namesMethod } from "./compile-commands.ts";
import { ANY_LEVEL, LEVELS, type Level } from "./types.ts";

/** As on HotSpot, where one compiler makes levels 1 to 3 and another level 4. */
type Tier = "quick" | "optimizing";

export interface MethodFlags {
  dontInline: boolean;
  forceInline: boolean;
  readonly notCompilable: Set<Tier>;
  /** For its loops alone. */
  readonly notOsrCompilable: Set<Tier>;
}

const tierOf = (level: number): Tier => (level === 4 ? "optimizing" : "quick");

/** What the user has allowed the compiler: by options, through WhiteBox, or from an agent. */
export class Directives {
  /** Those that the options leave, in rising order. */
  readonly levels: readonly Level[];
  private readonly options: VmOptions;
  /** By identity, so that they outlast a redefinition. */
  private readonly flags = new WeakMap<Method, MethodFlags>();

  constructor(options: VmOptions) {
    const { compilation, highestLevel, tieredCompilation } = options;
    this.options = options;
    this.levels = LEVELS.filter(
      (level) => compilation !== "interpreted" && (tieredCompilation ? level <= highestLevel : level === highestLevel),
    );
  }

  flagsOf({ identity }: Method): MethodFlags {
    const flags = this.flags.get(identity) ?? {
      dontInline: this.isNamedBy("dontinline", identity),
      forceInline: this.isNamedBy("inline", identity),
      notCompilable: new Set(),
      notOsrCompilable: new Set(),
    };
    this.flags.set(identity, flags);
    return flags;
  }

  forbid(method: Method, level: number, isOsr: boolean): void {
    const flags = this.flagsOf(method)[isOsr ? "notOsrCompilable" : "notCompilable"];
    for (const each of LEVELS) if (level === ANY_LEVEL || level === each) flags.add(tierOf(each));
  }

  /** Why the method may not be compiled at that level, if there is a reason. */
  objection(method: Method, level: number, isOsr: boolean): string | undefined {
    const { compileCommands } = this.options;
    if (this.levels.length === 0) return "the VM only interprets";
    if (!this.levels.includes(level as Level)) return `the VM's options allow no level ${level}`;
    const isLimited = compileCommands.some(({ kind }) => kind === "compileonly");
    if (this.isNamedBy("exclude", method) || (isLimited && !this.isNamedBy("compileonly", method)))
      return "-XX:CompileCommand excludes it";
    const { notCompilable, notOsrCompilable } = this.flagsOf(method);
    const isForbidden = notCompilable.has(tierOf(level)) || (isOsr && notOsrCompilable.has(tierOf(level)));
    return isForbidden ? "it was made not compilable" : undefined;
  }

  private isNamedBy(kind: CompileCommand["kind"], method: Method): boolean {
    return this.options.compileCommands.some((command) => command.kind === kind && namesMethod(command, method));
  }
}
