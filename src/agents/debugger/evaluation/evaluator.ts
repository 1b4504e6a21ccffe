import type { ExpressionFrame, WorkspaceFile } from "../../../protocol/index.ts";
import type { JavaClass, JavaField, JavaMethod, JavaObject, JavaThread, JavaValue, Location } from "../../api/index.ts";
import { Kept, type Task } from "../jobs.ts";
import type { Parts } from "../parts.ts";
import type { Activation } from "../stacks.ts";
import { UNSURE } from "./arithmetic.ts";
import { Calls } from "./calls.ts";
import { Compiler } from "./compiler.ts";
import { CANCELLED, EvaluationError, knownText, type Result, type Target } from "./results.ts";
import { type Binding, Scope } from "./scope.ts";
import { type SimpleExpression, simpleExpression } from "./simple.ts";
import { importsOf } from "./syntax.ts";
import { BOXES, isSame, STRING } from "./terms.ts";
import { guessSignature } from "./type-guess.ts";

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const MOST_PLANS = 1000;

/** How one text is evaluated at one location. */
interface Plan {
  readonly scope: Scope;
  simple: SimpleExpression | undefined;
  compiled?: { readonly type: JavaClass; readonly variables: ReadonlyMap<string, Binding> };
}

/** Evaluates Java in a frame: by itself where the expression is simple, and else through javac. */
export class Evaluator {
  readonly calls: Calls;
  readonly compiler: Compiler;
  private readonly parts: Parts;
  private readonly imports = new Map<string | undefined, () => readonly string[]>();
  private readonly plans = new Map<string, Plan>();
  private assignments = 0;

  constructor(parts: Parts, files: readonly WorkspaceFile[]) {
    this.parts = parts;
    this.calls = new Calls(parts);
    this.compiler = new Compiler(
      parts,
      this.calls,
      files.filter(({ path }) => /\.jar$/i.test(path)),
    );
    this.setSources(files);
  }

  /** It grows whenever an evaluation may have changed the program. */
  get effects(): number {
    return this.calls.count + this.assignments;
  }

  /** An expression has the imports of its frame's file. They are ASCII, whatever the file's encoding. */
  setSources(files: readonly WorkspaceFile[]): void {
    for (const { path, content } of files) {
      let imports: readonly string[] | undefined;
      this.imports.set(path, () => {
        imports ??= importsOf(typeof content === "string" ? content : new TextDecoder().decode(content));
        return imports;
      });
    }
  }

  classesChanged(): void {
    this.plans.clear();
    this.compiler.forget("all");
  }

  /** Undefined from the test means that it takes `evaluate` to tell. */
  quickTest(location: Location, condition: string): (frame: Activation) => boolean | undefined {
    const run = this.planFor(location, condition, { descriptor: "Z" }).simple?.run;
    return (frame) => {
      try {
        return run?.(frame) as boolean | undefined;
      } catch {
        return undefined;
      }
    };
  }

  /** Without Java, or not at all. */
  look(frame: Activation, text: string, target?: Target, mayAssign = false): Result | undefined {
    const plan = this.planFor(frame, text, target);
    // A class that it names may have been loaded since.
    if (!plan.compiled) plan.simple ??= simpleExpression(this.parts.env, plan.scope, text, target);
    const { simple } = plan;
    if (!simple || (simple.assigns && !mayAssign)) return undefined;
    try {
      const value = simple.run(frame);
      if (simple.assigns) this.assignments++;
      return { value, descriptor: simple.type };
    } catch (error) {
      if (error === UNSURE) return undefined;
      throw error;
    }
  }

  /** With a target, the value is one of the heap's. */
  *evaluate(frame: Activation, text: string, target?: Target): Task<Result> {
    if (text.trim() === "") throw new EvaluationError("Type an expression.");
    const known = this.look(frame, text, target, true);
    if (known) return known;
    const plan = this.planFor(frame, text, target);
    plan.compiled ??= yield* this.compile(frame, plan.scope, text, target);
    const kept = new Kept(this.parts.env);
    try {
      return yield* this.run(frame, plan.compiled, kept);
    } finally {
      kept.clear();
    }
  }

  /** As `String.valueOf`. */
  *textOf(thread: JavaThread, { value, descriptor }: Result): Task<Result> {
    if (value === undefined) return { value, descriptor };
    const text = knownText(value, descriptor);
    if (text !== undefined) return { value: text, descriptor: STRING };
    const object = value as JavaObject;
    const parameter = object.class.name === "[C" ? "[C" : "Ljava/lang/Object;";
    const string = yield* this.callValueOf(thread, object.class, STRING, parameter, object);
    return { value: string ?? "null", descriptor: STRING };
  }

  /** For a box that is wanted, a plain number will do: `5` for a `Long`. */
  *boxed(frame: Activation, text: string, box: string): Task<JavaValue | undefined> {
    const primitive = BOXES[box];
    const result = primitive ? this.look(frame, text, { descriptor: primitive }) : undefined;
    if (!primitive || !result) return undefined;
    return yield* this.callValueOf(
      frame.thread,
      frame.method.declaringClass,
      box,
      primitive,
      result.value as JavaValue,
    );
  }

  /** A failure is left for the program's own next use of the class to meet. */
  *initialize(thread: JavaThread, type: JavaClass): Task<void> {
    const { env, classes } = this.parts;
    const forName = classes
      .find("java.lang.Class", type)
      ?.methods.find(({ name }) => name === "forName0") as JavaMethod;
    try {
      yield* this.calls.call(thread, forName, [type.name, true, env.getClassLoader(type), null]);
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
    }
  }

  scopeAt({ method, bci }: Location): Scope {
    const imports = this.imports.get(this.parts.classes.sourcePathOf(method.declaringClass))?.() ?? [];
    return new Scope(this.parts, { method, bci }, imports);
  }

  private *callValueOf(
    thread: JavaThread,
    from: JavaClass,
    type: string,
    parameter: string,
    value: JavaValue,
  ): Task<JavaValue | undefined> {
    const owner = this.parts.classes.find(type.slice(1, -1).replaceAll("/", "."), from);
    const method = owner?.methods.find(({ name, descriptor }) => name + descriptor === `valueOf(${parameter})${type}`);
    return method && (yield* this.calls.call(thread, method, [value]));
  }

  private planFor(location: Location, text: string, target: Target | undefined): Plan {
    const { method, bci } = location;
    const key = `${method.id} ${bci} ${target?.signature ?? target?.descriptor} ${text}`;
    let plan = this.plans.get(key);
    if (plan?.scope.location.method !== method) {
      const scope = this.scopeAt(location);
      plan = { scope, simple: simpleExpression(this.parts.env, scope, text, target) };
      if (this.plans.size >= MOST_PLANS) this.plans.clear();
      this.plans.set(key, plan);
    }
    return plan;
  }

  private *compile(
    frame: Activation,
    scope: Scope,
    text: string,
    target: Target | undefined,
  ): Task<NonNullable<Plan["compiled"]>> {
    const variables = new Map<string, Binding>();
    const fields: ExpressionFrame["fields"] = [];
    for (const name of new Set(text.match(WORD))) {
      const variable = name === "this" ? undefined : scope.variable(name);
      // javac finds the classes' own fields.
      if (!variable || (variable.field && !variable.field.name.startsWith("val$"))) continue;
      variables.set(name, variable);
      fields.push({ name, descriptor: variable.descriptor, signature: scope.signatureOf(name, variable.descriptor) });
    }
    const guesses = fields.map((field) => {
      const signature =
        field.signature ?? guessSignature(field.descriptor, variables.get(field.name)?.read(frame) ?? null);
      return { ...field, signature };
    });
    const others: ExpressionFrame["fields"] = target ? [{ ...target, name: "$result" }] : [];
    for (const [index, { type, instance }] of scope.enclosing.entries()) {
      if (!instance) break;
      variables.set(`$this${index}`, instance);
      others.push({ name: `$this${index}`, descriptor: type.signature });
    }
    const { compiler } = this;
    try {
      return { variables, type: yield* compiler.classFor(frame.thread, scope, text, [...fields, ...others]) };
    } catch (error) {
      const hasGuess = guesses.some(({ signature }, index) => signature !== fields[index].signature);
      if (!hasGuess || !(error instanceof EvaluationError) || error.message === CANCELLED) throw error;
      return { variables, type: yield* compiler.classFor(frame.thread, scope, text, [...guesses, ...others]) };
    }
  }

  /** The frame's variables are copied into an instance of the class, and back if they changed, even after a throw. */
  private *run(frame: Activation, { type, variables }: NonNullable<Plan["compiled"]>, kept: Kept): Task<Result> {
    const { env } = this.parts;
    const methodNamed = (name: string) => type.methods.find((method) => method.name === name) as JavaMethod;
    const fieldNamed = (name: string) => type.fields.find((field) => field.name === name);
    const instance = kept.add((yield* this.calls.call(frame.thread, methodNamed("$new"), [])) as JavaObject);
    const copies = [...variables].map(([name, variable]) => {
      const [field, value] = [fieldNamed(name) as JavaField, kept.add(variable.read(frame))];
      env.setField(instance, field, value);
      return { variable, field, value };
    });
    try {
      yield* this.calls.call(frame.thread, methodNamed("$run"), [instance]);
    } finally {
      for (const { variable, field, value } of copies) {
        const now = instance.getField(field);
        if (typeof now === "object" ? !isSame(now, value) : !Object.is(now, value)) variable.write(frame, now);
      }
    }
    const result = fieldNamed("$result");
    return { value: result && instance.getField(result), descriptor: result?.descriptor ?? "V" };
  }
}
