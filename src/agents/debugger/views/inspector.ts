import { declarationOf, disassemble } from "../../../classfile/disassembler.ts";
import type { Frame, FrameBytecode, Queries, Variable } from "../../../protocol/index.ts";
import { valueText } from "../../support/value-text.ts";
import type { Parts } from "../parts.ts";
import { type Activation, type Local, localsOf, SLOT_DESCRIPTORS, type Stacks } from "../stacks.ts";
import { diagramOf } from "./diagram.ts";
import { describeThreads } from "./threads.ts";
import type { Values } from "./values.ts";

const ARGUMENT_ROOM = 24;

/** Answers the page's questions about a paused program. It runs no Java. */
export class Inspector {
  private readonly parts: Parts;
  private readonly stacks: Stacks;
  private readonly values: Values;

  constructor(parts: Parts, stacks: Stacks, values: Values) {
    this.parts = parts;
    this.stacks = stacks;
    this.values = values;
  }

  virtualThreads({ count }: Queries["virtualThreads"]["params"]): Queries["virtualThreads"]["result"] {
    return { threads: describeThreads(this.parts, this.values, this.parts.env.getVirtualThreads(0, count)) };
  }

  frames({ thread, start, count }: Queries["frames"]["params"]): Queries["frames"]["result"] {
    const stack = this.stacks.of(thread);
    const frames = stack.slice(start, start + count).map((each, index) => this.describeFrame(each, start + index));
    return { frames, total: stack.length };
  }

  variables({ thread, depth }: Queries["variables"]["params"]): Queries["variables"]["result"] {
    const { values } = this;
    const frame = this.stacks.frameAt(thread, depth);
    const variables = this.shownLocals(frame).map(
      ({ name, role, value, descriptor }): Variable => ({
        name,
        role,
        value: values.describe(value, descriptor),
        ...(role !== "this" && { settable: true }),
      }),
    );
    const owner = `frame ${thread} ${this.stacks.of(thread).length - depth} ${frame.method.id}`;
    return { variables: values.changes.mark(owner, variables), statics: values.staticsOf(frame.method.declaringClass) };
  }

  /** Under the names that the page shows. Without a table, every slot is one. */
  shownLocals(frame: Activation): (Local & { name: string })[] {
    const { env } = this.parts;
    const hasTable = env.getLocalVariableTable(frame.method).length > 0;
    return localsOf(env, frame)
      .filter(({ name }) => name !== undefined || !hasTable)
      .map((local) => ({ ...local, name: local.name ?? `slot ${local.slot}` }));
  }

  children(params: Queries["children"]["params"]): Queries["children"]["result"] {
    return this.values.children(params);
  }

  diagram(params: Queries["diagram"]["params"]): Queries["diagram"]["result"] {
    const isShown = ({ method }: Activation): boolean => this.parts.classes.isUserCode(method);
    return diagramOf(this, this.stacks.of(params.thread), isShown, params);
  }

  bytecode({ thread, depth }: Queries["bytecode"]["params"]): FrameBytecode {
    const { env, classes } = this.parts;
    const frame = this.stacks.frameAt(thread, depth);
    const classFile = classes.classFileOf(frame.method);
    const info = classes.methodInfoOf(frame.method);
    const operands = frame.method.isNative ? [] : env.getOperandStack(frame.thread, frame.depth);
    return {
      declaration: declarationOf(classFile, info),
      instructions: disassemble(classFile, info).map((each) =>
        each.line ? { ...each, line: classes.lineNow(frame.method, each.line) } : each,
      ),
      bci: frame.bci,
      locals: localsOf(env, frame).map(({ slot, name, value, descriptor }) => ({
        slot,
        name,
        value: this.values.describe(value, descriptor),
      })),
      operandStack: operands.map(({ type, value }) => this.values.describe(value, SLOT_DESCRIPTORS[type])),
    };
  }

  private describeFrame(frame: Activation, depth: number): Frame {
    const { env, classes } = this.parts;
    const { method, bci, tier } = frame;
    const type = method.declaringClass;
    return {
      depth,
      className: type.name,
      methodName: method.name,
      descriptor: method.descriptor,
      sourcePath: classes.sourcePathOf(type),
      sourceFile: env.getSourceFileName(type),
      line: classes.lineOf(frame),
      bci,
      native: method.isNative,
      ...(method.isObsolete && { obsolete: true }),
      ...(tier && { tier: tier.isInlined ? "inlined" : "compiled" }),
      library: classes.isLibrary(type),
      arguments: localsOf(env, frame).flatMap(({ name, role, value, descriptor }) =>
        role === "parameter" && name ? [{ name, text: valueText(value, descriptor, ARGUMENT_ROOM, 1) }] : [],
      ),
    };
  }
}
