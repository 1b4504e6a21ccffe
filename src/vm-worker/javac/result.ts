import { lineAt, readCode, readLineNumbers } from "../../classfile/attributes.ts";
import { binaryName } from "../../classfile/descriptors.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { Access, type ClassFile, type MethodInfo } from "../../classfile/types.ts";
import type { CompiledClass, CompileResult, Diagnostic, SourceRange } from "../../protocol/index.ts";
import { DEFAULT_RELEASE, type JavaRelease, NEWEST_RELEASE } from "../host/java-release.ts";
import { CLASSIC_MAIN, hintsFor, needsJava, newerClassHint } from "./hints.ts";
import { blankNonCode, positionAt } from "./source-text.ts";
import type { Problem, ServiceResponse, Source } from "./wire.ts";

const MAIN_DESCRIPTOR = "([Ljava/lang/String;)V";

export function failure(diagnostics: Diagnostic[]): CompileResult {
  return { success: false, classes: [], mainClasses: [], diagnostics };
}

/** `ownClasses` are the class files that came with the sources. A compiled class replaces one of the same name. */
export function toResult(
  response: ServiceResponse,
  sources: readonly Source[],
  ownClasses: readonly CompiledClass[] = [],
  release = DEFAULT_RELEASE,
): CompileResult {
  const { generated = [] } = response;
  const texts = new Map(sources.map(({ path, text }) => [path, text]));
  for (const { path, content } of generated)
    if (path.endsWith(".java")) texts.set(path, new TextDecoder().decode(content));
  const result = resultOf(response, texts, ownClasses, release);
  return generated.length > 0 ? { ...result, generated } : result;
}

function resultOf(
  response: ServiceResponse,
  texts: ReadonlyMap<string, string>,
  ownClasses: readonly CompiledClass[],
  release: JavaRelease,
): CompileResult {
  const diagnostics = describeProblems(response.problems, texts, release);
  if (diagnostics.some(({ severity }) => severity === "error")) return failure(diagnostics);

  const classes = [...new Map([...ownClasses, ...response.classes].map((each) => [each.name, each])).values()];
  const parsed = classes.map((each) => ({ ...each, classFile: readClassFile(each.bytes) }));
  const order = new Map<string | undefined, number>([...texts.keys()].map((path, index) => [path, index]));
  // javac writes classes in an order of its own, and `java File.java` runs the first in the file.
  const launchable = parsed
    .map(({ name, sourcePath, classFile }) => ({
      name,
      file: order.get(sourcePath) ?? order.size,
      line: mainLine(classFile, release),
    }))
    .filter(({ line }) => line !== undefined)
    .sort(
      (a, b) =>
        a.file - b.file ||
        Number(a.name.includes("$")) - Number(b.name.includes("$")) ||
        Number(a.line) - Number(b.line),
    )
    .map(({ name }) => name);
  const mainClasses = [...new Set([...launchable, ...response.jarMainClasses])];
  if (mainClasses.length > 0) return { success: true, classes, mainClasses, diagnostics };

  // javac 17 compiles `void main()` without a word, and the launcher then finds nothing to run.
  const newer = parsed.filter(({ classFile }) => mainLine(classFile, NEWEST_RELEASE) !== undefined);
  if (newer.length === 0) return { success: true, classes, mainClasses, diagnostics };
  return failure([...newer.map((each) => newerMainError(each.classFile, each.sourcePath, texts)), ...diagnostics]);
}

function describeProblems(
  problems: readonly Problem[],
  texts: ReadonlyMap<string, string>,
  release: JavaRelease,
): Diagnostic[] {
  const hinters = new Map<string, ReturnType<typeof hintsFor>>();
  const hinted = new Set<string>();
  return problems.flatMap((problem): Diagnostic[] => {
    const { severity, code, message, path, caret } = problem;
    if (code === "vitrine.javac.crashed" && message.includes("StackOverflowError")) {
      return [{ severity, code, message: "javac ran out of stack: an expression or statement is nested too deeply" }];
    }
    const text = texts.get(path);
    const plain = { severity, code, message, ...newerClassHint(problem) };
    if (text === undefined) return [plain];
    if (caret < 0) return [{ ...plain, path }];
    const range = rangeOf(text, problem.start < 0 ? caret : problem.start, Math.max(problem.end, caret), caret);
    const hintFor = hinters.get(path) ?? hintsFor(text, release);
    hinters.set(path, hintFor);
    const hint = hintFor(problem);
    if (hint === undefined) return [{ ...plain, path, range }];
    // An unknown construct sets off several syntax errors in its line, and the first says it all.
    const key = `${path}:${range.caret.line}:${hint.hint}`;
    if (hinted.has(key) && code.startsWith("compiler.err.expected")) return [];
    hinted.add(key);
    return [{ severity, code, message, path, range, ...hint }];
  });
}

function rangeOf(text: string, start: number, end: number, caret: number): SourceRange {
  return { start: positionAt(text, start), end: positionAt(text, end), caret: positionAt(text, caret) };
}

/** The line of the `main` that the release can launch, or -1 where the class file has no lines. */
export function mainLine(classFile: ClassFile, release = DEFAULT_RELEASE): number | undefined {
  const classic = Access.PUBLIC | Access.STATIC;
  const canLaunch = ({ descriptor, accessFlags }: MethodInfo): boolean => {
    if (release === DEFAULT_RELEASE) return descriptor === MAIN_DESCRIPTOR && (accessFlags & classic) === classic;
    return (
      !(accessFlags & Access.PRIVATE) &&
      Boolean(accessFlags & Access.STATIC || !(classFile.accessFlags & Access.ABSTRACT))
    );
  };
  const [main] = [MAIN_DESCRIPTOR, "()V"].flatMap((descriptor) =>
    classFile.methods.filter((each) => each.name === "main" && each.descriptor === descriptor && canLaunch(each)),
  );
  const code = main && readCode(classFile, main);
  return code && lineAt(readLineNumbers(classFile, code), 0);
}

function newerMainError(
  classFile: ClassFile,
  path: string | undefined,
  texts: ReadonlyMap<string, string>,
): Diagnostic {
  const text = texts.get(path ?? "") ?? "";
  const at = blankNonCode(text).search(/(?<=\bvoid\s+)main\s*\(/);
  return {
    severity: "error",
    code: "vitrine.main.newer",
    message: `the main method of ${binaryName(classFile.name)} cannot be launched`,
    path,
    range: at < 0 ? undefined : rangeOf(text, at, at + "main".length, at),
    ...needsJava("A main that is not public, not static or without a String[] parameter", 25, CLASSIC_MAIN),
  };
}
