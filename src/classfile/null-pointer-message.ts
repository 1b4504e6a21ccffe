import { readCode, readLocalVariables } from "./attributes.ts";
import type { ConstantPool } from "./constant-pool.ts";
import { s2At, u2At } from "./cursor.ts";
import { binaryName, parseMethodDescriptor, slotsOf, typeName } from "./descriptors.ts";
import { Opcode } from "./opcodes.ts";
import { AMBIGUOUS, type Provenance, traceOperands } from "./operand-sources.ts";
import { isLocalLoad, localSlot, opcodeAt, stackEffect } from "./stack-effects.ts";
import { Access, type ClassFile, type LocalVariable, type MethodInfo } from "./types.ts";

/** In the order of the array loads, and of the array stores. */
const ELEMENT_NAMES = ["int", "long", "float", "double", "object", "byte/boolean", "char", "short"];

/** How many steps of an access path are spelled out. */
const MAX_DETAIL = 5;

/**
 * The message that HotSpot 17 gives a `NullPointerException` thrown at `bci` (JEP 358). There is none where the
 * instruction cannot throw one, nor for a constructor call: that is a `new NullPointerException()`.
 */
export function nullPointerMessage(classFile: ClassFile, method: MethodInfo, bci: number): string | undefined {
  const code = readCode(classFile, method);
  if (!code) return undefined;
  const { constantPool } = classFile;
  const { bytecode } = code;
  const action = failedAction(constantPool, bytecode, bci);
  if (action === undefined) return undefined;

  const frames = traceOperands(constantPool, code);
  const context = { constantPool, method, bytecode, frames, variables: readLocalVariables(classFile, code) };
  // The null is the deepest operand of every instruction that can fail on one.
  const depth = stackEffect(constantPool, bytecode, bci).pops - 1;
  const source = sourceOf(context, bci, depth);
  if (source === AMBIGUOUS) return action;
  const expression = describe(context, bci, depth, MAX_DETAIL);
  // HotSpot breaks off like this when the null came from a dynamic constant or call site.
  if (expression === undefined) return `${action} because "`;
  const lead = isCall(bytecode[source]) ? "the return value of " : "";
  return `${action} because ${lead}"${expression}" is null`;
}

function isCall(opcode: number): boolean {
  return opcode >= Opcode.invokevirtual && opcode <= Opcode.invokeinterface;
}

function failedAction(constantPool: ConstantPool, bytecode: Uint8Array, bci: number): string | undefined {
  const opcode = bytecode[bci];
  if (opcode >= Opcode.iaload && opcode <= Opcode.saload) {
    return `Cannot load from ${ELEMENT_NAMES[opcode - Opcode.iaload]} array`;
  }
  if (opcode >= Opcode.iastore && opcode <= Opcode.sastore) {
    return `Cannot store to ${ELEMENT_NAMES[opcode - Opcode.iastore]} array`;
  }
  const index = u2At(bytecode, bci + 1);
  switch (opcode) {
    case Opcode.arraylength:
      return "Cannot read the array length";
    case Opcode.athrow:
      return "Cannot throw exception";
    case Opcode.monitorenter:
      return "Cannot enter synchronized block";
    case Opcode.monitorexit:
      return "Cannot exit synchronized block";
    case Opcode.getfield:
      return `Cannot read field "${constantPool.member(index).name}"`;
    case Opcode.putfield:
      return `Cannot assign field "${constantPool.member(index).name}"`;
    case Opcode.invokevirtual:
    case Opcode.invokespecial:
    case Opcode.invokeinterface:
      if (constantPool.member(index).name === "<init>") return undefined;
      return `Cannot invoke "${methodName(constantPool, index)}"`;
    default:
      return undefined;
  }
}

function className(internalName: string): string {
  return binaryName(internalName).replace(/^java\.lang\.(?=(Object|String)$)/, "");
}

function methodName(constantPool: ConstantPool, index: number): string {
  const member = constantPool.member(index);
  // Among parameters HotSpot shortens by prefix, so `StringBuilder` loses its package there and nowhere else.
  const parameters = parseMethodDescriptor(member.descriptor).parameters.map((parameter) =>
    typeName(parameter).replace(/^java\.lang\.(?=Object|String)/, ""),
  );
  return `${className(member.className)}.${member.name}(${parameters.join(", ")})`;
}

interface Context {
  readonly constantPool: ConstantPool;
  readonly method: MethodInfo;
  readonly bytecode: Uint8Array;
  readonly frames: ReadonlyMap<number, Provenance>;
  readonly variables: readonly LocalVariable[];
}

function sourceOf(context: Context, bci: number, depth: number): number {
  return context.frames.get(bci)?.sources.at(-1 - depth) ?? AMBIGUOUS;
}

/** The expression that gave the operand `depth` slots below the top, as seen before the instruction at `bci`. */
function describe(context: Context, bci: number, depth: number, detail: number): string | undefined {
  const source = sourceOf(context, bci, depth);
  if (detail === 0 || source === AMBIGUOUS) return undefined;
  const { constantPool, bytecode } = context;
  const opcode = opcodeAt(bytecode, source);
  const operand = u2At(bytecode, source + 1);

  if (isLocalLoad(opcode)) return localName(context, source, bci);
  if (isCall(opcode)) return methodName(constantPool, operand);
  if (opcode >= Opcode.iconst_m1 && opcode <= Opcode.iconst_5) return String(opcode - Opcode.iconst_0);
  switch (opcode) {
    case Opcode.aconst_null:
      return "null";
    case Opcode.bipush:
      return String((operand << 16) >> 24);
    case Opcode.sipush:
      return String(s2At(bytecode, source + 1));
    case Opcode.iaload:
    case Opcode.aaload: {
      const array = describe(context, source, 1, detail - 1);
      const index = describe(context, source, 0, detail);
      return `${array ?? "<array>"}[${index ?? "..."}]`;
    }
    case Opcode.getstatic: {
      const field = constantPool.member(operand);
      return `${className(field.className)}.${field.name}`;
    }
    case Opcode.getfield: {
      const owner = describe(context, source, 0, detail - 1);
      return `${owner === undefined ? "" : `${owner}.`}${constantPool.member(operand).name}`;
    }
    default:
      return undefined;
  }
}

function localName(context: Context, loadBci: number, useBci: number): string {
  const slot = localSlot(context.bytecode, loadBci);
  const variable = context.variables.find(
    ({ slot: own, startBci, length }) => own === slot && loadBci >= startBci && loadBci <= startBci + length,
  );
  if (variable) return variable.name;
  if (context.frames.get(useBci)?.mayHaveWritten(slot)) return `<local${slot}>`;

  let end = context.method.accessFlags & Access.STATIC ? 0 : 1;
  if (slot < end) return "this";
  for (const [index, parameter] of parseMethodDescriptor(context.method.descriptor).parameters.entries()) {
    end += slotsOf(parameter);
    if (slot < end) return `<parameter${index + 1}>`;
  }
  return `<local${slot}>`;
}
