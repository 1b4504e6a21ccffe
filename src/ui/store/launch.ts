import { TEST_MACHINERY, TEST_REPORT } from "../../project/testing.ts";
import type {
  ClassChange,
  CompileResult,
  Launch,
  ProfileSettings,
  StepFilters,
  VmSettings,
  Watching,
} from "../../protocol/index.ts";
import type { Launch as ScriptedLaunch } from "../automation/api.ts";
import { testMethods } from "../testing/discovery.ts";
import { codeOf, runtimeClassPath } from "../workspace/class-path.ts";
import type { Files, RunConfiguration } from "../workspace/format.ts";
import { DEFAULT_RELEASE } from "../workspace/releases.ts";
import { splitWords } from "../workspace/run-configuration.ts";
import { userAgent } from "./agents.ts";
import { programBreakpoints } from "./breakpoints.ts";
import { withGenerated } from "./project.ts";
import { nextRelease } from "./release.ts";
import type { AppState } from "./state.ts";

/** A script's choices for one run, in place of the run configuration's. */
export type Overrides = ScriptedLaunch & Pick<Launch, "pauseAtStep">;

/** What a run was started from. The workspace may have changed since. */
export interface Origin {
  files: Files;
  run: RunConfiguration;
  watching: Watching;
  profiling: ProfileSettings | undefined;
  overrides: Overrides;
}

/** A run to repeat, up to a moment. */
export interface Replay extends Origin {
  recording: Uint8Array;
  /** The HotSwaps on the way. */
  swaps: { code: Files; changes: ClassChange[] }[];
}

/** Throws a message for the user where the configuration cannot be read. */
export function vmSettings(state: AppState, overrides: Overrides = {}): VmSettings {
  const { run, files, watching, agents } = state;
  const { jars, folders } = runtimeClassPath(files, run, overrides.tests !== undefined);
  const release = overrides.release ?? nextRelease(state);
  return {
    ...(release !== DEFAULT_RELEASE && { release }),
    jars,
    folders,
    vmOptions: [
      ...(overrides.tests ? ["-ea"] : []),
      ...(overrides.vmOptions ?? splitWords(run.vmOptions, "VM options")),
    ],
    seed: overrides.seed ?? run.seed,
    watching,
    ...(agents.length > 0 && { agents: agents.map((agent) => userAgent(state, agent)) }),
  };
}

/** In a run of tests, steps pass over JUnit as they do over the JDK. */
export function stepFiltersOf({ stepFilters, testing }: AppState): StepFilters {
  const { jdk, classes } = stepFilters;
  return testing && jdk ? { jdk, classes: [...classes, ...TEST_MACHINERY] } : stepFilters;
}

/** A class that only inherits its tests has none to name. */
function defaultRoots(mainClass: string, selectors: string[] | undefined, tests: Launch["tests"] = []): string[] {
  if (tests.length > 0) return tests.map(({ className, methodName }) => `${className}.${methodName}`);
  return selectors?.map((selector) => `${selector.split("#")[0]}.*`) ?? [`${mainClass}.main`];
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
  const selectors = overrides.tests;
  const tests = selectors && testMethods(codeOf({ files, run: state.run }), selectors);
  return {
    stdin,
    tests,
    mode: state.mode,
    settings: vmSettings(state, { ...overrides, release: result.release ?? DEFAULT_RELEASE }),
    mainClass,
    args: selectors
      ? [`--report=${TEST_REPORT}`, ...selectors]
      : (overrides.args ?? splitWords(state.run.arguments, "arguments")),
    classes: result.classes,
    files: [...withGenerated(files, result)].map(([path, content]) => ({ path, content })),
    breakpoints: programBreakpoints(state),
    stepFilters: stepFiltersOf(state),
    maxTicks: overrides.maxTicks,
    pauseAtStep: overrides.pauseAtStep,
    profiling: state.launchProfiling(defaultRoots(mainClass, selectors, tests)),
  };
}

/** The source path of each class that has one. */
export function sourcesOf(classes: readonly { name: string; sourcePath?: string }[]): Map<string, string> {
  return new Map(classes.flatMap(({ name, sourcePath }) => (sourcePath ? [[name, sourcePath]] : [])));
}
