// The uncontended paths of monitors. `runtime/monitors.ts` has the rest.

import { ObjectLayout, ThreadLayout } from "../memory/layout.ts";
import { either, type I32, type Statement, when } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import { type Emitter, int } from "./emitter.ts";
import { defineOp, defineOperation } from "./handlers.ts";
import { Exit } from "./instruction.ts";

export function lock(machine: Emitter, object: I32): Statement {
  const [thread, top, owner] = [machine.temporary(), machine.temporary(), machine.temporary()];
  const slowIf = (condition: I32): Statement => machine.exitIf(condition, Exit.monitorEnter, object);
  return [
    top.set(i32.load(thread.tee(machine.thread), ThreadLayout.lockTop)),
    slowIf(i32.eq(top.get, i32.load(thread.get, ThreadLayout.lockLimit))),
    either(
      owner.tee(i32.load(object, ObjectLayout.lock)),
      [slowIf(i32.ne(owner.get, thread.get)), i32.store(top.get, i32.add(object, int(1)))],
      [i32.store(object, thread.get, ObjectLayout.lock), i32.store(top.get, object)],
    ),
    i32.store(thread.get, i32.add(top.get, int(4)), ThreadLayout.lockTop),
  ];
}

/** `returning` tells the slow path that it must also leave the frame. */
export function unlock(machine: Emitter, object: I32, returning: boolean): Statement {
  const [thread, top] = [machine.temporary(), machine.temporary()];
  const slowIf = (condition: I32): Statement =>
    machine.exitIf(condition, Exit.monitorExit, object, int(Number(returning)));
  return [
    top.set(i32.sub(i32.load(thread.tee(machine.thread), ThreadLayout.lockTop), int(4))),
    either(
      i32.eq(i32.load(top.get), object),
      [slowIf(i32.ne(i32.load(object, ObjectLayout.lock), thread.get)), i32.store(object, int(0), ObjectLayout.lock)],
      slowIf(i32.ne(i32.load(top.get), i32.add(object, int(1)))),
    ),
    i32.store(thread.get, top.get, ThreadLayout.lockTop),
  ];
}

export const LOCKING = {
  monitorenter: defineOperation(["i32"], "void", (machine, object) => [
    machine.requireNonNull(object),
    lock(machine, object),
  ]),
  monitorexit: defineOperation(["i32"], "void", (machine, object) => [
    machine.requireNonNull(object),
    unlock(machine, object, false),
  ]),
};

/** The prologue of a synchronized method: locks the class `x`, or else the receiver, and keeps it in slot `a`. */
export const enterSynchronized = defineOp((machine) => {
  const object = machine.temporary();
  return [
    when(i32.eqz(object.tee(machine.x)), object.set(i32.load(machine.fp.get))),
    machine.write("a", object.get),
    lock(machine, object.get),
    machine.next(),
  ];
});
