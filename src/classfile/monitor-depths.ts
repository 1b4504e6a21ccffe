import { instructionLength, Opcode } from "./opcodes.ts";
import { fallsThrough, jumpTargets, opcodeAt } from "./stack-effects.ts";
import type { Code } from "./types.ts";

/** How many `monitorenter`s are open before the instruction at `target`. Where paths differ, it takes the first. */
export function monitorDepthAt({ bytecode, handlers }: Code, target: number): number {
  if (!bytecode.includes(Opcode.monitorenter)) return 0;
  const depths = new Map([[0, 0]]);
  const reach = (bci: number, depth: number): unknown => depths.has(bci) || depths.set(bci, depth);
  // A map's iterator also reaches what is added on the way.
  for (const [bci, depth] of depths) {
    if (bci === target) return depth;
    const opcode = opcodeAt(bytecode, bci);
    const after = Math.max(0, depth + Number(opcode === Opcode.monitorenter) - Number(opcode === Opcode.monitorexit));
    if (fallsThrough(opcode) || opcode === Opcode.jsr) reach(bci + instructionLength(bytecode, bci), after);
    for (const next of jumpTargets(bytecode, bci)) reach(next, after);
    for (const { startBci, endBci, handlerBci, catchTypeIndex } of handlers) {
      if (bci < startBci || bci >= endBci) continue;
      reach(handlerBci, depth);
      if (catchTypeIndex === 0) break;
    }
  }
  return 0;
}
