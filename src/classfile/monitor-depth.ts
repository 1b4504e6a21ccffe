import { instructionLength, Opcode } from "./opcodes.ts";
import { fallsThrough, jumpTargets, opcodeAt } from "./stack-effects.ts";
import type { Code } from "./types.ts";

/** How many monitors a method's own `monitorenter`s hold before a bytecode. It assumes that they nest, as javac's do. */
export function monitorDepthAt({ bytecode, handlers }: Code, wanted: number): number {
  const depths = new Map([[0, 0]]);
  for (const [bci, before] of depths) {
    const opcode = opcodeAt(bytecode, bci);
    const after = before + Number(opcode === Opcode.monitorenter) - Number(opcode === Opcode.monitorexit);
    const reach = (target: number, depth: number): void => {
      if (!depths.has(target) && target < bytecode.length) depths.set(target, depth);
    };
    // A handler is entered at the depth at which its range starts: the blocks within release their own monitors.
    for (const each of handlers) if (each.startBci === bci) reach(each.handlerBci, before);
    for (const target of jumpTargets(bytecode, bci)) reach(target, after);
    const returnsHere = opcode === Opcode.jsr || opcode === Opcode.jsr_w;
    if (fallsThrough(opcode) || returnsHere) reach(bci + instructionLength(bytecode, bci), after);
  }
  return depths.get(wanted) ?? 0;
}
