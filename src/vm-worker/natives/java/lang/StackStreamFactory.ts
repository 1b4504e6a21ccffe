import type { Ref } from "../../../memory/layout.ts";
import { type JavaFrame, javaFramesOf } from "../../../runtime/frames.ts";
import { initMethod } from "../../../runtime/member-names.ts";
import { langError } from "../../../runtime/requests.ts";
import { defineRoutine } from "../../../runtime/routine.ts";
import { RoutineFrame } from "../../../runtime/routines.ts";
import type { JavaThread } from "../../../runtime/threads.ts";
import type { Vm } from "../../../vm.ts";
import { natives } from "../../native.ts";

// A walk is a routine that calls the library back. Its frame remembers how far down the stack the batches have come,
// and the library's "anchor" is where that frame lies. Both are offsets in the stack, which may move.

export const WALKER = "java/lang/StackStreamFactory$AbstractStackWalker";

export const Mode = { classesOnly: 0x2, showHidden: 0x20, liveFrames: 0x100 } as const;
const Word = { mode: 0, batchSize: 1, startIndex: 2, lastFrame: 3, thread: 4 } as const;
const Reference = { walker: 0, buffer: 1 } as const;

function belongsToWalker({ method: { owner } }: JavaFrame): boolean {
  return owner.name === "java/lang/StackWalker" || owner.name === WALKER || owner.superclass?.name === WALKER;
}

/** How a release's library takes the frames. */
interface Delivery {
  store(vm: Vm, mode: number, buffer: Ref, index: number, frame: JavaFrame): void;
  /** What `doStackWalk` is told of the first batch. */
  reportedSize(batchSize: number, filled: number): number;
}

interface Walk {
  /** `thread` is the running one, or one that cannot run during the walk. */
  begin(
    vm: Vm,
    walker: Ref,
    mode: number,
    batchSize: number,
    startIndex: number,
    buffer: Ref,
    thread?: JavaThread,
  ): never;
  /** Puts the next frames into `buffer`, and gives the index after the last. */
  fetch(vm: Vm, anchor: bigint | number, batchSize: number, startIndex: number, buffer: Ref): number;
}

export function defineWalk({ store, reportedSize }: Delivery): Walk {
  const fetch: Walk["fetch"] = (vm, anchor, batchSize, startIndex, buffer) => {
    const walk = new RoutineFrame(vm, vm.thread, vm.thread.stackStart + Number(anchor));
    const thread = vm.threads.at(walk.word(Word.thread)) as JavaThread;
    const { stackStart } = thread;
    const mode = walk.word(Word.mode);
    const below = stackStart + walk.word(Word.lastFrame);
    let index = startIndex;
    for (const frame of javaFramesOf(vm, thread)) {
      if (index === startIndex + batchSize) break;
      if (frame.fp >= below) continue;
      walk.setWord(Word.lastFrame, frame.fp - stackStart);
      if (frame.method.isHidden && !(mode & Mode.showHidden)) continue;
      store(vm, mode, buffer, index++, frame);
    }
    return index;
  };

  const walkStack = defineRoutine({
    steps: [
      (walk, vm) => {
        const { stackStart } = vm.thread;
        for (const frame of javaFramesOf(vm, vm.thread)) {
          if (!belongsToWalker(frame) || walk.word(Word.thread) !== vm.thread.address) break;
          walk.setWord(Word.lastFrame, frame.fp - stackStart);
        }
        const [anchor, batchSize, start] = [
          walk.fp - stackStart,
          walk.word(Word.batchSize),
          walk.word(Word.startIndex),
        ];
        const end = fetch(vm, anchor, batchSize, start, walk.reference(Reference.buffer));
        const callback = vm.loading.loadBoot(WALKER).method("doStackWalk");
        walk.call(
          callback,
          walk.reference(Reference.walker),
          anchor,
          0,
          reportedSize(batchSize, end - start),
          start,
          end,
        );
      },
      (walk) => walk.returnFromNative(walk.result),
    ],
  });

  return {
    fetch,
    begin(vm, walker, mode, batchSize, startIndex, buffer, thread = vm.thread) {
      if (mode & Mode.liveFrames) throw langError("UnsupportedOperationException", "LiveStackFrame");
      const aboveTop = thread.get("stackBytes");
      return vm.routines.request(walkStack, [mode, batchSize, startIndex, aboveTop, thread.address], [walker, buffer]);
    },
  };
}

const walk = defineWalk({
  store(vm, mode, buffer, index, { method, bci }) {
    if (mode & Mode.classesOnly) {
      vm.arrays.set(buffer, index, method.owner.mirror);
      return;
    }
    const info = vm.arrays.get(buffer, index);
    initMethod(vm, vm.objects.getReference(info, "memberName"), method);
    vm.objects.setInt(info, "bci", bci);
  },
  reportedSize: (batchSize) => batchSize,
});

export const stackWalkerNatives = [
  natives("java/lang/StackStreamFactory", { "static checkStackWalkModes()Z": () => true }),
  natives(WALKER, {
    // The library never asks to skip frames.
    "callStackWalk(JIII[Ljava/lang/Object;)Ljava/lang/Object;": (vm, self, mode, _, ...batch) =>
      walk.begin(vm, self, Number(mode), ...batch),
    "fetchStackFrames(JJII[Ljava/lang/Object;)I": (vm, _self, _mode, ...batch) => walk.fetch(vm, ...batch),
  }),
];
