import type { CompileResult, Launch, VmSettings } from "../../protocol/index.ts";
import type { Launch as ScriptedLaunch } from "../automation/api.ts";
import { classPathOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { splitWords } from "../workspace/run-configuration.ts";
import { userAgent } from "./agents.ts";
import { programBreakpoints } from "./breakpoints.ts";
import type { AppState } from "./state.ts";

/** A script's choices for one run, in place of the run configuration's. */
export type Overrides = ScriptedLaunch;

/** Throws a message for the user where the configuration cannot be read. */
export function vmSettings(state: AppState, overrides: Overrides = {}): VmSettings {
  const { run, files, watching, agents } = state;
  const { jars, folders } = classPathOf(files, run);
  return {
    jars,
    folders,
    vmOptions: overrides.vmOptions ?? splitWords(run.vmOptions, "VM options"),
    seed: overrides.seed ?? run.seed,
    watching,
    ...(agents.length > 0 && { agents: agents.map((agent) => userAgent(state, agent)) }),
  };
}

interface Compiled {
  /** The workspace as it was when the run was asked for. */
  files: Files;
  result: CompileResult;
  mainClass: string;
}

export function launchOf(state: AppState, { files, result, mainClass }: Compiled, overrides: Overrides = {}): Launch {
  const stdin = overrides.stdin === undefined ? state.run.stdin : undefined;
  if (stdin !== undefined && !files.has(stdin)) {
    throw new Error(`Standard input is to come from ${stdin}, which is missing. Change the run configuration.`);
  }
  return {
    stdin,
    mode: state.mode,
    settings: vmSettings(state, overrides),
    mainClass,
    args: overrides.args ?? splitWords(state.run.arguments, "arguments"),
    classes: result.classes,
    files: [...files].map(([path, content]) => ({ path, content })),
    breakpoints: programBreakpoints(state),
    stepFilters: state.stepFilters,
    maxTicks: overrides.maxTicks,
    profiling: state.launchProfiling(mainClass),
  };
}

/** The source path of each class that has one. */
export function sourcesOf(classes: readonly { name: string; sourcePath?: string }[]): Map<string, string> {
  return new Map(classes.flatMap(({ name, sourcePath }) => (sourcePath ? [[name, sourcePath]] : [])));
}
