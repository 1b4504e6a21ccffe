import { parseCompileCommand } from "./compiler/compile-commands.ts";
import type { AssertionRule, VmOptions } from "./options.ts";
import { parseSchedule } from "./steering/schedule.ts";

/** A command line that cannot be used. The message names the option. */
export class OptionError extends Error {}

type Settings = { -readonly [Name in keyof VmOptions]?: VmOptions[Name] };

/** How an option is written. `apply` also gets the option as it was typed, for messages. */
export interface OptionRule {
  readonly names: readonly string[];
  /**
   * - `flag`: no value.
   * - `joined`: the value follows the name at once, as in `-Xmx64m`.
   * - `separate`: the value is the next argument or, for a name that starts with `--`, follows a `=`.
   */
  readonly form: "flag" | "joined" | "separate";
  /** What follows this option belongs to the program, as after `-jar FILE`. */
  readonly last?: boolean;
  apply(value: string, typed: string): void;
}

/** Applies the options with which `args` begins, and gives the arguments that are left. */
export function applyOptions(args: readonly string[], rules: readonly OptionRule[]): string[] {
  const rest = [...args];
  while (rest[0]?.startsWith("-")) {
    const [argument] = rest.splice(0, 1);
    const { rule, value } = match(argument, rules);
    if (value === undefined && rest.length === 0) throw new OptionError(`The option ${argument} needs a value.`);
    const [given] = value === undefined ? rest.splice(0, 1) : [value];
    rule.apply(given, value === undefined ? `${argument} ${given}` : argument);
    if (rule.last) break;
  }
  return rest;
}

function match(argument: string, rules: readonly OptionRule[]): { rule: OptionRule; value: string | undefined } {
  for (const rule of rules) {
    for (const name of rule.names) {
      if (argument === name) return { rule, value: rule.form === "separate" ? undefined : "" };
      const prefix = rule.form === "separate" && name.startsWith("--") ? `${name}=` : rule.form === "joined" && name;
      if (prefix && argument.startsWith(prefix)) return { rule, value: argument.slice(prefix.length) };
    }
  }
  throw unrecognized(argument);
}

function unrecognized(argument: string): OptionError {
  return new OptionError(`Unrecognized option: ${argument}`);
}

/**
 * Reads VM options as `java` does, up to the first argument that is not an option. `ownRules` are the caller's further
 * options. The result holds only what was given.
 */
export function parseCommandOptions(
  args: readonly string[],
  ownRules: readonly OptionRule[] = [],
): { options: Partial<VmOptions>; rest: string[] } {
  const options: Settings = {};
  let initialHeapBytes = 0;
  const unknown = { options: [] as string[], areIgnored: false };
  const rest = applyOptions(args, [
    ...ownRules,
    ...classPathRules(options),
    ...propertyRules(options),
    ...assertionRules(options),
    ...executionRules(options),
    ...compilerRules(options),
    ...diagnosticRules(options),
    joined(["-Xms"], (value, typed) => {
      initialHeapBytes = size(value, typed);
    }),
    ...toggle("IgnoreUnrecognizedVMOptions", (areIgnored) => Object.assign(unknown, { areIgnored })),
    joined(["-XX:"], (_, typed) => unknown.options.push(typed)),
  ]);
  if (unknown.options.length > 0 && !unknown.areIgnored) throw unrecognized(unknown.options[0]);
  // The heap's pages cost nothing until they are used, so this check is all that -Xms has to do.
  if (initialHeapBytes > (options.maxHeapBytes ?? Number.POSITIVE_INFINITY)) {
    throw new OptionError("The initial heap size (-Xms) is larger than the maximum (-Xmx).");
  }
  return { options, rest };
}

/** Reads a list that holds VM options and nothing else. */
export function parseVmOptions(args: readonly string[]): Partial<VmOptions> {
  const { options, rest } = parseCommandOptions(args);
  if (rest.length > 0) throw new OptionError(`"${rest[0]}" is not a VM option: options start with "-".`);
  return options;
}

/** Options that have been read, as `RuntimeMXBean` lists them: one a string, without those that name the program. */
export function inputArguments(args: readonly string[]): string[] {
  const isValue = (index: number): boolean => index < args.length && !args[index].startsWith("-");
  return args
    .flatMap((name, index) => (isValue(index) ? [] : isValue(index + 1) ? `${name}=${args[index + 1]}` : name))
    .filter((option) => !/^(-cp|-classpath|--class-path|-jar|-m|--module)=/.test(option));
}

type Apply = OptionRule["apply"];

const flag = (names: string[], apply: Apply): OptionRule => ({ names, form: "flag", apply });
const joined = (names: string[], apply: Apply): OptionRule => ({ names, form: "joined", apply });
const separate = (names: string[], apply: Apply): OptionRule => ({ names, form: "separate", apply });
const toggle = (name: string, apply: (isOn: boolean) => void): OptionRule[] => [
  flag([`-XX:+${name}`], () => apply(true)),
  flag([`-XX:-${name}`], () => apply(false)),
];

function classPathRules(options: Settings): OptionRule[] {
  const setClassPath = (classPath: string) => Object.assign(options, { classPath });
  return [
    separate(["-cp", "-classpath", "--class-path"], setClassPath),
    joined(["-Djava.class.path="], setClassPath),
    joined(["-javaagent:"], (value) => {
      options.javaAgents = [...(options.javaAgents ?? []), value];
    }),
    joined(["-Xbootclasspath/a:"], (value) => {
      options.bootClassPath = [...(options.bootClassPath ?? []), ...value.split(":").filter(Boolean)];
    }),
  ];
}

function propertyRules(options: Settings): OptionRule[] {
  const set = (key: string, value: string) => {
    options.properties = { ...options.properties, [key]: value };
  };
  // The library reads its module options from properties with these names, which HotSpot gives them too.
  const once = (names: string[], key: string) => separate(names, (value) => set(`jdk.module.${key}`, value));
  const repeated = (name: string, key: string) => {
    let count = 0;
    return separate([name], (value) => set(`jdk.module.${key}.${count++}`, value));
  };
  return [
    joined(["-D"], (definition, typed) => {
      const [key, ...value] = definition.split("=");
      if (key === "") throw new OptionError(`${typed} names no property. Write -Dname=value.`);
      set(key, value.join("="));
    }),
    once(["-p", "--module-path"], "path"),
    once(["--limit-modules"], "limitmods"),
    repeated("--add-modules", "addmods"),
    repeated("--add-opens", "addopens"),
    repeated("--add-exports", "addexports"),
    repeated("--add-reads", "addreads"),
    repeated("--enable-native-access", "enable.native.access"),
    separate(["--sun-misc-unsafe-memory-access"], (value) => set("sun.misc.unsafe.memory.access", value)),
  ];
}

function assertionRules(options: Settings): OptionRule[] {
  const rules = (enabled: boolean, names: string[], systemNames: string[]): OptionRule[] => {
    const add = (target: AssertionRule["target"]) => {
      options.assertions = [...(options.assertions ?? []), { enabled, target }];
    };
    const withTarget = names.map((name) => `${name}:`);
    return [
      flag(names, add),
      joined(withTarget, add),
      flag(systemNames, () => Object.assign(options, { systemAssertions: enabled })),
    ];
  };
  return [
    ...rules(true, ["-ea", "-enableassertions"], ["-esa", "-enablesystemassertions"]),
    ...rules(false, ["-da", "-disableassertions"], ["-dsa", "-disablesystemassertions"]),
  ];
}

const KIB = 1024;
const MIB = KIB * KIB;

function executionRules(options: Settings): OptionRule[] {
  const set = (settings: Settings) => Object.assign(options, settings);
  const explicitGc = { isDisabled: false, isMarking: false };
  const setExplicitGc = (change: Partial<typeof explicitGc>) => {
    const { isDisabled, isMarking } = Object.assign(explicitGc, change);
    set({ explicitGc: isDisabled ? "disabled" : isMarking ? "marking" : "full" });
  };
  return [
    joined(["-Xmx"], (value, typed) => set({ maxHeapBytes: size(value, typed, 2 * MIB) })),
    joined(["-Xmn"], (value, typed) => set({ edenBytes: size(value, typed, 256 * KIB) })),
    ...toggle("DisableExplicitGC", (isDisabled) => setExplicitGc({ isDisabled })),
    ...toggle("ExplicitGCInvokesConcurrent", (isMarking) => setExplicitGc({ isMarking })),
    joined(["-Xss"], (value, typed) => set({ stackBytes: size(value, typed, 64 * KIB, 1024 * MIB) })),
    flag(["-verbose", "-verbose:class"], () => set({ verboseClass: true })),
    flag(["-verbose:gc"], () => set({ verboseGc: true })),
    flag(["--enable-preview"], () => set({ enablePreview: true })),
    flag(["-Xverify", "-Xverify:all"], () => set({ verifiesLocal: true, verifiesRemote: true })),
    flag(["-Xverify:remote"], () => set({ verifiesLocal: false, verifiesRemote: true })),
    flag(["-Xverify:none", "-noverify"], () => set({ verifiesLocal: false, verifiesRemote: false })),
    ...toggle("BytecodeVerificationLocal", (verifiesLocal) => set({ verifiesLocal })),
    ...toggle("BytecodeVerificationRemote", (verifiesRemote) => set({ verifiesRemote })),
    separate(["--seed"], (value, typed) => {
      const seed = /^-?\d+$/.test(value) ? Number(value) : Number.NaN;
      if (!Number.isSafeInteger(seed)) throw new OptionError(`${typed}: a seed is a whole number of up to 15 digits.`);
      set({ seed });
    }),
    separate(["--clock"], (clock, typed) => {
      if (clock !== "real" && clock !== "virtual") throw new OptionError(`${typed}: the clock is real or virtual.`);
      set({ clock });
    }),
    separate(["--schedule"], (value) => {
      const schedule = parseSchedule(value);
      if (typeof schedule === "string") throw new OptionError(`--schedule: ${schedule}.`);
      set({ schedule });
    }),
    joined(["-XX:GCEveryBytes="], (value, typed) => set({ collectEveryBytes: size(value, typed) })),
    ...toggle("VerifyAfterGC", (verifyHeap) => set({ verifyHeap })),
    // This is how the VM always works.
    flag(
      ["-XX:+EnableDynamicAgentLoading", "-XX:+UseG1GC", "-XX:+UseCompressedOops", "-XX:-UseCounterDecay"],
      () => {},
    ),
  ];
}

function compilerRules(options: Settings): OptionRule[] {
  const set = (settings: Settings) => Object.assign(options, settings);
  return [
    flag(["-Xint"], () => set({ compilation: "interpreted" })),
    flag(["-Xmixed"], () => set({ compilation: "mixed" })),
    flag(["-Xcomp"], () => set({ compilation: "compiled" })),
    joined(["-XX:TieredStopAtLevel="], (value, typed) => {
      if (!/^[0-4]$/.test(value)) throw new OptionError(`${typed}: a level is from 0 to 4.`);
      set(
        value === "0" ? { compilation: "interpreted" } : { highestLevel: Number(value) as VmOptions["highestLevel"] },
      );
    }),
    joined(["-XX:ReservedCodeCacheSize="], (value, typed) => set({ codeCacheBytes: size(value, typed, KIB) })),
    ...toggle("PrintCompilation", (printCompilation) => set({ printCompilation })),
    ...toggle("DeoptimizeALot", (deoptimizeALot) => set({ deoptimizeALot })),
    ...toggle("TieredCompilation", (tieredCompilation) => set({ tieredCompilation })),
    ...toggle("BackgroundCompilation", (backgroundCompilation) => set({ backgroundCompilation })),
    flag(["-Xbatch"], () => set({ backgroundCompilation: false })),
    joined(["-XX:CompileThreshold="], (value, typed) => {
      if (!/^\d{1,9}$/.test(value)) throw new OptionError(`${typed}: a threshold is a whole number of up to 9 digits.`);
      set({ compileThreshold: Number(value) });
    }),
    // No command is echoed.
    flag(["-XX:CompileCommand=quiet"], () => {}),
    joined(["-XX:CompileCommand="], (value, typed) => {
      const command = parseCompileCommand(value);
      if (typeof command === "string") throw new OptionError(`${typed}: ${command}.`);
      set({ compileCommands: [...(options.compileCommands ?? []), command] });
    }),
  ];
}

function diagnosticRules(options: Settings): OptionRule[] {
  const set = (settings: Settings) => Object.assign(options, settings);
  return [
    ...toggle("UnlockDiagnosticVMOptions", (unlockDiagnosticOptions) => set({ unlockDiagnosticOptions })),
    ...toggle("WhiteBoxAPI", (whiteBoxApi) => set({ whiteBoxApi })),
    ...toggle("HeapDumpOnOutOfMemoryError", (dumpsHeapOnOutOfMemory) => set({ dumpsHeapOnOutOfMemory })),
    joined(["-XX:HeapDumpPath="], (heapDumpPath) => set({ heapDumpPath })),
    joined(["-XX:NativeMemoryTracking="], (level, typed) => {
      if (level !== "off" && level !== "summary" && level !== "detail")
        throw new OptionError(`${typed}: the level is off, summary or detail.`);
      set({ nativeMemoryTracking: level });
    }),
  ];
}

function size(value: string, typed: string, least = 0, most = Number.POSITIVE_INFINITY): number {
  const [, digits, unit] = /^(\d+)([kmgt]?)$/.exec(value.toLowerCase()) ?? [];
  if (digits === undefined) {
    throw new OptionError(`${typed}: a size is a whole number of bytes, or has k, m or g after it, as in 64m.`);
  }
  const bytes = Number(digits) * KIB ** (unit === "" ? 0 : "kmgt".indexOf(unit) + 1);
  const inWords = (limit: number) => (limit >= MIB ? `${limit / MIB}m` : `${limit / KIB}k`);
  if (bytes < least) throw new OptionError(`${typed} is too small: the least is ${inWords(least)}.`);
  if (bytes > most) throw new OptionError(`${typed} is too large: the most is ${inWords(most)}.`);
  return bytes;
}
