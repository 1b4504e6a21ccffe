import { expect, test } from "vitest";
import { Opcode } from "../opcodes.ts";
import { testMethod } from "../test-method.ts";
import { checkFormat } from "./format-check.ts";

test.each([
  ["has illegal signature", { descriptor: "()Q" }],
  ["Arguments can't fit into locals", { descriptor: "(J)V" }],
  ["Invalid method Code length 0", { bytecode: [] }],
  ["Illegal exception table range", { handlers: [{ startBci: 0, endBci: 2, handlerBci: 0 }] }],
  ["Illegal exception table handler", { handlers: [{ startBci: 0, endBci: 1, handlerBci: 1 }] }],
])("%s", (message, fault) => {
  const [classFile] = testMethod({ descriptor: "()V", maxLocals: 1, bytecode: [Opcode.return], ...fault });
  expect(() => checkFormat(classFile)).toThrow(message);
});
