// Calls and returns. A call's arguments start at slot `a`, become the callee's first locals, and give way to its result.

import { FrameLayout, MethodLayout, Register, ThreadLayout } from "../memory/layout.ts";
import { type I32, repeatWhile, type Statement, when } from "../wasm/code.ts";
import { accessOf, i32, i64 } from "../wasm/instructions.ts";
import { classOf, int, register } from "./emitter.ts";
import { defineOp, type Op } from "./handlers.ts";
import { Exit, Instruction } from "./instruction.ts";
import { unlock } from "./locking.ts";
import type { Machine } from "./machine.ts";

/** What `Machine.call` branches to. */
export function enterCallee(machine: Machine): Statement {
  const [frame, slots, header] = [machine.temporary(), machine.temporary(), machine.temporary()];
  const callee = machine.callee.get;
  const frameEnd = i32.add(frame.get, i32.load(callee, MethodLayout.frameBytes));
  return [
    frame.set(i32.add(machine.fp.get, i32.shl(slots.tee(machine.field("a")), int(2)))),
    machine.exitIf(i32.gtU(frameEnd, i32.load(machine.thread, ThreadLayout.stackLimit)), Exit.call, callee),
    header.set(i32.add(frame.get, i32.load(callee, MethodLayout.headerOffset))),
    i32.store(header.get, machine.pc.get, FrameLayout.callerPc),
    i32.store(header.get, slots.get, FrameLayout.callerSlots),
    machine.fp.set(frame.get),
    machine.arrive(i32.load(callee, MethodLayout.entry), callee, MethodLayout.hotSpot),
  ];
}

function withReceiver(machine: Machine, body: (receiver: I32) => Statement): Statement {
  const receiver = machine.temporary();
  return [machine.requireNonNull(receiver.tee(machine.read("a"))), body(receiver.get)];
}

function callThroughVtable(machine: Machine, receiver: I32, offset: I32): Statement {
  return machine.call(i32.load(i32.add(classOf(receiver), offset)));
}

function callThroughPairTable(machine: Machine, receiver: I32, method: I32): Statement {
  const type = machine.temporary();
  return [type.set(classOf(receiver)), machine.call(machine.lookUpPair(type.get, method, Exit.dispatchMiss))];
}

/** `x` is the method. */
export const invokeStatic = defineOp((machine) => machine.call(machine.x));
export const invokeDirect = defineOp((machine) => withReceiver(machine, () => machine.call(machine.x)));
export const invokeInterface = defineOp((machine) =>
  withReceiver(machine, (receiver) => callThroughPairTable(machine, receiver, machine.x)),
);

/** `x` is the offset of the vtable's entry in the class record. */
export const invokeVirtual = defineOp((machine) =>
  withReceiver(machine, (receiver) => callThroughVtable(machine, receiver, machine.x)),
);

/** A linked `invokedynamic`: calls the adapter `x`, with the appendix from the cell `y` in slot `b`. */
function callAdapter(machine: Machine): Statement {
  return [machine.write("b", i32.load(machine.y)), machine.call(machine.x)];
}

export const invokeDynamic = defineOp(callAdapter);
export const invokeHandle = defineOp((machine) => withReceiver(machine, () => callAdapter(machine)));

/** When a signature-polymorphic intrinsic is a method of its own, `c` slots of arguments must first be passed on. */
function forwarding(body: (machine: Machine) => Statement): Op {
  return defineOp((machine) => {
    const slot = machine.temporary();
    const copy = i32.store(i32.add(machine.slotAddress("a"), i32.shl(slot.get, int(2))), machine.read(slot.get));
    return [
      when(slot.tee(machine.field("c")), repeatWhile(slot.get, slot.set(i32.sub(slot.get, int(1))), copy)),
      body(machine),
    ];
  });
}

/** `x` holds the offsets of `MethodHandle.form` and `LambdaForm.vmentry`, and `y` that of `MemberName.vmtarget`. */
export const invokeBasic = forwarding((machine) =>
  withReceiver(machine, (handle) => {
    const form = i32.load(i32.add(handle, i32.load16U(machine.pc.get, Instruction.x)));
    const member = i32.load(i32.add(form, i32.load16U(machine.pc.get, Instruction.x + 2)));
    return machine.call(i32.load(i32.add(member, machine.y)));
  }),
);

/** The `MemberName` is in slot `b`. `x` is the offset of its `vmindex`, and `y` that of its `vmtarget`. */
function memberField(machine: Machine, offset: I32): I32 {
  return i32.load(i32.add(machine.read("b"), offset));
}

export const linkToStatic = forwarding((machine) => machine.call(memberField(machine, machine.y)));
export const linkToSpecial = forwarding((machine) =>
  withReceiver(machine, () => machine.call(memberField(machine, machine.y))),
);
export const linkToSelected = forwarding((machine) =>
  withReceiver(machine, (receiver) => {
    const found = machine.temporary();
    return [
      when(found.tee(memberField(machine, machine.x)), callThroughVtable(machine, receiver, found.get)),
      found.set(memberField(machine, machine.y)),
      callThroughPairTable(machine, receiver, found.get),
    ];
  }),
);

/** Stands before a method whose entries are watched. `x` is its first instruction. */
export const reportEntry = defineOp((machine) => machine.exit(Exit.methodEntry));
export const callNative = defineOp((machine) => machine.exit(Exit.native));
export const continueRoutine = defineOp((machine) => machine.exit(Exit.routine));

/** In every return `c` is the slot of the frame's header, which the result may overwrite, and `b` is the result's. */
function leave(machine: Machine, storeResult: Statement): Statement {
  const [header, callerPc, distance, isLast] = Array.from({ length: 4 }, () => machine.temporary());
  return [
    callerPc.set(i32.load(header.tee(machine.slotAddress("c")), FrameLayout.callerPc)),
    distance.set(i32.shl(i32.load16U(header.get, FrameLayout.callerSlots), int(2))),
    storeResult,
    isLast.set(i32.eq(machine.fp.get, register(Register.boundary))),
    machine.fp.set(i32.sub(machine.fp.get, distance.get)),
    machine.pc.set(i32.add(callerPc.get, int(Instruction.size))),
    machine.single ? [] : machine.exitIf(isLast.get, Exit.returned),
    machine.dispatch(),
  ];
}

function returning(type: "i32" | "i64"): Op {
  return defineOp((machine) => leave(machine, accessOf(type).store(machine.fp.get, machine.read("b", type))));
}

/** Indexed by the result's width. */
export const RETURNS = [defineOp((machine) => leave(machine, [])), returning("i32"), returning("i64")];

export const returnConstant = defineOp((machine) => leave(machine, i32.store(machine.fp.get, machine.y)));

/** Extends the sign from `shift` bits below the top, and keeps the bits of `mask`. */
export function narrowed(value: I32, shift: I32, mask: I32): I32 {
  return i32.and(i32.shr(i32.shl(value, shift), shift), mask);
}

/** For the types smaller than int. `x` and `y` say how. */
export const returnNarrowed = defineOp((machine) => {
  const value = narrowed(machine.read("b"), machine.x, machine.y);
  return leave(machine, i32.store(machine.fp.get, value));
});

/** Copies two slots whatever the result is: both lie in the frame that ends. */
export const returnSynchronized = defineOp((machine) => {
  const object = machine.temporary();
  return [
    object.set(i32.load(machine.slotAddress("c"), FrameLayout.monitor)),
    unlock(machine, object.get, true),
    leave(machine, i64.store(machine.fp.get, machine.read("b", "i64"))),
  ];
});

export const LINKER_OPS: readonly Op[] = [invokeBasic, linkToStatic, linkToSpecial, linkToSelected];
export const CALL_OPS: readonly Op[] = [
  invokeStatic,
  invokeDirect,
  invokeInterface,
  invokeVirtual,
  invokeDynamic,
  invokeHandle,
  ...LINKER_OPS,
];
export const RETURN_OPS: readonly Op[] = [...RETURNS, returnConstant, returnNarrowed, returnSynchronized];
