import { parseMethodDescriptor, slotsOf } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import type { ThreadId, Variable } from "../../protocol/index.ts";
import type { Environment, JavaThread, JavaValue, Location, SlotValue, StackFrame } from "../api/index.ts";
import type { Holds } from "./holds.ts";

export const SLOT_DESCRIPTORS = { int: "I", long: "J", float: "F", double: "D", reference: "" } as const;

/** A frame. Its depth counts hidden frames, as the environment does. */
export interface Activation extends StackFrame {
  readonly thread: JavaThread;
  readonly depth: number;
}

export interface Declaration {
  readonly slot: number;
  /** Missing where the class file names none: one of javac's temporaries, or a variable that is out of scope. */
  readonly name: string | undefined;
  readonly role: Variable["role"];
  readonly descriptor: string;
}

export interface Local extends Declaration {
  readonly value: JavaValue;
}

/** The frames that the page sees, of the threads that stand still. */
export class Stacks {
  private readonly env: Environment;
  private readonly holds: Holds;
  private readonly stacks = new Map<JavaThread, Activation[]>();

  constructor(env: Environment, holds: Holds) {
    this.env = env;
    this.holds = holds;
  }

  /** A thread moves on. */
  forget(): void {
    this.stacks.clear();
  }

  threadWithId(id: ThreadId): JavaThread {
    const thread = this.env.getThread(id);
    if (!thread) throw new RangeError("That thread has ended.");
    return thread;
  }

  /** Top first, without hidden frames. */
  of(id: ThreadId): Activation[] {
    const thread = this.threadWithId(id);
    if (!this.holds.stands(thread)) throw new RangeError(`The thread "${thread.name}" is running.`);
    const stack =
      this.stacks.get(thread) ??
      this.env
        .getStackTrace(thread)
        .map((frame, depth) => ({ ...frame, thread, depth }))
        .filter(({ method }) => !method.isHidden);
    this.stacks.set(thread, stack);
    return stack;
  }

  frameAt(thread: ThreadId, depth: number): Activation {
    const frame = this.of(thread)[depth];
    if (!frame) throw new RangeError(`That thread has no frame at depth ${depth}.`);
    return frame;
  }
}

/** By slot, what the method's descriptor and its table tell of the locals here. */
export function declarationsAt(env: Environment, { method, bci }: Location): Map<number, Declaration> {
  const declared = new Map<number, Declaration>();
  if (method.isNative) return declared;
  const table = env.getLocalVariableTable(method);
  let next = 0;
  if (!(method.modifiers & Access.STATIC)) {
    declared.set(0, { slot: next++, name: "this", role: "this", descriptor: method.declaringClass.signature });
  }
  for (const [index, descriptor] of parseMethodDescriptor(method.descriptor).parameters.entries()) {
    const name = table.length > 0 ? undefined : `arg${index}`;
    declared.set(next, { slot: next, name, role: "parameter", descriptor });
    next += slotsOf(descriptor);
  }
  for (const { startBci, length, slot, name, descriptor } of table) {
    if (bci < startBci || bci >= startBci + length) continue;
    declared.set(slot, { slot, name, role: declared.get(slot)?.role ?? "local", descriptor });
  }
  return declared;
}

export function localsOf(env: Environment, frame: Activation): Local[] {
  if (frame.method.isNative) return [];
  const declared = declarationsAt(env, frame);
  return env.getLocals(frame.thread, frame.depth).flatMap((held, slot): Local[] => {
    if (!held) return [];
    const { name, role, descriptor } = declared.get(slot) ?? { name: undefined, role: "local", descriptor: "" };
    return [{ slot, name, role, value: held.value, descriptor: descriptorOf(held, descriptor) }];
  });
}

/** Only its declaration tells that an `int` slot holds a `char` or a `boolean`. Without tables, a slot may be reused. */
function descriptorOf({ type, value }: SlotValue, declared: string): string {
  if (type === "reference") return declared.length > 1 ? declared : (value?.class.signature ?? "Ljava/lang/Object;");
  return type === "int" && /^[ZBCS]$/.test(declared) ? declared : SLOT_DESCRIPTORS[type];
}

export function setLocal(
  env: Environment,
  frame: Activation,
  { slot, descriptor }: Declaration,
  given: JavaValue,
): void {
  const types = { J: "long", F: "float", D: "double" } as Record<string, SlotValue["type"] | undefined>;
  const type = descriptor.length > 1 ? "reference" : (types[descriptor] ?? "int");
  const value = typeof given === "boolean" ? Number(given) : given;
  env.setLocal(frame.thread, frame.depth, slot, { type, value } as SlotValue);
}
