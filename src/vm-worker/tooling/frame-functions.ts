import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { SlotKind } from "../../classfile/frame-types.ts";
import { type Frame, type JavaFrame, javaFramesOf, topFrame } from "../runtime/frames.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { AgentState } from "./agent-state.ts";
import type { Context } from "./mirrors.ts";
import { fromAgent, objectOrNull } from "./object-mirror.ts";

const SLOT_DESCRIPTORS = { int: "I", long: "J", float: "F", double: "D" } as const;

/** The events that leave their thread between two instructions. */
const RETURNABLE: readonly unknown[] = ["MethodEntry", "SingleStep", "Breakpoint"];

export function frameFunctions(agent: AgentState): api.FrameFunctions {
  const { shared } = agent;
  const { vm, mirrors, subscriptions } = shared;
  const inOwnCallback = (thread: JavaThread): boolean =>
    subscriptions.occasion !== undefined && thread === vm.scheduler.current;
  const standing = (mirror: api.JavaThread): JavaThread => {
    const thread = agent.living(mirror);
    if (vm.paused || thread.suspensions > 0 || inOwnCallback(thread)) return thread;
    throw new AgentError("THREAD_NOT_SUSPENDED", `the thread "${mirror.name}" is running`);
  };
  const held = (mirror: api.JavaThread): JavaThread => {
    const thread = standing(mirror);
    if (!inOwnCallback(thread)) return thread;
    throw new AgentError("THREAD_NOT_SUSPENDED", "a suspension takes hold after the callback");
  };
  const opaque = (): AgentError =>
    new AgentError("OPAQUE_FRAME", "the thread is in the middle of a wait or of the VM's work");
  return {
    getFrameCount(thread) {
      let count = 0;
      for (const _ of javaFramesOf(agent.allow().vm, agent.living(thread))) count++;
      return count;
    },

    getStackTrace(thread, startDepth = 0, maxCount = Number.POSITIVE_INFINITY) {
      agent.allow();
      if (!(startDepth >= 0 && maxCount >= 0)) throw new AgentError("ILLEGAL_ARGUMENT", "a depth or count is negative");
      const locations: api.StackFrame[] = [];
      let depth = 0;
      for (const frame of javaFramesOf(vm, agent.living(thread))) {
        if (locations.length >= maxCount) break;
        if (depth++ < startDepth) continue;
        const { method, tier } = frame;
        locations.push({
          method: mirrors.ofMethod(method),
          bci: method.isNative ? -1 : frame.bci,
          ...(tier && { tier }),
        });
      }
      return locations;
    },

    getLocals(thread, depth) {
      const frame = frameAt(agent.allow("canAccessLocalVariables"), agent.living(thread), depth);
      return slotsOf(shared, frame).slice(0, frame.method.headerSlot);
    },

    getLocal(thread, depth, slot) {
      const frame = frameAt(agent.allow("canAccessLocalVariables"), agent.living(thread), depth);
      return slot < frame.method.headerSlot ? slotOf(shared, frame, slot, frame.slotKinds()[slot]) : undefined;
    },

    setLocal(thread, depth, slot, { type, value }) {
      const frame = frameAt(agent.allow("canAccessLocalVariables"), standing(thread), depth);
      const held = slot < frame.method.headerSlot ? slotsOf(shared, frame)[slot] : undefined;
      if (held === undefined) throw new AgentError("INVALID_SLOT", `slot ${slot} holds nothing here`);
      if (held.type !== type) throw new AgentError("TYPE_MISMATCH", `slot ${slot} holds a ${held.type}`);
      const descriptor = type === "reference" ? referenceType(shared, frame, slot, held) : SLOT_DESCRIPTORS[type];
      vm.memory.writeSlot(descriptor[0], frame.slotAddress(slot), fromAgent(shared, descriptor, value));
      frame.thread.touchStack();
    },

    getOperandStack(thread, depth) {
      const frame = frameAt(agent.allow("canAccessLocalVariables"), agent.living(thread), depth);
      return slotsOf(shared, frame)
        .slice(frame.method.headerSlot)
        .filter((value) => value !== undefined);
    },

    notifyFramePop(thread, depth) {
      agent.allow("canGenerateFramePopEvents").requests.notifyFramePop(agent, frameAt(shared, standing(thread), depth));
    },

    clearFramePop(thread, depth) {
      agent.allow("canGenerateFramePopEvents").requests.clearFramePop(agent, frameAt(shared, standing(thread), depth));
    },

    popFrame(mirror) {
      agent.allow("canPopFrame");
      const frame = frameAt(shared, held(mirror), 0);
      frameAt(shared, frame.thread, 1);
      if (!vm.control.popFrame(frame.thread)) throw opaque();
      shared.requests.takeFramePopOwners(frame);
    },

    restartFrame(mirror) {
      agent.allow("canPopFrame");
      const thread = held(mirror);
      frameAt(shared, thread, 0);
      if (!vm.control.restartFrame(thread)) throw opaque();
      shared.requests.takeFramePopOwners(frameAt(shared, thread, 0));
    },

    forceEarlyReturn(mirror, given) {
      agent.allow("canForceEarlyReturn");
      const thread = standing(mirror);
      const { returnType } = frameAt(shared, thread, 0).method.type;
      if (returnType === "V" && given !== undefined)
        throw new AgentError("TYPE_MISMATCH", "the method returns nothing");
      const value = returnType === "V" ? undefined : fromAgent(shared, returnType, given);
      if (!inOwnCallback(thread)) {
        if (!vm.control.forceEarlyReturn(thread, value)) throw opaque();
      } else if (RETURNABLE.includes(subscriptions.occasion)) {
        shared.earlyReturn = { value };
      } else {
        throw opaque();
      }
    },
  };
}

/** Where the last long walk down a stack ended, so that reading a deep one frame by frame takes linear time. */
const bookmarks = new WeakMap<JavaThread, { moment: string; depth: number; frame: Frame }>();
const LONG_WALK = 16;

/** A frame that has bytecode. */
function frameAt({ vm }: Context, thread: JavaThread, depth: number): JavaFrame {
  if (!Number.isInteger(depth) || depth < 0) throw new AgentError("ILLEGAL_ARGUMENT", `${depth} is no depth`);
  // No frame comes into being without a tick.
  const moment = depth < LONG_WALK ? undefined : `${vm.scheduler.state.ticks} ${thread.stackStart} ${thread.fp}`;
  const bookmark = moment && bookmarks.get(thread);
  const resumes = bookmark && bookmark.moment === moment && bookmark.depth <= depth;
  let left = resumes ? depth - bookmark.depth : depth;
  for (let frame: Frame | undefined = resumes ? bookmark.frame : topFrame(vm, thread); frame; frame = frame.caller) {
    if (!frame.method || left-- > 0) continue;
    if (frame.method.isNative) throw new AgentError("OPAQUE_FRAME", `${frame.method.signature} is native`);
    if (moment) bookmarks.set(thread, { moment, depth, frame });
    return frame as JavaFrame;
  }
  throw new AgentError("NO_MORE_FRAMES", `the stack has no frame at depth ${depth}`);
}

/** What the code may rely on: the declared type or, where the class file names none, that of the present value. */
function referenceType({ mirrors }: Context, { method, bci }: JavaFrame, slot: number, held: api.SlotValue): string {
  const declared = mirrors
    .debugTables(mirrors.ofMethod(method))
    .variables.find((each) => each.slot === slot && bci >= each.startBci && bci < each.startBci + each.length);
  const descriptor = declared?.descriptor ?? (held.value as api.JavaObject | null)?.class.signature;
  if (descriptor === undefined)
    throw new AgentError("TYPE_MISMATCH", `the class file does not tell slot ${slot}'s type`);
  return descriptor;
}

/** The locals, then the operand stack. */
function slotsOf(context: Context, frame: JavaFrame): (api.SlotValue | undefined)[] {
  return Array.from(frame.slotKinds(), (kind, slot) => slotOf(context, frame, slot, kind));
}

function slotOf(context: Context, frame: JavaFrame, slot: number, kind: number): api.SlotValue | undefined {
  const { memory } = context.vm;
  const address = frame.slotAddress(slot);
  switch (kind) {
    case SlotKind.int:
      return { type: "int", value: memory.word(address) };
    case SlotKind.float:
      return { type: "float", value: Number(memory.readSlot("F", address)) };
    case SlotKind.double:
      return { type: "double", value: Number(memory.readSlot("D", address)) };
    case SlotKind.long:
      return { type: "long", value: BigInt(memory.readSlot("J", address)) };
    case SlotKind.reference:
      return { type: "reference", value: objectOrNull(context, memory.reference(address)) };
    default:
      return undefined;
  }
}
