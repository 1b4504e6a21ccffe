import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { SlotKind } from "../../classfile/frame-types.ts";
import { type JavaFrame, javaFramesOf } from "../runtime/frames.ts";
import type { JavaThread } from "../runtime/threads.ts";
import { type Context, objectOrNull } from "./object-mirror.ts";

export function locationOf({ mirrors }: Context, frame: JavaFrame): api.Location {
  return { method: mirrors.methods.mirror(frame.method), bci: frame.method.isNative ? -1 : frame.bci };
}

export function frameCount({ vm }: Context, thread: JavaThread): number {
  let count = 0;
  for (const _ of javaFramesOf(vm, thread)) count++;
  return count;
}

export function stackTrace(context: Context, thread: JavaThread, startDepth: number, maxCount: number): api.Location[] {
  if (!(startDepth >= 0 && maxCount >= 0)) throw new AgentError("ILLEGAL_ARGUMENT", "a depth or count is negative");
  const locations: api.Location[] = [];
  let depth = 0;
  for (const frame of javaFramesOf(context.vm, thread)) {
    if (locations.length >= maxCount) break;
    if (depth++ >= startDepth) locations.push(locationOf(context, frame));
  }
  return locations;
}

/** A frame that has bytecode. */
export function frameAt({ vm }: Context, thread: JavaThread, depth: number): JavaFrame {
  if (!Number.isInteger(depth) || depth < 0) throw new AgentError("ILLEGAL_ARGUMENT", `${depth} is no depth`);
  let left = depth;
  for (const frame of javaFramesOf(vm, thread)) {
    if (left-- > 0) continue;
    if (frame.method.isNative) throw new AgentError("OPAQUE_FRAME", `${frame.method.signature} is native`);
    return frame;
  }
  throw new AgentError("NO_MORE_FRAMES", `the stack has no frame at depth ${depth}`);
}

/** The locals, then the operand stack. */
export function slotsOf(context: Context, frame: JavaFrame): (api.SlotValue | undefined)[] {
  const { memory } = context.vm;
  return Array.from(frame.slotKinds(), (kind, slot): api.SlotValue | undefined => {
    const read = (letter: string): number | bigint => memory.readSlot(letter, frame.slotAddress(slot));
    switch (kind) {
      case SlotKind.int:
        return { type: "int", value: Number(read("I")) };
      case SlotKind.float:
        return { type: "float", value: Number(read("F")) };
      case SlotKind.double:
        return { type: "double", value: Number(read("D")) };
      case SlotKind.long:
        return { type: "long", value: BigInt(read("J")) };
      case SlotKind.reference:
        return { type: "reference", value: objectOrNull(context, memory.reference(frame.slotAddress(slot))) };
      default:
        return undefined;
    }
  });
}
