// `athrow`. The runtime unwinds an exception the first time, and notes in the pair table what each instruction did with
// its class. From then on the engine can do it, for as long as no agent wants to hear of it.

import { FrameLayout, Register } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import { rememberPair } from "../memory/pair-table.ts";
import { branch, Label, loop, type Statement, when } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import { classOf, int, register, setRegister } from "./emitter.ts";
import { defineOp, type Operation } from "./handlers.ts";
import { Exit, Instruction } from "./instruction.ts";
import type { Machine } from "./machine.ts";

const IS_CAUGHT = 1;
const LIMIT = 1 << 15;

/** With a handler `slot` is the bottom of the frame's stack, and without one its header. */
export function rememberOutcome(memory: Memory, type: number, pc: number, slot: number, handlerPc?: number): void {
  const distance = ((handlerPc ?? pc) - pc) / Instruction.size;
  if (slot >= LIMIT || Math.abs(distance) >= LIMIT) return;
  rememberPair(memory, type, pc, (distance << 16) | (slot << 1) | (handlerPc === undefined ? 0 : IS_CAUGHT));
}

function unwind(machine: Machine): Statement {
  const [exception, type, outcome, slot] = Array.from({ length: 4 }, () => machine.temporary());
  const { pc, fp } = machine;
  const again = new Label();
  const leave = machine.exit(Exit.throw, exception.get);
  const check = machine.requireNonNull(exception.tee(machine.read("b")));
  if (machine.single) return [check, leave];
  return [
    check,
    when(register(Register.isUnwindingWatched), leave),
    type.set(classOf(exception.get)),
    loop(
      again,
      outcome.set(machine.findPair(type.get, pc.get, leave)),
      slot.set(machine.slotAddress(i32.shrU(i32.and(outcome.get, int(0xffff)), int(1)))),
      when(
        i32.eqz(i32.and(outcome.get, int(IS_CAUGHT))),
        setRegister(Register.lowestPopped, fp.get),
        pc.set(i32.load(slot.get, FrameLayout.callerPc)),
        fp.set(i32.sub(fp.get, i32.shl(i32.load16U(slot.get, FrameLayout.callerSlots), int(2)))),
        branch(again),
      ),
    ),
    i32.store(slot.get, exception.get),
    pc.set(i32.add(pc.get, i32.mul(i32.shr(outcome.get, int(16)), int(Instruction.size)))),
    machine.exitIf(i32.lt(fp.get, register(Register.boundary)), Exit.none),
    machine.dispatch(),
  ];
}

export const throwException: Operation = {
  op: defineOp(unwind),
  constantOp: undefined,
  operandWidths: [1],
  resultWidth: 0,
};
