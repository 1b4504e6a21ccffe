// The start of a compiled function: its checks, and the frame that it takes over.

import { SlotKind } from "../../classfile/frame-types.ts";
import { int } from "../interpreter/emitter.ts";
import { encodeBody } from "../wasm/body.ts";
import { returnWith, seldom, UNREACHABLE, type ValueType } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { WasmFunction } from "../wasm/module.ts";
import type { Compilation } from "./compilation.ts";
import { callDriver, compiledSignature, FUEL_MARGIN, HOST_BYTES_PER_ROOM, LEAST_ROOM } from "./convention.ts";
import type { MethodCode } from "./method-code.ts";
import { loopKey, METHOD_KEY } from "./profile.ts";
import { translateScope } from "./translator.ts";
import { NORMAL_ENTRY, Refusal } from "./types.ts";
import { NO_FACTS } from "./values.ts";

const LETTER_TYPES: Record<string, ValueType | undefined> = { J: "i64", F: "f32", D: "f64" };
const KIND_TYPES: Record<number, ValueType | undefined> = {
  [SlotKind.int]: "i32",
  [SlotKind.reference]: "i32",
  [SlotKind.float]: "f32",
  [SlotKind.long]: "i64",
  [SlotKind.double]: "f64",
};

function takeArguments({ builder, task: { method } }: Compilation): void {
  let slot = 0;
  for (const letter of method.argumentLetters) slot += builder.load(slot, LETTER_TYPES[letter] ?? "i32").width;
  const { owner } = method;
  if (!method.isStatic && !method.isLinker)
    builder.state.get(0).facts = { ...NO_FACTS, isNonNull: true, type: owner, isExact: owner.isLeaf };
  builder.state.set(method.headerSlot, builder.value("i64", builder.link.get));
}

/** For on-stack replacement. */
function takeFrame({ vm, builder, task: { method, pc } }: Compilation): void {
  const { headerSlot, stackSlot } = method;
  method.frameTypes
    .slotsAt(vm.code.startBciAt(pc), () => 0)
    .forEach((kind, index) => {
      const type = KIND_TYPES[kind];
      if (type) builder.load(index < headerSlot ? index : index - headerSlot + stackSlot, type);
    });
  if (method.isSynchronized) builder.load(stackSlot - 1, "i32");
}

export function compileFunction(compilation: Compilation, code: MethodCode, name: string): WasmFunction {
  const { builder, task, knowledge } = compilation;
  const { fp, fuel, room, link, method } = builder;
  const isWhole = task.entryBci === NORMAL_ENTRY;
  const prologue = builder.reserve();
  if (isWhole) takeArguments(compilation);
  else takeFrame(compilation);
  const counted = knowledge.profiles.read(task.method, isWhole ? METHOD_KEY : loopKey(task.pc));
  const entries = compilation.isOptimizing ? counted : 0;
  translateScope(compilation, { code, base: 0, parent: undefined, frequency: 1, entries, returns: undefined }, task.pc);
  builder.endRun();

  // The host's baseline compiler gives every local a place in its frame.
  const hostRoom = Math.ceil((96 + 2 * compilation.extent + Math.min(2 * builder.weight, 4096)) / HOST_BYTES_PER_ROOM);
  const needed = compilation.extent + hostRoom;
  if (needed > LEAST_ROOM) throw new Refusal("its frame is too large");
  const isShort = i32.lt(i32.or(i32.sub(room.get, int(needed)), i32.sub(fuel.get, int(FUEL_MARGIN + 1))), int(0));
  const passOn = callDriver("interpreted", fp.get, fuel.get, room.get, link.get, method.get);
  // Only the driver enters a loop's code, and it has looked at both.
  if (isWhole) prologue.push(seldom(isShort, returnWith(passOn)));
  prologue.push(room.set(i32.sub(room.get, int(hostRoom))));
  const signature = compiledSignature(name);
  return { ...signature, body: encodeBody([builder.out, UNREACHABLE], signature.parameters.length) };
}
