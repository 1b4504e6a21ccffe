import { TEST_RUNNER } from "../../project/testing.ts";
import type { CompileResult } from "../../protocol/index.ts";
import { allTests } from "../testing/discovery.ts";
import { codeOf } from "../workspace/class-path.ts";
import type { Files } from "../workspace/format.ts";
import { isTestSource, sourceSetOf } from "../workspace/layouts.ts";
import { isJar } from "../workspace/paths.ts";
import type { Overrides } from "./launch.ts";
import { hasTestRunner } from "./project.ts";
import type { AppState } from "./state.ts";

const NO_MAIN_CLASS = "There is nothing to run: no class has a “public static void main(String[] args)”.";

/** The class to run, where the user need not be asked. A typed one that javac did not list may lie in a JAR. */
function knownMainClass(
  configured: string | undefined,
  { classes, mainClasses }: CompileResult,
  files: Files,
): string | undefined {
  const mayBeInJar = (): boolean => [...files.keys()].some(isJar) && !classes.some(({ name }) => name === configured);
  if (configured && (mainClasses.includes(configured) || mayBeInJar())) return configured;
  const ofTests = new Set(classes.filter(({ sourcePath = "" }) => isTestSource(sourcePath)).map(({ name }) => name));
  const ofProgram = mainClasses.filter((name) => !ofTests.has(name));
  const choices = ofProgram.length > 0 ? ofProgram : mainClasses;
  return choices.length === 1 ? choices[0] : undefined;
}

/** Whether a run can do with a build. That of the program alone will not do for tests, or for a `main` among them. */
export function canRun({ run, files }: AppState, result: CompileResult, ofTests: boolean): boolean {
  const needsTests =
    ofTests || result.mainClasses.length === 0 || sourceSetOf([...files.keys()], run.mainClass) === "test";
  return result.success && !(result.withoutTests && needsTests);
}

/** A library has no main class, so its tests are what there is to run. */
export function hasOnlyTests(state: AppState, { classes, mainClasses }: CompileResult): boolean {
  const hasOwnMain = classes.some(({ name }) => mainClasses.includes(name));
  return !state.run.mainClass && !hasOwnMain && hasTestRunner(state) && allTests(codeOf(state)).length > 0;
}

/** What the next run would start, as far as that is known. */
export function mainClassOf({ run, build }: AppState): string | undefined {
  return build?.result.success ? knownMainClass(run.mainClass, build.result, build.code) : run.mainClass;
}

/**
 * Of several, the user is asked for one, with that of the open file first, and the answer is kept. A script is never
 * asked: it gets an error.
 */
export async function chooseMainClass(
  state: AppState,
  result: CompileResult,
  script?: Overrides,
): Promise<string | undefined> {
  if (script?.tests) {
    if (hasTestRunner(state)) return TEST_RUNNER;
    const cause = state.projectProblems.find(({ code }) => code === "vitrine.junit.missing");
    throw new Error(cause?.message ?? "There is no test to run: no source imports JUnit.");
  }
  const known = script?.main ?? knownMainClass(state.run.mainClass, result, state.files);
  if (known) return known;
  if (result.mainClasses.length === 0) {
    // Notepad and browsers add this without a word.
    const misnamed = [...state.files.keys()].find((path) => /\.java\.txt$/i.test(path));
    throw new Error(misnamed ? `${NO_MAIN_CLASS} Rename ${misnamed} so that it ends in .java.` : NO_MAIN_CLASS);
  }
  if (script) throw new Error(`Name the main class: one of ${result.mainClasses.join(", ")}.`);

  const inOpenFile = new Set(result.classes.filter((c) => c.sourcePath === state.view.active).map((c) => c.name));
  const choices = result.mainClasses.toSorted((a, b) => Number(inOpenFile.has(b)) - Number(inOpenFile.has(a)));
  const mainClass = await new Promise<string | undefined>((answer) =>
    state.showDialog({ kind: "mainClass", choices, answer }),
  );
  if (mainClass) state.configureRun({ mainClass });
  return mainClass;
}
