import type { CompileResult, Launch, VmSettings } from "../../protocol/index.ts";
import type { Launch as ScriptedLaunch } from "../automation/api.ts";
import type { Files } from "../workspace/format.ts";
import { isJar } from "../workspace/paths.ts";
import { splitWords } from "../workspace/run-configuration.ts";
import { userAgent } from "./agents.ts";
import { programBreakpoints } from "./breakpoints.ts";
import type { AppState } from "./state.ts";

/** A script's choices for one run, in place of the run configuration's. */
export type Overrides = ScriptedLaunch;

/** Throws a message for the user where the configuration cannot be read. */
export function vmSettings(state: AppState, overrides: Overrides = {}): VmSettings {
  const { run, files, watching, agents } = state;
  return {
    jars: [...files.keys()].filter(isJar).sort(),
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
  return {
    mode: state.mode,
    settings: vmSettings(state, overrides),
    mainClass,
    args: overrides.args ?? splitWords(state.run.arguments, "arguments"),
    classes: result.classes,
    files: [...files].map(([path, content]) => ({ path, content })),
    breakpoints: programBreakpoints(state),
    maxTicks: overrides.maxTicks,
  };
}

/** The source path of each class that has one. */
export function sourcesOf(classes: readonly { name: string; sourcePath?: string }[]): Map<string, string> {
  return new Map(classes.flatMap(({ name, sourcePath }) => (sourcePath ? [[name, sourcePath]] : [])));
}
