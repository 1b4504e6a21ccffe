import type { SearchSettings } from "../protocol/index.ts";
import {
  applyOptions,
  inputArguments,
  OptionError,
  type OptionRule,
  parseCommandOptions,
} from "../vm-worker/command-options.ts";
import { DEFAULT_RELEASE, JAVA_RELEASES, type JavaRelease } from "../vm-worker/host/java-release.ts";
import type { Launch, VmOptions } from "../vm-worker/options.ts";
import { expandArgumentFiles } from "./argument-files.ts";

/** `-agentlib:NAME=OPTIONS` or `-agentpath:NAME=OPTIONS`. */
export interface AgentOption {
  readonly kind: "agentlib" | "agentpath";
  readonly name: string;
  readonly options: string;
}

interface VmCommand {
  readonly options: Partial<VmOptions>;
  readonly agents: readonly AgentOption[];
  readonly statsPath: string | undefined;
  /** `--java`. Without it, the program decides. */
  readonly release: JavaRelease | undefined;
}

export interface RunCommand extends VmCommand {
  readonly kind: "run";
  readonly program: Launch | SourceProgram;
}

export interface ExploreCommand extends Pick<RunCommand, "options" | "program" | "release"> {
  readonly kind: "explore";
  readonly settings: Partial<SearchSettings>;
}

export interface SourceProgram {
  readonly mode: "source";
  readonly name: string;
  readonly args: readonly string[];
  readonly encoding: string | undefined;
}

export interface JavacCommand extends VmCommand {
  readonly kind: "javac";
  readonly args: readonly string[];
}

export interface ServeCommand {
  readonly kind: "serve";
  readonly port: number | undefined;
  readonly openBrowser: boolean;
  readonly files: readonly string[];
}

export type Command = RunCommand | ExploreCommand | JavacCommand | ServeCommand | { readonly kind: "help" | "version" };

/** Throws `OptionError`. */
export function parseArguments(args: readonly string[]): Command {
  if (args[0] === "run") return parseRun(args.slice(1));
  if (args[0] === "explore") return parseExplore(args.slice(1));
  if (args[0] === "javac") return parseJavac(args.slice(1));
  return parseServe(args);
}

/** Collects the value of each option in `values`, under the first of its names. */
function recorder(): {
  values: Map<string, string>;
  record: (names: string[], form: OptionRule["form"]) => OptionRule;
} {
  const values = new Map<string, string>();
  return { values, record: (names, form) => ({ names, form, apply: (value) => values.set(names[0], value) }) };
}

function agentRules(agents: AgentOption[]): OptionRule[] {
  return (["agentlib", "agentpath"] as const).map((kind) => ({
    names: [`-${kind}:`],
    form: "joined",
    apply(value, typed) {
      const [name, ...options] = value.split("=");
      if (name === "") throw new OptionError(`${typed} names no agent.`);
      agents.push({ kind, name, options: options.join("=") });
    },
  }));
}

function readRunOptions(
  args: readonly string[],
  ownRules: readonly OptionRule[],
): {
  values: Map<string, string>;
  agents: AgentOption[];
  options: Partial<VmOptions>;
  rest: string[];
} {
  const { values, record } = recorder();
  const agents: AgentOption[] = [];
  const { options, rest } = parseCommandOptions(args, [
    ...ownRules,
    ...agentRules(agents),
    { ...record(["-jar"], "separate"), last: true },
    { ...record(["-m", "--module"], "separate"), last: true },
    { ...record(["--help", "-help", "-h"], "flag"), last: true },
    { ...record(["--version", "-version"], "flag"), last: true },
    record(["--encoding"], "separate"),
    record(["--source"], "separate"),
    record(["--java"], "separate"),
    record(["--stats"], "separate"),
    record(["--disable-@files"], "flag"),
  ]);
  return { values, agents, options, rest };
}

/** Whether what follows these arguments is the program's own. */
function namesProgram(args: readonly string[], ownRules: readonly OptionRule[]): boolean {
  try {
    const { values, rest } = readRunOptions(args, ownRules);
    return rest.length > 0 || values.has("-jar") || values.has("-m");
  } catch (error) {
    // An option's value may be yet to come. Any other fault is reported once all is read.
    if (error instanceof OptionError) return false;
    throw error;
  }
}

function parseRun(given: readonly string[], ownRules: readonly OptionRule[] = []): Command {
  const args = expandArgumentFiles(given, (start) => namesProgram(start, ownRules));
  const { values, agents, options, rest } = readRunOptions(args, ownRules);
  if (values.has("--help")) return { kind: "help" };
  if (values.has("--version")) return { kind: "version" };
  const typed = inputArguments(args.slice(0, args.length - rest.length));
  return {
    kind: "run",
    options: { ...options, inputArguments: typed },
    agents,
    program: program(values, rest),
    statsPath: values.get("--stats"),
    release: releaseNamed("--java", values.get("--java")) ?? releaseForSource(values.get("--source")),
  };
}

function parseExplore(args: readonly string[]): Command {
  const settings: Partial<SearchSettings> = {};
  const counting = (name: string, key: "seeds" | "maxSteps"): OptionRule => ({
    names: [name],
    form: "separate",
    apply(value, typed) {
      if (!/^[1-9]\d{0,11}$/.test(value)) throw new OptionError(`${typed}: it takes a whole number from 1 up.`);
      settings[key] = Number(value);
    },
  });
  const comparing: OptionRule = {
    names: ["--compare"],
    form: "separate",
    apply(rule, typed) {
      if (rule !== "results" && rule !== "words" && rule !== "exact" && rule !== "none")
        throw new OptionError(`${typed}: the rule is results, words, exact or none.`);
      settings.compare = rule;
    },
  };
  const run = parseRun(args, [counting("--seeds", "seeds"), counting("--max-steps", "maxSteps"), comparing]);
  if (run.kind !== "run") return run;
  const { options, program, agents, statsPath, release } = run;
  const misplaced = agents.length > 0 ? `-${agents[0].kind}` : statsPath ? "--stats" : options.schedule && "--schedule";
  if (misplaced)
    throw new OptionError(`${misplaced} is for one run: give it to "vitrine run", with the replay's options.`);
  return { kind: "explore", options, program, settings, release };
}

function releaseNamed(option: string, value: string | undefined): JavaRelease | undefined {
  const release = JAVA_RELEASES.find((each) => String(each) === value);
  if (release !== undefined || value === undefined) return release;
  throw new OptionError(`${option} ${value}: Vitrine has Java ${JAVA_RELEASES.join(" and ")}.`);
}

function releaseForSource(level: string | undefined): JavaRelease | undefined {
  if (level === undefined) return undefined;
  const release = JAVA_RELEASES.find((each) => each >= Number(level));
  if (release !== undefined && /^\d+$/.test(level) && Number(level) >= DEFAULT_RELEASE) return release;
  throw new OptionError(`--source ${level}: Vitrine compiles Java ${JAVA_RELEASES.join(" to ")}.`);
}

function program(values: ReadonlyMap<string, string>, rest: string[]): RunCommand["program"] {
  const jar = values.get("-jar");
  if (jar !== undefined) return { mode: "jar", name: jar, args: rest };
  const module = values.get("-m");
  if (module !== undefined) return { mode: "module", name: module, args: rest };

  const [name, ...args] = rest;
  if (!name) throw new OptionError("There is nothing to run. Name a class, a File.java, or -jar app.jar.");
  const source = values.get("--source");
  if (source === undefined && !/\.java$/i.test(name)) return { mode: "class", name, args };
  return { mode: "source", name, args, encoding: values.get("--encoding") };
}

/** As with `javac`, what follows a `-J` is an option of the VM that the compiler runs in. */
function parseJavac(args: readonly string[]): Command {
  const { values, record } = recorder();
  const isForVm = (argument: string) => argument.startsWith("-J");
  const forVm = args.filter(isForVm).map((argument) => argument.slice(2));
  const agents: AgentOption[] = [];
  const { options, rest } = parseCommandOptions(forVm, [...agentRules(agents), record(["--stats"], "separate")]);
  if (rest.length > 0) throw new OptionError(`-J${rest[0]}: a VM option must follow -J, as in -J-Xmx256m.`);
  const own = args.filter((argument) => !isForVm(argument));
  const at = own.findIndex((argument) => /^--java(=|$)/.test(argument));
  if (at >= 0) applyOptions(own.splice(at, own[at] === "--java" ? 2 : 1), [record(["--java"], "separate")]);
  const release = releaseNamed("--java", values.get("--java"));
  return { kind: "javac", options, agents, args: own, release, statsPath: values.get("--stats") };
}

function parseServe(args: readonly string[]): Command {
  const { values, record } = recorder();
  const rules = [
    record(["--port"], "separate"),
    record(["--no-open"], "flag"),
    record(["--help", "-help", "-h"], "flag"),
    record(["--version", "-version"], "flag"),
  ];
  const files: string[] = [];
  for (let rest = applyOptions(args, rules); rest.length > 0; rest = applyOptions(rest.slice(1), rules)) {
    files.push(rest[0]);
  }
  if (values.has("--help")) return { kind: "help" };
  if (values.has("--version")) return { kind: "version" };
  const port = values.get("--port");
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new OptionError(`--port ${port}: a port is a number up to 65535, or 0 for any that is free.`);
  }
  return {
    kind: "serve",
    port: port === undefined ? undefined : Number(port),
    openBrowser: !values.has("--no-open"),
    files,
  };
}
