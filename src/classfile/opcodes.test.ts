import { expect, test } from "vitest";
import { instructionLength, MNEMONICS, Opcode, readSwitch } from "./opcodes.ts";

const words = (...values) => [...Buffer.from(Int32Array.from(values).buffer).swap32()];

test("mnemonics are indexed by opcode", () => {
  expect(MNEMONICS.map((name) => Opcode[name])).toEqual(Array.from({ length: 202 }, (_, opcode) => opcode));
});

test("instructions have the lengths of JVMS 6.5", () => {
  const fixed = MNEMONICS.filter((name) => !/wide|switch/.test(name));
  const ofLength = (length) => fixed.filter((name) => instructionLength(Uint8Array.of(Opcode[name]), 0) === length);
  expect(ofLength(2).join(" ")).toBe(
    "bipush ldc iload lload fload dload aload istore lstore fstore dstore astore ret newarray",
  );
  expect(
    ofLength(3)
      .filter((name) => !name.startsWith("if"))
      .join(" "),
  ).toBe(
    "sipush ldc_w ldc2_w iinc goto jsr getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic new anewarray checkcast instanceof",
  );
  expect(ofLength(3).filter((name) => name.startsWith("if"))).toHaveLength(16);
  expect(ofLength(4)).toEqual(["multianewarray"]);
  expect(ofLength(5)).toEqual(["invokeinterface", "invokedynamic", "goto_w", "jsr_w"]);
  expect([Opcode.iinc, Opcode.ret].map((opcode) => instructionLength(Uint8Array.of(Opcode.wide, opcode), 0))).toEqual([
    6, 4,
  ]);
});

test.each([0, 1, 2, 3])("a switch at bci %i is padded to a word", (bci) => {
  const at = (opcode, ...operands) => Uint8Array.from([...[0, 0, 0, 0].with(bci, opcode), ...words(...operands)]);
  const table = at(Opcode.tableswitch, 40, -1, 0, 50, -bci);
  expect(readSwitch(table, bci)).toEqual({ defaultTarget: bci + 40, keys: [-1, 0], targets: [bci + 50, 0] });
  expect(instructionLength(table, bci)).toBe(table.length - bci);
  const lookup = at(Opcode.lookupswitch, 40, 2, -(2 ** 31), 50, 7, 60);
  expect(readSwitch(lookup, bci)).toEqual({
    defaultTarget: bci + 40,
    keys: [-(2 ** 31), 7],
    targets: [bci + 50, bci + 60],
  });
  expect(instructionLength(lookup, bci)).toBe(lookup.length - bci);
});
