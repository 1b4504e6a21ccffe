import { expect, test } from "vitest";
import { analyzeFrames } from "./frame-types.ts";
import { Opcode as op } from "./opcodes.ts";
import { testMethod } from "./test-method.ts";

/** Draws a frame as one letter a slot, with a bar before the operand stack. */
function framesOf(descriptor, maxLocals, instructions, handlers) {
  const frames = analyzeFrames(...testMethod({ descriptor, maxLocals, bytecode: instructions.flat(), handlers }));
  return (bci, values = {}) => {
    const letters = Array.from(
      frames.slotsAt(bci, (slot) => values[slot]),
      (kind) => ".IFJDAR"[kind],
    );
    return letters.toSpliced(maxLocals, 0, "|").join("");
  };
}

test("parameters fill the first locals, and the rest are unusable", () => {
  expect(framesOf("(ZJ[DFD)V", 9, [op.return])(0)).toBe("IJ.AFD...|");
});

test("operands follow the locals, and an object is a reference before it is constructed", () => {
  const at = framesOf("()V", 0, [[op.new, 0, 2], op.lconst_1, op.dup2_x1, op.l2f, op.swap, op.return]);
  expect([3, 4, 5, 6, 7].map((bci) => at(bci))).toEqual(["|A", "|AJ.", "|J.AJ.", "|J.AF", "|J.FA"]);
});

test("a local that differs between paths is unusable where they meet", () => {
  const at = framesOf("(ILjava/lang/Object;)V", 2, [op.iload_0, [op.ifeq, 0, 5], op.iconst_1, op.istore_1, op.return]);
  expect([at(5), at(6)]).toEqual(["IA|I", "I.|"]);
});

test("a store at the end of a loop reaches its start", () => {
  const at = framesOf("(Ljava/lang/Object;)V", 1, [op.nop, op.fconst_0, op.fstore_0, [op.goto, 0xff, 0xfd]]);
  expect([at(0), at(3)]).toEqual([".|", "F|"]);
});

test("a store into either half of a long destroys it", () => {
  const at = framesOf("(JLjava/lang/Object;)V", 3, [op.aconst_null, op.astore_1, op.dconst_0, op.dstore_1, op.return]);
  expect([at(2), at(4)]).toEqual([".AA|", ".D.|"]);
});

test("a handler sees every state of the locals in its range, and only the exception as an operand", () => {
  const code = [op.iconst_0, op.istore_0, op.iconst_0, op.istore_1, op.return, op.athrow];
  const at = framesOf("([I[I)V", 2, code, [{ startBci: 0, endBci: 4, handlerBci: 5 }]);
  expect(at(5)).toBe(".A|A");
});

test("inside a subroutine, the return address tells which caller's locals the frame holds", () => {
  const at = framesOf("()V", 2, [
    [op.iconst_0, op.istore_0, op.jsr, 0, 9],
    [op.aconst_null, op.astore_0, op.jsr, 0, 4],
    op.return,
    [op.astore_1, op.ret, 1],
  ]);
  expect([at(11, { 2: 5 }), at(11, { 2: 10 })]).toEqual(["I.|R", "A.|R"]);
  expect([at(12, { 1: 5 }), at(12, { 1: 10 })]).toEqual(["IR|", "AR|"]);
  expect([at(5), at(10)]).toEqual(["I.|", "A.|"]);
});

test("many subroutines in a row do not multiply the states", () => {
  const block = (slot) => [op.iload_0, op.ifeq, 0, 13, op.jsr, 0, 6, op.goto, 0, 7, op.astore, slot, op.ret, slot];
  const blocks = Array.from({ length: 60 }, (_, index) => block(index + 1));
  expect(framesOf("(I)V", 61, [...blocks, op.return])(60 * 14)).toBe(`I${".".repeat(60)}|`);
});

test("code that nothing reaches has no frame", () => {
  expect(() => framesOf("()V", 0, [op.return, op.return])(1)).toThrow("No path reaches bci 1");
});
