import { HotSpotLayout, LOOP_SPOT_BIAS, MethodLayout, WARM_HEAT } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Method } from "../runtime/method.ts";
import { NORMAL_ENTRY, type Task } from "./types.ts";

/** For as long as a counter can count. */
export const NEVER = 0x7fffffff;

export function methodSpot(method: Method): number {
  return method.address + MethodLayout.hotSpot;
}

export function loopSpot(pc: number): number {
  return (pc >> 1) + LOOP_SPOT_BIAS;
}

export function spotOf({ method, entryBci, pc }: Task): number {
  return entryBci === NORMAL_ENTRY ? methodSpot(method) : loopSpot(pc);
}

/** Takes any code away from it. The interpreter reports it after that many more entries. */
export function coolDown(memory: Memory, spot: number, entries: number): void {
  memory.setWord(spot + HotSpotLayout.heat, WARM_HEAT - entries);
  memory.setWord(spot + HotSpotLayout.slot, 0);
}

export function enterAt(memory: Memory, spot: number, slot: number, method: Method): void {
  memory.setWord(spot + HotSpotLayout.heat, WARM_HEAT);
  memory.setWord(spot + HotSpotLayout.slot, slot | (method.headerSlot << 16));
}
