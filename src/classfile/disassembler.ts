import { lineAt, readCode, readLineNumbers } from "./attributes.ts";
import { ReferenceKind, Tag } from "./constant-pool.ts";
import { s2At, s4At, u2At } from "./cursor.ts";
import { binaryName, PRIMITIVE_NAMES, parseMethodDescriptor, typeName } from "./descriptors.ts";
import { doubleText, escapeText, floatText } from "./java-text.ts";
import { checkedLength, instructionLength, MNEMONICS, NEWARRAY_TYPES, Opcode, readSwitch } from "./opcodes.ts";
import { Access, type ClassFile, ClassFormatError, type MethodInfo } from "./types.ts";

/** `javap -c` prints it as `bci: mnemonic operands // comment`. */
export interface Instruction {
  readonly bci: number;
  readonly mnemonic: string;
  readonly operands: string;
  readonly comment?: string;
  readonly line?: number;
}

/** Empty for an abstract or native method. */
export function disassemble(classFile: ClassFile, method: MethodInfo): Instruction[] {
  const code = readCode(classFile, method);
  if (!code) return [];
  const { bytecode } = code;
  const lineNumbers = readLineNumbers(classFile, code);
  const instructions: Instruction[] = [];
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci)) {
    const length = checkedLength(bytecode, bci);
    if (length === 0 || bci + length > bytecode.length)
      throw new ClassFormatError(`Bad instruction at ${bci} of ${method.name}${method.descriptor}`);
    const line = lineAt(lineNumbers, bci);
    instructions.push({ bci, ...decode(classFile, bytecode, bci), ...(line >= 0 && { line }) });
  }
  return instructions;
}

function decode(classFile: ClassFile, bytecode: Uint8Array, bci: number): Omit<Instruction, "bci"> {
  const mnemonic = MNEMONICS[bytecode[bci]];
  const u1 = (offset: number): number => bytecode[bci + offset];
  const s1 = (offset: number): number => (u1(offset) << 24) >> 24;
  const plain = (...operands: (number | string)[]) => ({ mnemonic, operands: operands.join(", ") });
  const constant = (index: number, ...more: number[]) => ({
    ...plain(`#${index}`, ...more),
    comment: describeConstant(classFile, index),
  });
  switch (mnemonic) {
    case "wide": {
      const increment = u1(1) === Opcode.iinc ? [s2At(bytecode, bci + 4)] : [];
      return { ...plain(u2At(bytecode, bci + 2), ...increment), mnemonic: `${MNEMONICS[u1(1)]}_w` };
    }
    case "tableswitch":
    case "lookupswitch": {
      const { keys, targets, defaultTarget } = readSwitch(bytecode, bci);
      const cases = keys.map((key, index) => `${key}: ${targets[index]}, `).join("");
      return plain(`{ ${cases}default: ${defaultTarget} }`);
    }
    case "bipush":
      return plain(s1(1));
    case "sipush":
      return plain(s2At(bytecode, bci + 1));
    case "iinc":
      return plain(u1(1), s1(2));
    case "newarray":
      return plain(PRIMITIVE_NAMES[NEWARRAY_TYPES[u1(1)]] ?? u1(1));
    case "goto_w":
    case "jsr_w":
      return plain(bci + s4At(bytecode, bci + 1));
    case "ldc":
      return constant(u1(1));
    case "invokeinterface":
    case "invokedynamic":
    case "multianewarray":
      return constant(u2At(bytecode, bci + 1), u1(3));
  }
  if (/^(?:if|goto|jsr)/.test(mnemonic)) return plain(bci + s2At(bytecode, bci + 1));
  // What is left has a constant's index, a local's slot, or nothing.
  const length = instructionLength(bytecode, bci);
  return length === 3 ? constant(u2At(bytecode, bci + 1)) : length === 2 ? plain(u1(1)) : plain();
}

/** javap quotes whatever is not identifiers between slashes, such as `"<init>"` and `"[I"`. */
function quoted(name: string): string {
  const isPlain = name
    .split("/")
    .every((part) => /^(?:[\p{L}\p{Nl}\p{Sc}\p{Pc}][\p{ID_Continue}\p{Sc}]*)?$/u.test(part));
  return isPlain ? name : `"${name}"`;
}

export function describeConstant({ constantPool: pool, name: ownName }: ClassFile, index: number): string {
  const member = (memberIndex: number, omittedClass?: string): string => {
    const { className, name, descriptor } = pool.member(memberIndex);
    return `${className === omittedClass ? "" : `${quoted(className)}.`}${quoted(name)}:${descriptor}`;
  };
  switch (pool.tag(index)) {
    case Tag.Integer:
      return `int ${pool.integer(index)}`;
    case Tag.Float:
      return `float ${floatText(pool.float(index))}f`;
    case Tag.Long:
      return `long ${pool.long(index)}l`;
    case Tag.Double:
      return `double ${doubleText(pool.double(index))}d`;
    case Tag.Class:
      return `class ${quoted(pool.className(index))}`;
    case Tag.String:
      return `String ${escapeText(pool.string(index), `"'`)}`;
    case Tag.Fieldref:
      return `Field ${member(index, ownName)}`;
    case Tag.Methodref:
      return `Method ${member(index, ownName)}`;
    case Tag.InterfaceMethodref:
      return `InterfaceMethod ${member(index, ownName)}`;
    case Tag.MethodType:
      return `MethodType ${pool.methodType(index)}`;
    case Tag.MethodHandle: {
      const { referenceKind, referenceIndex } = pool.methodHandle(index);
      return `MethodHandle REF_${Object.keys(ReferenceKind)[referenceKind - 1]} ${member(referenceIndex)}`;
    }
    default: {
      const { bootstrapIndex, name, descriptor } = pool.dynamic(index);
      const kind = pool.tag(index) === Tag.Dynamic ? "Dynamic" : "InvokeDynamic";
      return `${kind} #${bootstrapIndex}:${quoted(name)}:${descriptor}`;
    }
  }
}

const MODIFIERS = ["PUBLIC", "PRIVATE", "PROTECTED", "STATIC", "FINAL", "SYNCHRONIZED", "NATIVE", "ABSTRACT"] as const;

/** As `javap -p` declares a method, but with erased types and no `throws`. */
export function declarationOf(classFile: ClassFile, { name, descriptor, accessFlags }: MethodInfo): string {
  if (name === "<clinit>") return "static {}";
  const { parameters, returnType } = parseMethodDescriptor(descriptor);
  const modifiers = MODIFIERS.filter((each) => accessFlags & Access[each]).map((each) => each.toLowerCase());
  const head = name === "<init>" ? binaryName(classFile.name) : `${typeName(returnType)} ${name}`;
  const list = parameters.map(typeName).join(", ");
  return [...modifiers, `${head}(${accessFlags & Access.VARARGS ? list.replace(/\[\]$/, "...") : list})`].join(" ");
}
