import { readCode, textAttribute } from "../../classfile/attributes.ts";
import { binaryName, typeName } from "../../classfile/descriptors.ts";
import { declarationOf, disassemble, type Instruction } from "../../classfile/disassembler.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { Access, type ClassFile, type MethodInfo } from "../../classfile/types.ts";
import { releaseOf } from "../../classfile/versions.ts";
import type { ClassListing } from "../../protocol/index.ts";

const FIELD_MODIFIERS = ["PUBLIC", "PRIVATE", "PROTECTED", "STATIC", "FINAL", "VOLATILE", "TRANSIENT"] as const;

export function listClass(bytes: Uint8Array): ClassListing {
  const classFile = readClassFile(bytes);
  const source = textAttribute(classFile, classFile, "SourceFile");
  const rows = [`// Compiled ${source ? `from ${source} ` : ""}for Java ${releaseOf(classFile.majorVersion)}`];
  const members: ClassListing["members"] = [];
  rows.push(`${headOf(classFile)} {`);
  for (const { name, descriptor, accessFlags } of classFile.fields) {
    const row = rows.push(`  ${[...modifiers(accessFlags, FIELD_MODIFIERS), typeName(descriptor), name].join(" ")};`);
    members.push({ name, descriptor, row, instructions: [] });
  }
  for (const method of classFile.methods) {
    const { name, descriptor } = method;
    const row = rows.push("", `  ${declarationOf(classFile, method)};`);
    const instructions = disassemble(classFile, method);
    for (const instruction of instructions) rows.push(instructionText(instruction));
    rows.push(...handlerTexts(classFile, method));
    members.push({ name, descriptor, row, instructions: instructions.map(({ bci, line }) => ({ bci, line })) });
  }
  // A name may hold a line break, and rows must keep their numbers.
  const text = [...rows, "}"].map((row) => row.replace(/[\r\n]/g, " ")).join("\n");
  return { name: binaryName(classFile.name), text, members };
}

function modifiers(accessFlags: number, names: readonly (keyof typeof Access)[]): string[] {
  return names.filter((name) => accessFlags & Access[name]).map((name) => name.toLowerCase());
}

function headOf({ accessFlags, name, superName = "java/lang/Object", interfaceNames }: ClassFile): string {
  const isInterface = (accessFlags & Access.INTERFACE) !== 0;
  return [
    ...modifiers(accessFlags, isInterface ? ["PUBLIC"] : ["PUBLIC", "FINAL", "ABSTRACT"]),
    isInterface ? "interface" : "class",
    binaryName(name),
    ...(superName === "java/lang/Object" ? [] : ["extends", binaryName(superName)]),
    ...(interfaceNames.length > 0
      ? [isInterface ? "extends" : "implements", binaryName(interfaceNames.join(", "))]
      : []),
  ].join(" ");
}

function instructionText({ bci, mnemonic, operands, comment }: Instruction): string {
  const code = `${String(bci).padStart(7)}: ${mnemonic.padEnd(13)} ${operands}`;
  return comment === undefined ? code.trimEnd() : `${code.padEnd(28)} // ${comment}`;
}

function handlerTexts(classFile: ClassFile, method: MethodInfo): string[] {
  return (readCode(classFile, method)?.handlers ?? []).map(({ startBci, endBci, handlerBci, catchTypeIndex }) => {
    const type = catchTypeIndex === 0 ? "anything" : binaryName(classFile.constantPool.className(catchTypeIndex));
    return `    // ${handlerBci} catches ${type} from ${startBci} up to ${endBci}`;
  });
}
