import { expect, test } from "vitest";
import { readCode } from "./attributes.ts";
import { monitorDepthAt } from "./monitor-depth.ts";
import { Opcode as op } from "./opcodes.ts";
import { testMethod } from "./test-method.ts";

function depthsOf(instructions, handlers, bcis) {
  const method = { descriptor: "(Ljava/lang/Object;)V", maxLocals: 2, bytecode: instructions.flat(), handlers };
  const code = readCode(...testMethod(method));
  return bcis.map((bci) => monitorDepthAt(code, bci));
}

const enter = [op.aload_0, op.monitorenter];
const exit = [op.aload_0, op.monitorexit];

test("nested blocks count up and down", () => {
  expect(depthsOf([enter, enter, exit, exit, op.return], [], [0, 2, 4, 6, 8])).toEqual([0, 1, 2, 1, 0]);
});

test("a block's own handler holds its monitor, and a catch around the block does not", () => {
  const release = [op.astore_1, exit, op.aload_1, op.athrow].flat();
  const handlers = [
    { startBci: 2, endBci: 4, handlerBci: 5 },
    { startBci: 0, endBci: 10, handlerBci: 10 },
  ];
  expect(depthsOf([enter, exit, op.return, release, op.pop, op.return], handlers, [5, 8, 10])).toEqual([1, 0, 0]);
});
