import { expect, test } from "vitest";
import { nullPointerMessage } from "./null-pointer-message.ts";
import { Opcode as op } from "./opcodes.ts";
import { testMethod } from "./test-method.ts";

// Messages that name members are compared with HotSpot's by test/programs/errors/NullPointerMessages.java.

function lastMessage(descriptor, ...bytecode) {
  const method = testMethod({ descriptor, maxLocals: 4, bytecode: [...bytecode, op.return] });
  return nullPointerMessage(...method, bytecode.length - 1);
}

test("a parameter is counted by position, not by slot", () => {
  expect(lastMessage("(J[I)V", op.aload_2, op.arraylength)).toBe(
    'Cannot read the array length because "<parameter2>" is null',
  );
});

test("a parameter that was assigned is a local", () => {
  expect(lastMessage("([I)V", op.aconst_null, op.astore_0, op.aload_0, op.athrow)).toBe(
    'Cannot throw exception because "<local0>" is null',
  );
});

test("the array is found under a wide value, and its indexes are spelled out", () => {
  const path = [op.aload_0, op.bipush, 100, op.aaload, op.iconst_1, op.ineg, op.aaload];
  expect(lastMessage("([[[J)V", ...path, op.iconst_0, op.lconst_0, op.lastore)).toBe(
    'Cannot store to long array because "<parameter1>[100][...]" is null',
  );
});

test("a value with two possible sources is not described", () => {
  const either = [op.iload_0, op.ifeq, 0, 7, op.aload_1, op.goto, 0, 4, op.aload_2];
  expect(lastMessage("(Z[I[I)V", ...either, op.monitorenter)).toBe("Cannot enter synchronized block");
});

test("an instruction that cannot fail on null has no message", () => {
  expect(lastMessage("()V", op.aconst_null, op.pop)).toBeUndefined();
});
