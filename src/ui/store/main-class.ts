import type { CompileResult } from "../../protocol/index.ts";
import type { AppState } from "./state.ts";

const NO_MAIN_CLASS =
  "There is nothing to run: no class has a “public static void main(String[] args)”. " +
  "For a class in a JAR, name it in the run configuration.";

/** The class to run, where the user need not be asked. A typed one that javac did not list may lie in a JAR. */
export function knownMainClass(
  configured: string | undefined,
  result: CompileResult,
  hasJars: boolean,
): string | undefined {
  if (configured && (result.mainClasses.includes(configured) || (hasJars && !isCompiled(configured, result)))) {
    return configured;
  }
  return result.mainClasses.length === 1 ? result.mainClasses[0] : undefined;
}

function isCompiled(className: string, { classes }: CompileResult): boolean {
  return classes.some(({ name }) => name === className);
}

/** Asks which of several to run, with that of the open file first, and remembers the answer. */
export async function askForMainClass(state: AppState, result: CompileResult): Promise<string | undefined> {
  if (result.mainClasses.length === 0) throw new Error(NO_MAIN_CLASS);
  const inOpenFile = new Set(result.classes.filter((c) => c.sourcePath === state.view.active).map((c) => c.name));
  const choices = result.mainClasses.toSorted((a, b) => Number(inOpenFile.has(b)) - Number(inOpenFile.has(a)));
  const mainClass = await new Promise<string | undefined>((answer) =>
    state.showDialog({ kind: "mainClass", choices, answer }),
  );
  if (mainClass) state.configureRun({ mainClass });
  return mainClass;
}
