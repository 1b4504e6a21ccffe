// The `Code` attribute and its tables (JVMS 4.7.3, 4.7.12 to 4.7.14). The instructions are the verifier's.

import { Tag } from "../constant-pool.ts";
import type { Cursor } from "../cursor.ts";
import { slotsOf } from "../descriptors.ts";
import type { ClassFile, Code } from "../types.ts";
import { JAVA_5 } from "../versions.ts";
import { checkAttributes, constantIndex, refuse } from "./attribute-rules.ts";
import type { Names } from "./names.ts";

const MAX_CODE_BYTES = 0xffff;

/** By what identifies a variable, its name. */
type Variables = Map<string, string>;

export function checkCode(classFile: ClassFile, names: Names, code: Code, argumentSlots: number): void {
  const { constantPool: pool, majorVersion } = classFile;
  const { length } = code.bytecode;
  if (length === 0 || length > MAX_CODE_BYTES) refuse(`Invalid method Code length ${length}`);
  if (argumentSlots > code.maxLocals) refuse("Arguments can't fit into locals");
  for (const { startBci, endBci, handlerBci, catchTypeIndex } of code.handlers) {
    if (startBci >= endBci || endBci > length) refuse("Illegal exception table range");
    if (handlerBci >= length) refuse("Illegal exception table handler");
    if (catchTypeIndex !== 0 && pool.tag(catchTypeIndex) !== Tag.Class)
      refuse("Catch type in exception table has bad constant type");
  }

  const [plain, generic]: Variables[] = [new Map(), new Map()];
  const readVariable = (cursor: Cursor, table: string, variables: Variables): void => {
    const [start, span] = [cursor.u2(), cursor.u2()];
    if (start >= length) refuse(`Invalid start_pc ${start} in ${table}`);
    if (start + span > length) refuse(`Invalid length ${span} in ${table}`);
    const nameIndex = constantIndex(classFile, cursor, Tag.Utf8, "Name index");
    const name = pool.utf8(nameIndex);
    const descriptor = pool.utf8(constantIndex(classFile, cursor, Tag.Utf8, "Signature index"));
    if (variables === plain) names.checkField(name, descriptor);
    else names.checkName("field", name);
    const slot = cursor.u2();
    if (slot + (variables === plain ? slotsOf(descriptor) : 1) > code.maxLocals)
      refuse(`Invalid index ${slot} in ${table}`);
    const key = `${start} ${span} ${nameIndex} ${slot}`;
    if (variables.has(key) && majorVersion >= JAVA_5) refuse(`Duplicated ${table} attribute entry for '${name}'`);
    variables.set(key, name);
  };
  const readLine = (cursor: Cursor): void => {
    if (cursor.u2() >= length) refuse("Invalid pc in LineNumberTable");
    cursor.u2();
  };
  const table = (readEntry: (cursor: Cursor) => void) => ({
    mayRepeat: true,
    read: (cursor: Cursor) => cursor.table(() => readEntry(cursor)),
  });
  checkAttributes(classFile, code, {
    LineNumberTable: table(readLine),
    LocalVariableTable: table((cursor) => readVariable(cursor, "LocalVariableTable", plain)),
    LocalVariableTypeTable: table((cursor) => readVariable(cursor, "LocalVariableTypeTable", generic)),
    StackMapTable: {},
  });
  for (const [key, name] of plain.size > 0 ? generic : [])
    if (!plain.has(key)) refuse(`LVTT entry for '${name}' does not match any LVT entry`);
}
