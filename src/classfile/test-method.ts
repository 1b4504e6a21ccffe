import { readClassFile } from "./reader.ts";
import { Access, type ClassFile, type ExceptionHandler, type MethodInfo } from "./types.ts";

interface TestMethod {
  readonly descriptor: string;
  readonly maxLocals: number;
  readonly bytecode: readonly number[];
  readonly handlers?: readonly Omit<ExceptionHandler, "catchTypeIndex">[];
}

const u2 = (value: number): number[] => [(value >> 8) & 0xff, value & 0xff];
const u4 = (value: number): number[] => [...u2(value >> 16), ...u2(value)];
const utf8 = (text: string): number[] => [1, ...u2(text.length), ...Array.from(text, (letter) => letter.charCodeAt(0))];

/** For tests of the analyses: a class whose one static method has this code. Constant 2 is the class itself. */
export function testMethod({ descriptor, maxLocals, bytecode, handlers = [] }: TestMethod): [ClassFile, MethodInfo] {
  const pool = [
    utf8("Test"),
    [7, 0, 1],
    utf8("method"),
    utf8(descriptor),
    utf8("Code"),
    utf8("java/lang/Object"),
    [7, 0, 6],
  ];
  const table = handlers.flatMap(({ startBci, endBci, handlerBci }) => [startBci, endBci, handlerBci, 0]);
  const code = [
    ...u2(16),
    ...u2(maxLocals),
    ...u4(bytecode.length),
    ...bytecode,
    ...[handlers.length, ...table, 0].flatMap(u2),
  ];
  const header = [...u4(0xcafebabe), ...u4(49), ...u2(pool.length + 1), ...pool.flat()];
  const upToCode = [Access.SUPER, 2, 7, 0, 0, 1, Access.STATIC, 3, 4, 1, 5].flatMap(u2);
  const classFile = readClassFile(Uint8Array.from([...header, ...upToCode, ...u4(code.length), ...code, ...u2(0)]));
  return [classFile, classFile.methods[0]];
}
