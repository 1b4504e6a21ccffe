import { textAttribute } from "../../classfile/attributes.ts";
import { parseMethodDescriptor } from "../../classfile/descriptors.ts";
import type { Queries } from "../../protocol/index.ts";
import { AgentError, type JavaObject, type JavaThread, type JavaValue } from "../api/index.ts";
import { asObject } from "../support/fields.ts";
import type { Evaluator } from "./evaluation/evaluator.ts";
import { EvaluationError, type Result, type Target } from "./evaluation/results.ts";
import { Kept, type Task } from "./jobs.ts";
import type { Parts } from "./parts.ts";
import { type Activation, type Stacks, setLocal } from "./stacks.ts";
import type { Inspector } from "./views/inspector.ts";
import type { Values } from "./views/values.ts";

const OBJECT = "Ljava/lang/Object;";

export interface Tools {
  readonly stacks: Stacks;
  readonly values: Values;
  readonly inspector: Inspector;
  readonly evaluator: Evaluator;
}

/** What a user may change in a paused program: variables, and the course of a frame. */
export class Edits {
  private readonly parts: Parts;
  private readonly tools: Tools;

  constructor(parts: Parts, tools: Tools) {
    this.parts = parts;
    this.tools = tools;
  }

  *setVariable({ thread, depth, target, expression }: Queries["setVariable"]["params"]): Task<Result> {
    const { stacks, values, inspector, evaluator } = this.tools;
    const frame = stacks.frameAt(thread, depth);
    if ("name" in target) {
      const local = inspector.shownLocals(frame).find(({ name, role }) => name === target.name && role !== "this");
      if (!local) throw new RangeError(`${target.name} cannot be set.`);
      const { name, descriptor } = local;
      const signature = evaluator.scopeAt(frame).signatureOf(name, descriptor);
      const value = yield* this.valueFor(frame, expression, { descriptor, signature }, descriptor);
      setLocal(this.parts.env, frame, local, value);
      return { value, descriptor };
    }
    const { descriptor, value: before } = values.cellAt(target);
    // Erasure has left no trace of a `List<Long>` but what it holds now.
    const box = descriptor === OBJECT ? (asObject(before)?.class.signature ?? OBJECT) : descriptor;
    const value = yield* this.valueFor(frame, expression, { descriptor }, box);
    values.cellAt(target).set(value);
    return { value, descriptor };
  }

  *dropFrame({ thread: id, depth, restart }: Queries["dropFrame"]["params"]): Task<JavaThread> {
    const { env } = this.parts;
    yield* this.tools.evaluator.calls.betweenSlices();
    const frame = this.tools.stacks.frameAt(id, depth);
    const { thread } = frame;
    const stack = env.getStackTrace(thread, 0, frame.depth + 2).map(({ method }) => method);
    if (stack[0].isNative) throw new RangeError(`The thread is inside the native method ${stack[0].name}. Step first.`);
    // The VM itself calls initializers and links method handles, and can give up neither.
    const obstacle = stack.find(
      ({ name, isNative, isHidden, declaringClass }, index) =>
        (index <= frame.depth && (isNative || (isHidden && declaringClass.name.startsWith("java.lang.invoke.")))) ||
        (index < frame.depth && name === "<clinit>"),
    );
    if (obstacle) {
      throw new RangeError(`A frame cannot be dropped through ${obstacle.declaringClass.name}.${obstacle.name}.`);
    }
    this.changing(() => {
      for (let left = frame.depth; left > 0; left--) env.popFrame(thread);
      const caller = stack.at(frame.depth + 1);
      const hasCall = caller && !caller.isHidden && !caller.isNative && frame.method.name !== "<clinit>";
      if (restart || !hasCall) env.restartFrame(thread);
      else env.popFrame(thread);
    });
    return thread;
  }

  *forceReturn({ thread, expression = "" }: Queries["forceReturn"]["params"]): Task<JavaThread> {
    const { env, classes } = this.parts;
    const frame = this.tools.stacks.frameAt(thread, 0);
    const { method } = frame;
    if (frame.depth > 0 || method.isNative) throw new RangeError("The thread is inside the VM's own code. Step first.");
    const descriptor = parseMethodDescriptor(method.descriptor).returnType;
    if ((descriptor === "V") !== (expression.trim() === "")) {
      throw new RangeError(`${method.name} returns ${descriptor === "V" ? "nothing" : "a value: type an expression"}.`);
    }
    const generic = textAttribute(classes.classFileOf(method), classes.methodInfoOf(method), "Signature");
    const target = { descriptor, signature: generic?.replace(/^.*\)|\^.*/g, "") };
    const value = descriptor === "V" ? undefined : yield* this.valueFor(frame, expression, target, descriptor);
    yield* this.changeWith(value, (kept) => env.forceEarlyReturn(frame.thread, kept));
    return frame.thread;
  }

  *throwException({ thread, expression }: Queries["throwException"]["params"]): Task<JavaThread> {
    const { stacks, evaluator } = this.tools;
    const stack = stacks.of(thread);
    // A thread that waits stands in the JDK, but the user writes for their own code.
    const frame = stack.find(({ method }) => this.parts.classes.isUserCode(method)) ?? stacks.frameAt(thread, 0);
    const { value } = yield* evaluator.evaluate(frame, expression, { descriptor: "Ljava/lang/Throwable;" });
    if (!value) throw new EvaluationError("The exception is null.");
    yield* this.changeWith(value as JavaObject, (kept) => this.parts.env.stopThread(frame.thread, kept));
    return frame.thread;
  }

  private *valueFor(frame: Activation, expression: string, target: Target, box: string): Task<JavaValue> {
    const { evaluator } = this.tools;
    const boxed = yield* evaluator.boxed(frame, expression, box);
    const value = boxed ?? (yield* evaluator.evaluate(frame, expression, target)).value;
    if (value === undefined) throw new EvaluationError("Those statements have no value.");
    return value as JavaValue;
  }

  private *changeWith<Value extends JavaValue | undefined>(value: Value, change: (kept: Value) => void): Task<void> {
    const kept = new Kept(this.parts.env);
    const global = kept.add(value);
    try {
      yield* this.tools.evaluator.calls.betweenSlices();
      this.changing(() => change(global));
    } finally {
      kept.clear();
    }
  }

  private changing(change: () => void): void {
    try {
      change();
    } catch (error) {
      if (!(error instanceof AgentError && error.code === "OPAQUE_FRAME")) throw error;
      throw new RangeError("The thread is in the middle of a wait or of the VM's own work. Step first.");
    } finally {
      this.tools.stacks.forget();
    }
  }
}
