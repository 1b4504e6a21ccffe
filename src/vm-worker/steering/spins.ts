// Tells a thread that only waits in a loop from one that works.

import { SlotKind } from "../../classfile/frame-types.ts";
import { javaFramesOf } from "../runtime/frames.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import type { Point } from "./points.ts";

export interface SpinWatch {
  /** Steps since it last wrote, or was looked at. */
  quiet: number;
  looks: number;
  /** Where it was looked at, and how its frames stood. */
  mark: { readonly methodId: number; readonly bci: number; readonly frames: number } | undefined;
}

const QUIET_STEPS = 16;
const LONGEST_LOOP = 100;
/** After a look that found it at work. */
const RESPITE_STEPS = 300;
const DEEPEST = 8;

/** Whether the thread has come round to a point with the same variables, and has written nothing on the way. */
export function isSpinning(vm: Vm, thread: JavaThread, point: Point, watch: SpinWatch): boolean {
  const { mark } = watch;
  const { method, bci } = point;
  if (point.writes) {
    watch.quiet = Math.min(watch.quiet, 0);
    watch.mark = undefined;
  } else if (mark === undefined) {
    // The place varies, or a loop that takes a lock might always give way while it holds it.
    if (++watch.quiet >= QUIET_STEPS + (watch.looks % 13))
      watch.mark = { methodId: method.id, bci, frames: hashFrames(vm, thread) };
  } else if ((mark.methodId === method.id && mark.bci === bci) || ++watch.quiet > LONGEST_LOOP) {
    const isSame = watch.quiet <= LONGEST_LOOP && mark.frames === hashFrames(vm, thread);
    watch.looks++;
    watch.quiet = isSame ? 0 : -RESPITE_STEPS;
    watch.mark = undefined;
    return isSame;
  }
  return false;
}

/** Only the slots that are in use are alike in all tiers. */
function hashFrames(vm: Vm, thread: JavaThread): number {
  let hash = thread.fp - thread.stackStart;
  let depth = 0;
  for (const frame of javaFramesOf(vm, thread)) {
    if (++depth > DEEPEST || frame.method.isNative) break;
    frame.slotKinds().forEach((kind, slot) => {
      const words = kind === SlotKind.unusable ? 0 : kind === SlotKind.long || kind === SlotKind.double ? 2 : 1;
      for (let word = 0; word < words; word++)
        hash = (Math.imul(hash, 0x01000193) + vm.memory.word(frame.slotAddress(slot) + word * 4)) | 0;
    });
  }
  return hash;
}
