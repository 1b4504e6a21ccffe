import {
  classIndices,
  openAttribute,
  readAnnotationTypes,
  readAttributes,
  readInnerClasses,
  readRecordComponents,
  textAttribute,
} from "../../classfile/attributes.ts";
import { describeConstant } from "../../classfile/disassembler.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { Access, type HasAttributes } from "../../classfile/types.ts";

/** All of a class that the compiling of another file can depend on. Empty for one that no other file can name. */
export function outlineOf(bytes: Uint8Array): string {
  const classFile = readClassFile(bytes);
  const { name, accessFlags, superName, interfaceNames, fields, methods, constantPool } = classFile;
  if (openAttribute(classFile, classFile, "EnclosingMethod")) return "";
  // The values of its own annotations and its defaults matter too.
  if (accessFlags & Access.ANNOTATION) return bytes.join();
  const attributesOf = (owner: HasAttributes): unknown[] => {
    const constant = openAttribute(classFile, owner, "ConstantValue")?.u2();
    return [
      readAttributes(classFile, owner).some((attribute) => attribute.name === "Deprecated"),
      readAnnotationTypes(classFile, owner),
      textAttribute(classFile, owner, "Signature"),
      constant && describeConstant(classFile, constant),
      ["Exceptions", "PermittedSubclasses"].map((table) =>
        classIndices(classFile, owner, table)?.map((index) => constantPool.className(index)),
      ),
    ];
  };
  const members = [...fields, ...methods].filter(
    (each) => !(each.accessFlags & Access.SYNTHETIC) && each.name !== "<clinit>",
  );
  return JSON.stringify([
    [accessFlags, superName, interfaceNames, attributesOf(classFile)],
    readInnerClasses(classFile).find((entry) => constantPool.className(entry.innerClassIndex) === name)?.accessFlags,
    readRecordComponents(classFile)?.map((component) => component.name),
    members.map((member) => [member.accessFlags, member.name, member.descriptor, attributesOf(member)]),
  ]);
}
