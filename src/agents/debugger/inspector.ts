import { parseMethodDescriptor, slotsOf } from "../../classfile/descriptors.ts";
import { declarationOf, disassemble } from "../../classfile/disassembler.ts";
import { Access } from "../../classfile/types.ts";
import type { Frame, FrameBytecode, Queries, ThreadId, ThreadInfo, Variable } from "../../protocol/index.ts";
import type { Environment, JavaThread, JavaValue, Location, SlotValue } from "../api/index.ts";
import { valueText } from "../support/value-text.ts";
import type { Classes } from "./classes.ts";
import { Values } from "./values.ts";

const ARGUMENT_ROOM = 24;
const SLOT_DESCRIPTORS = { int: "I", long: "J", float: "F", double: "D", reference: "" } as const;

/** A frame that the page sees. Its depth counts hidden frames, as the environment does. */
interface Activation extends Location {
  readonly thread: JavaThread;
  readonly depth: number;
}

interface Local {
  readonly slot: number;
  /** Missing where the class file names none: one of javac's temporaries, or a variable that is out of scope. */
  readonly name: string | undefined;
  readonly role: Variable["role"];
  readonly value: JavaValue;
  readonly descriptor: string;
}

/** Answers the page's questions about a paused program. */
export class Inspector {
  private readonly env: Environment;
  private readonly classes: Classes;
  private readonly values: Values;
  private readonly stacks = new Map<JavaThread, Activation[]>();

  constructor(env: Environment, classes: Classes) {
    this.env = env;
    this.classes = classes;
    this.values = new Values(env);
  }

  /** The program moves on. */
  forget(): void {
    this.stacks.clear();
    this.values.forget();
  }

  threadWithId(id: ThreadId): JavaThread {
    const thread = this.env.getAllThreads().find((each) => each.id === id);
    if (!thread) throw new RangeError("That thread has ended.");
    return thread;
  }

  threads(): ThreadInfo[] {
    const { env, values } = this;
    return env.getAllThreads().map((thread) => {
      const awaited = env.getCurrentContendedMonitor(thread);
      const owner = awaited && env.getObjectMonitorUsage(awaited).owner;
      return {
        id: thread.id,
        name: thread.name,
        state: env.getThreadState(thread),
        daemon: thread.isDaemon,
        system: thread.groupName === "system" || thread.groupName === "InnocuousThreadGroup",
        ownedMonitors: env.getOwnedMonitorInfo(thread).map((object) => values.describe(object)),
        ...(awaited && { awaitedMonitor: { object: values.describe(awaited), owner: owner?.id } }),
      };
    });
  }

  frames({ thread, start, count }: Queries["frames"]["params"]): Queries["frames"]["result"] {
    const stack = this.stackOf(thread);
    const frames = stack.slice(start, start + count).map((each, index) => this.describeFrame(each, start + index));
    return { frames, total: stack.length };
  }

  variables({ thread, depth }: Queries["variables"]["params"]): Queries["variables"]["result"] {
    const frame = this.frameAt(thread, depth);
    const hasTable = this.env.getLocalVariableTable(frame.method).length > 0;
    const variables = this.localsOf(frame)
      .filter(({ name }) => name !== undefined || !hasTable)
      .map(({ name, slot, role, value, descriptor }) => ({
        name: name ?? `slot ${slot}`,
        role,
        value: this.values.describe(value, descriptor),
      }));
    return { variables, statics: this.values.staticsOf(frame.method.declaringClass) };
  }

  children(params: Queries["children"]["params"]): Queries["children"]["result"] {
    return this.values.children(params);
  }

  bytecode({ thread, depth }: Queries["bytecode"]["params"]): FrameBytecode {
    const frame = this.frameAt(thread, depth);
    const classFile = this.classes.classFileOf(frame.method);
    const info = this.classes.methodInfoOf(frame.method);
    const operands = frame.method.isNative ? [] : this.env.getOperandStack(frame.thread, frame.depth);
    return {
      declaration: declarationOf(classFile, info),
      instructions: disassemble(classFile, info),
      bci: frame.bci,
      locals: this.localsOf(frame).map(({ slot, name, value, descriptor }) => ({
        slot,
        name,
        value: this.values.describe(value, descriptor),
      })),
      operandStack: operands.map(({ type, value }) => this.values.describe(value, SLOT_DESCRIPTORS[type])),
    };
  }

  private stackOf(id: ThreadId): Activation[] {
    const thread = this.threadWithId(id);
    const stack =
      this.stacks.get(thread) ??
      this.env
        .getStackTrace(thread)
        .map((location, depth) => ({ ...location, thread, depth }))
        .filter(({ method }) => !method.isHidden);
    this.stacks.set(thread, stack);
    return stack;
  }

  private frameAt(thread: ThreadId, depth: number): Activation {
    const frame = this.stackOf(thread)[depth];
    if (!frame) throw new RangeError(`That thread has no frame at depth ${depth}.`);
    return frame;
  }

  private describeFrame(frame: Activation, depth: number): Frame {
    const { method, bci } = frame;
    const type = method.declaringClass;
    return {
      depth,
      className: type.name,
      methodName: method.name,
      descriptor: method.descriptor,
      sourcePath: this.classes.sourcePathOf(type),
      sourceFile: this.env.getSourceFileName(type),
      line: this.classes.lineOf(frame),
      bci,
      native: method.isNative,
      library: this.classes.isLibrary(type),
      arguments: this.localsOf(frame).flatMap(({ name, role, value, descriptor }) =>
        role === "parameter" && name ? [{ name, text: valueText(value, descriptor, ARGUMENT_ROOM, 1) }] : [],
      ),
    };
  }

  private localsOf({ thread, depth, method, bci }: Activation): Local[] {
    if (method.isNative) return [];
    const table = this.env.getLocalVariableTable(method);
    const declared = new Map<number, { name: string | undefined; role: Variable["role"]; descriptor: string }>();
    let next = 0;
    if (!(method.modifiers & Access.STATIC)) declared.set(next++, { name: "this", role: "this", descriptor: "" });
    for (const [index, descriptor] of parseMethodDescriptor(method.descriptor).parameters.entries()) {
      declared.set(next, { name: table.length > 0 ? undefined : `arg${index}`, role: "parameter", descriptor });
      next += slotsOf(descriptor);
    }
    for (const { startBci, length, slot, name, descriptor } of table) {
      if (bci < startBci || bci >= startBci + length) continue;
      declared.set(slot, { name, role: declared.get(slot)?.role ?? "local", descriptor });
    }
    return this.env.getLocals(thread, depth).flatMap((held, slot): Local[] => {
      if (!held) return [];
      const { name, role, descriptor } = declared.get(slot) ?? { name: undefined, role: "local", descriptor: "" };
      return [{ slot, name, role, value: held.value, descriptor: narrowed(held, descriptor) }];
    });
  }
}

/** Only its declaration tells that an `int` slot holds a `char` or a `boolean`. */
function narrowed({ type }: SlotValue, declared: string): string {
  return type === "int" && /^[ZBCS]$/.test(declared) ? declared : SLOT_DESCRIPTORS[type];
}
