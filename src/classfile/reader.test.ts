import { expect, test } from "vitest";
import { readCode } from "./attributes.ts";
import { Opcode } from "./opcodes.ts";
import { readClassFile, readVersion } from "./reader.ts";
import { testMethod } from "./test-method.ts";
import { Access, ClassFormatError } from "./types.ts";

const handler = { startBci: 0, endBci: 1, handlerBci: 1 };
const [{ bytes }] = testMethod({
  descriptor: "(J)V",
  maxLocals: 3,
  bytecode: [Opcode.return, Opcode.athrow],
  handlers: [handler],
});

test("a class is read from a view into a larger buffer", () => {
  const classFile = readClassFile(Uint8Array.from([1, 2, 3, ...bytes, 4]).subarray(3, -1));
  expect(classFile).toMatchObject({
    majorVersion: 49,
    name: "Test",
    superName: "java/lang/Object",
    interfaceNames: [],
    fields: [],
    methods: [{ accessFlags: Access.STATIC, name: "method", descriptor: "(J)V" }],
  });
  expect(readCode(classFile, classFile.methods[0])).toMatchObject({
    maxLocals: 3,
    bytecode: Uint8Array.of(Opcode.return, Opcode.athrow),
    handlers: [{ ...handler, catchTypeIndex: 0 }],
  });
});

test("a file that is cut short anywhere is refused", () => {
  for (let length = 0; length < bytes.length; length++) {
    expect(() => readClassFile(bytes.slice(0, length)), `${length} bytes`).toThrow(ClassFormatError);
  }
});

test("other faults are named", () => {
  expect(() => readClassFile(Uint8Array.from([...bytes, 0]))).toThrow("Extra bytes");
  expect(() => readClassFile(Buffer.from("class Test {}"))).toThrow("Incompatible magic value 1668047219");
  expect(() => readClassFile(bytes.with(10, 2))).toThrow("Unknown constant tag 2");
});

test("the version of a format that does not parse can still be read", () => {
  expect(readVersion(bytes.with(7, 99).with(10, 77))).toEqual({ majorVersion: 99, minorVersion: 0 });
});
