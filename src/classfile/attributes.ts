import { Cursor, s4At, u2At } from "./cursor.ts";
import type {
  Attribute,
  BootstrapMethod,
  ClassFile,
  Code,
  HasAttributes,
  InnerClass,
  LineNumber,
  LocalVariable,
  MethodInfo,
  RecordComponentInfo,
} from "./types.ts";
import { JAVA_5, JAVA_6, JAVA_7, JAVA_11, JAVA_16, JAVA_17 } from "./versions.ts";

const SINCE = new Map([
  ...["Signature", "EnclosingMethod", "LocalVariableTypeTable", "AnnotationDefault"].map(
    (name) => [name, JAVA_5] as const,
  ),
  ["StackMapTable", JAVA_6],
  ["BootstrapMethods", JAVA_7],
  ["NestHost", JAVA_11],
  ["NestMembers", JAVA_11],
  ["Record", JAVA_16],
  ["PermittedSubclasses", JAVA_17],
]);

/** An attribute that is newer than its class file has no meaning, and its content is not checked (JVMS 4.7). */
export function isRecognized({ majorVersion }: ClassFile, name: string): boolean {
  return majorVersion >= JAVA_17 || majorVersion >= (name.startsWith("Runtime") ? JAVA_5 : (SINCE.get(name) ?? 0));
}

/**
 * A cursor over the first attribute of that name that starts after `after`. Its offsets are the class file's, and it
 * ends with the attribute.
 */
export function openAttribute(classFile: ClassFile, owner: HasAttributes, name: string, after = 0): Cursor | undefined {
  const { bytes, constantPool } = classFile;
  // The reader has seen that the table lies within the file.
  let at = owner.attributesOffset + 2;
  for (let count = u2At(bytes, owner.attributesOffset); count > 0; count--) {
    const end = at + 6 + s4At(bytes, at + 2);
    if (at >= after && constantPool.utf8(u2At(bytes, at)) === name)
      return isRecognized(classFile, name) ? new Cursor(bytes, at + 6, end) : undefined;
    at = end;
  }
  return undefined;
}

/** Every attribute of a table, with a copy of none. */
export function readAttributes(classFile: ClassFile, owner: HasAttributes): Attribute[] {
  const cursor = new Cursor(classFile.bytes, owner.attributesOffset);
  return cursor.table(() => ({ name: classFile.constantPool.utf8(cursor.u2()), content: cursor.take(cursor.u4()) }));
}

export function attributeBytes(classFile: ClassFile, owner: HasAttributes, name: string): Uint8Array | undefined {
  const cursor = openAttribute(classFile, owner, name);
  return cursor?.bytes.subarray(cursor.offset, cursor.end);
}

/** An attribute that is one Utf8 constant: `SourceFile` or `Signature`. */
export function textAttribute(classFile: ClassFile, owner: HasAttributes, name: string): string | undefined {
  const cursor = openAttribute(classFile, owner, name);
  return cursor && classFile.constantPool.utf8(cursor.u2());
}

/** An attribute that is a table of Class constants: `Exceptions`, `NestMembers` or `PermittedSubclasses`. */
export function classIndices(classFile: ClassFile, owner: HasAttributes, name: string): number[] | undefined {
  const cursor = openAttribute(classFile, owner, name);
  return cursor?.table(() => cursor.u2());
}

/** A table may be spread over several attributes of one name. */
function tableAttribute<T>(
  classFile: ClassFile,
  owner: HasAttributes,
  name: string,
  readEntry: (cursor: Cursor) => T,
): T[] {
  const entries: T[] = [];
  for (
    let cursor = openAttribute(classFile, owner, name);
    cursor;
    cursor = openAttribute(classFile, owner, name, cursor.end)
  ) {
    for (let count = cursor.u2(); count > 0; count--) entries.push(readEntry(cursor));
  }
  return entries;
}

/** Absent for an abstract or native method. */
export function readCode(classFile: ClassFile, method: MethodInfo): Code | undefined {
  const cursor = openAttribute(classFile, method, "Code");
  return cursor && readCodeAt(cursor);
}

export function readCodeAt(cursor: Cursor): Code {
  return {
    maxStack: cursor.u2(),
    maxLocals: cursor.u2(),
    bytecode: cursor.take(cursor.u4()),
    handlers: cursor.table(() => ({
      startBci: cursor.u2(),
      endBci: cursor.u2(),
      handlerBci: cursor.u2(),
      catchTypeIndex: cursor.u2(),
    })),
    attributesOffset: cursor.skipAttributes(),
  };
}

export function readLineNumbers(classFile: ClassFile, code: Code): LineNumber[] {
  return tableAttribute(classFile, code, "LineNumberTable", (cursor) => ({ startBci: cursor.u2(), line: cursor.u2() }));
}

/** The line of a bytecode, or -1. The table need not be in order. */
export function lineAt(lineNumbers: readonly LineNumber[], bci: number): number {
  let best: LineNumber | undefined;
  for (const entry of lineNumbers) {
    if (entry.startBci === bci) return entry.line;
    if (entry.startBci < bci && entry.startBci >= (best?.startBci ?? 0)) best = entry;
  }
  return best?.line ?? -1;
}

/** In the second table, which lists only the variables of generic types, `descriptor` is a signature. */
export function readLocalVariables(
  classFile: ClassFile,
  code: Code,
  table: "LocalVariableTable" | "LocalVariableTypeTable" = "LocalVariableTable",
): LocalVariable[] {
  return tableAttribute(classFile, code, table, (cursor) => ({
    startBci: cursor.u2(),
    length: cursor.u2(),
    name: classFile.constantPool.utf8(cursor.u2()),
    descriptor: classFile.constantPool.utf8(cursor.u2()),
    slot: cursor.u2(),
  }));
}

export function readBootstrapMethods(classFile: ClassFile): BootstrapMethod[] {
  return tableAttribute(classFile, classFile, "BootstrapMethods", (cursor) => ({
    methodHandleIndex: cursor.u2(),
    argumentIndices: cursor.table(() => cursor.u2()),
  }));
}

export function readInnerClasses(classFile: ClassFile): InnerClass[] {
  return tableAttribute(classFile, classFile, "InnerClasses", (cursor) => {
    const innerClassIndex = cursor.u2();
    const outerClassIndex = cursor.u2();
    const nameIndex = cursor.u2();
    const simpleName = nameIndex === 0 ? undefined : classFile.constantPool.utf8(nameIndex);
    return { innerClassIndex, outerClassIndex, simpleName, accessFlags: cursor.u2() };
  });
}

export function readRecordComponents(classFile: ClassFile): RecordComponentInfo[] | undefined {
  const cursor = openAttribute(classFile, classFile, "Record");
  return cursor?.table(() => ({
    name: classFile.constantPool.utf8(cursor.u2()),
    descriptor: classFile.constantPool.utf8(cursor.u2()),
    attributesOffset: cursor.skipAttributes(),
  }));
}

/** The descriptors of the annotations that are visible at run time. */
export function readAnnotationTypes(classFile: ClassFile, owner: HasAttributes): string[] {
  return tableAttribute(classFile, owner, "RuntimeVisibleAnnotations", (cursor) =>
    classFile.constantPool.utf8(skipAnnotation(cursor)),
  );
}

/** JVMS 4.7.16. Returns the index of the annotation's type. */
function skipAnnotation(cursor: Cursor): number {
  const typeIndex = cursor.u2();
  for (let pairs = cursor.u2(); pairs > 0; pairs--) {
    cursor.skip(2);
    skipElementValue(cursor);
  }
  return typeIndex;
}

function skipElementValue(cursor: Cursor): void {
  const tag = String.fromCharCode(cursor.u1());
  if (tag === "@") skipAnnotation(cursor);
  else if (tag === "[") cursor.table(() => skipElementValue(cursor));
  else cursor.skip(tag === "e" ? 4 : 2);
}
