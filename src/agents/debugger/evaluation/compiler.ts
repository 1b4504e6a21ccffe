import { Tag } from "../../../classfile/constant-pool.ts";
import { binaryName } from "../../../classfile/descriptors.ts";
import { readClassFile } from "../../../classfile/reader.ts";
import { JAVA_25 } from "../../../classfile/versions.ts";
import type { CompiledClass, ExpressionCompiled, ExpressionFrame, WorkspaceFile } from "../../../protocol/index.ts";
import type { JavaClass, JavaMethod, JavaObject, JavaThread } from "../../api/index.ts";
import { lineage } from "../../support/fields.ts";
import { EXPRESSION_CLASS } from "../classes.ts";
import { type Task, until } from "../jobs.ts";
import type { Parts } from "../parts.ts";
import type { Calls } from "./calls.ts";
import { EvaluationError } from "./results.ts";
import { packageOf, type Scope } from "./scope.ts";
import { splitSnippet } from "./syntax.ts";

type Outcome = ExpressionCompiled["outcome"];

interface Compilation {
  readonly id: number;
  readonly name: string;
  outcome?: Outcome;
  defined?: JavaClass;
}

/** Has javac make a class of a snippet, and defines that beside the frame's class. Each is compiled once. */
export class Compiler {
  private readonly parts: Parts;
  private readonly calls: Calls;
  private readonly jars: WorkspaceFile[];
  private readonly compilations = new Map<string, Compilation>();
  private waiting: { id: number; resume: (outcome: Outcome) => void } | undefined;
  private lastId: number;
  private lastNumber = 0;

  constructor(parts: Parts, calls: Calls, jars: WorkspaceFile[]) {
    this.parts = parts;
    this.calls = calls;
    this.jars = jars;
    this.lastId = parts.firstId;
  }

  /** A failure may be javac's own, and a redefinition changes what names mean. */
  forget(what: "failures" | "all"): void {
    for (const [key, { outcome }] of this.compilations) {
      if (what === "all" || (outcome && "error" in outcome)) this.compilations.delete(key);
    }
  }

  answered({ id, outcome }: ExpressionCompiled): void {
    for (const compilation of this.compilations.values()) if (compilation.id === id) compilation.outcome = outcome;
    if (this.waiting?.id === id) this.stopWaiting(outcome);
  }

  /** javac's answer is still kept when it comes. */
  stopWaiting(outcome: Outcome): void {
    const { waiting } = this;
    this.waiting = undefined;
    waiting?.resume(outcome);
  }

  /**
   * The class has these fields, `$result` where the snippet has a value, a static `$new` and an instance method `$run`.
   * `java/vitrine/javac/Snippet.java` gives the fields their types, and finds the other names.
   */
  *classFor(thread: JavaThread, scope: Scope, text: string, fields: ExpressionFrame["fields"]): Task<JavaClass> {
    const { method } = scope.location;
    const key = JSON.stringify([method.id, text, fields]);
    const compilation = this.compilations.get(key) ?? this.request(scope, text, fields);
    this.compilations.set(key, compilation);
    if (compilation.defined) return compilation.defined;
    if (!compilation.outcome) this.parts.holds.setWork("waiting");
    const outcome =
      compilation.outcome ??
      (yield* until<Outcome>((resume) => {
        this.waiting = { id: compilation.id, resume };
      }));
    if ("error" in outcome) throw new EvaluationError(outcome.error);
    this.compilations.delete(key);
    for (const { name, bytes } of supertypesFirst(outcome.classes)) {
      const type = yield* this.define(thread, method.declaringClass, name, bytes);
      if (name === compilation.name) compilation.defined = type;
    }
    this.compilations.set(key, compilation);
    return compilation.defined as unknown as JavaClass;
  }

  private request(scope: Scope, text: string, fields: ExpressionFrame["fields"]): Compilation {
    const { env, classes, post } = this.parts;
    const { declaringClass: type, name: methodName, descriptor } = scope.location.method;
    const id = ++this.lastId;
    // No other class may join a package of the JDK.
    const prefix = classes.isLibrary(type) ? "" : packageOf(type);
    const { constantPool, majorVersion } = classes.classFileOf(type);
    // An earlier debugger of this run may have left classes.
    const taken = env.getLoadedClasses().flatMap(({ name }) => name.split(EXPRESSION_CLASS).slice(1, 2));
    this.lastNumber = Math.max(this.lastNumber, ...taken.map((each) => Number.parseInt(each, 10) || 0)) + 1;
    const simpleName = EXPRESSION_CLASS + this.lastNumber;
    const { statements, expression } = splitSnippet(text);
    const names = new Set([...fields.map(({ name }) => name), ...(expression === undefined ? [] : ["$result"])]);
    const source = [
      prefix && `package ${prefix.slice(0, -1)};`,
      // A compact source file has this without saying so, and any other import outranks it.
      majorVersion >= JAVA_25 ? "import module java.base;" : "",
      ...scope.imports,
      `final class ${simpleName} {`,
      ...[...names].map((name) => `java.lang.Object ${name};`),
      `static ${simpleName} $new() { return new ${simpleName}(); }`,
      `void $run() throws java.lang.Throwable {`,
      statements,
      expression === undefined ? "" : `$result = (${expression}\n);`,
      "}}",
    ].join("\n");

    const knownClasses = Array.from({ length: constantPool.count }, (_, index) => index)
      .filter((index) => constantPool.tag(index) === Tag.Class)
      .map((index) => binaryName(constantPool.className(index)))
      .filter((name) => text.includes(name.replace(/^.*[.$]\d*/, "")) && !name.startsWith("["));
    // A loader of the program's own may have made its classes from anything.
    const elsewhere = env
      .getLoadedClasses()
      .filter((each) => each.loader === type.loader && each.loader.name !== "app")
      .filter((each) => !classes.isLibrary(each) && !classes.isGenerated(each))
      .map((each) => ({ name: each.name, bytes: env.getClassFileBytes(each) }));
    post({
      type: "compileExpression",
      id,
      source,
      frame: { className: type.name, methodName, descriptor, fields, knownClasses },
      classPath: { classes: [...classes.compiled, ...elsewhere], jars: this.jars },
    });
    return { id, name: prefix + simpleName };
  }

  private *define(thread: JavaThread, beside: JavaClass, name: string, bytes: Uint8Array): Task<JavaClass> {
    const { env, classes } = this.parts;
    const neighbour = classes.isLibrary(beside)
      ? env.getLoadedClasses().find(({ loader }) => loader.name === "app")
      : beside;
    const loader = neighbour && env.getClassLoader(neighbour);
    if (!loader) throw new EvaluationError("The program has no class loader yet.");
    const defineClass = lineage(loader.class)
      .flatMap((type) => (type.name === "java.lang.ClassLoader" ? type.methods : []))
      .find((method) => method.name === "defineClass1") as JavaMethod;
    env.liftAccessChecks(name);
    const mirror = yield* this.calls.call(thread, defineClass, [loader, name, bytes, 0, bytes.length, null, null]);
    return (mirror as JavaObject).reflectedClass as JavaClass;
  }
}

/** The loader cannot find what is not defined yet, and a snippet's classes may extend each other. */
function supertypesFirst(classes: readonly CompiledClass[]): Set<CompiledClass> {
  const ordered = new Set<CompiledClass>();
  const add = (compiled: CompiledClass): void => {
    const { superName = "", interfaceNames } = readClassFile(compiled.bytes);
    const needed = [superName, ...interfaceNames].map(binaryName);
    classes.filter(({ name }) => needed.includes(name)).forEach(add);
    ordered.add(compiled);
  };
  classes.forEach(add);
  return ordered;
}
