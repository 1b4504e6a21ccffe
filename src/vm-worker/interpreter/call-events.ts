import { FrameLayout, NULL, ThreadLayout } from "../memory/layout.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { RETURNS, returnConstant, returnNarrowed } from "./calls.ts";
import { positionAddress, VARIANT_SHIFT, Variant } from "./code-writer.ts";
import type { Op } from "./handlers.ts";
import { Announced, Exit, Instruction, PATCHED } from "./instruction.ts";

/** By patched op: the returns that need no monitor. */
const IS_PLAIN_RETURN = new Uint8Array(PATCHED * 2);
for (const op of [...RETURNS, returnConstant, returnNarrowed]) IS_PLAIN_RETURN[op + PATCHED] = 1;

/**
 * Sends entries and exits from fused code, without stepping, for as long as nothing else is watched. These come by the
 * million, so it reads the memory by itself: the host will not inline that many accessors into one loop.
 * Gives the engine's next other `Exit`, or `patched` where the stepper must go on.
 */
export function sendCallEvents(vm: Vm, thread: JavaThread, firstExit: number): number {
  const { engine, hooks, probes } = vm;
  const { i32, u16 } = vm.memory;
  const { methods } = vm.classes;
  const pcIndex = (thread.address + ThreadLayout.pc) >> 2;
  for (let exit = firstExit; ; ) {
    if (exit !== Exit.methodEntry && exit !== Exit.patched) return exit;
    const pc = i32[pcIndex];
    // In fused code this word is just the method's id.
    const position = i32[positionAddress(pc) >> 2];
    if (exit === Exit.methodEntry) {
      i32[pcIndex] = i32[(pc + Instruction.x) >> 2];
      hooks.methodEntry?.(thread, methods[position]);
    } else if (position >> VARIANT_SHIFT === Variant.fused && IS_PLAIN_RETURN[u16[pc >> 1]] && !probes.hasBreakpoints) {
      leave(vm, thread, methods[position], pc, u16[pc >> 1] - PATCHED);
    } else return exit;
    if (thread.singleStep || thread.announced !== 0 || vm.isHeld(thread)) return Exit.patched;
    exit = engine.run();
  }
}

/**
 * Reports an exit and makes the return, with the load that is fused into it. If the hook has asked for more, it makes
 * the load only, and leaves the frame at the return.
 */
function leave(vm: Vm, thread: JavaThread, method: Method, pc: number, op: Op): void {
  const { i32, u16 } = vm.memory;
  const pcIndex = (thread.address + ThreadLayout.pc) >> 2;
  const fpIndex = (thread.address + ThreadLayout.fp) >> 2;
  const fp = i32[fpIndex];
  const resultAddress = op === returnConstant ? pc + Instruction.y : fp + u16[(pc + Instruction.b) >> 1] * 4;
  vm.hooks.methodExit?.(thread, method, NULL, resultAddress);
  const result = i32[resultAddress >> 2];
  const secondWord = i32[(resultAddress >> 2) + 1];
  let target = fp;
  if (i32[pcIndex] === pc && !vm.isHeld(thread)) {
    const header = fp + u16[(pc + Instruction.c) >> 1] * 4;
    i32[pcIndex] = i32[(header + FrameLayout.callerPc) >> 2] + Instruction.size;
    i32[fpIndex] = fp - u16[(header + FrameLayout.callerSlots) >> 1] * 4;
  } else {
    const { code } = vm;
    thread.pc = code.pcAt(
      method,
      code.variantAt(thread.pc) === Variant.watched ? Variant.watched : Variant.plain,
      code.bciAt(pc),
    );
    thread.announced = Announced.methodExit;
    target += code.field(thread.pc, "b") * 4;
  }
  const shift = i32[(pc + Instruction.x) >> 2];
  i32[target >> 2] = op === returnNarrowed ? ((result << shift) >> shift) & i32[(pc + Instruction.y) >> 2] : result;
  i32[(target >> 2) + 1] = secondWord;
}
