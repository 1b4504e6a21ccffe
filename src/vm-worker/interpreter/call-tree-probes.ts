// The profiler's probes, each one instruction whose operand is the address of a `KeyLayout`.

import type { ProbeName } from "../../classfile/probe-calls.ts";
import { BULK_SHIFT, KeyLayout, NodeLayout, ProbeRegister } from "../profiling/layout.ts";
import {
  block,
  branchIf,
  type Expr,
  either,
  type I32,
  Label,
  type Local,
  loop,
  type Statement,
  seldom,
  when,
} from "../wasm/code.ts";
import { f64, i32, i64 } from "../wasm/instructions.ts";
import { type Emitter, int, register, setRegister } from "./emitter.ts";
import { defineOperation, type Op } from "./handlers.ts";
import { defineHostCall } from "./host-calls.ts";
import { Exit } from "./instruction.ts";

const ONE = f64.fromI32(int(1));

const readClock = defineHostCall((values, vm) => {
  values[0] = vm.recorder?.turns.readClock(values[0]) ?? 0;
});

function addTo(address: I32, offset: number, amount: Expr<"f64">): Statement {
  return f64.store(address, f64.add(f64.load(address, offset), amount), offset);
}

/** For an intrinsic that does in one step what would be a loop. The VM's own ticks, and so the schedule, ignore it. */
export function countBulkWork(bytes: I32): Statement {
  const ticks = i32.shrU(bytes, int(BULK_SHIFT));
  return when(ticks, addTo(int(0), ProbeRegister.tickOffset, f64.fromI32(ticks)));
}

/** Takes the thread's ticks, and charges the time to the current node if a reading is due. */
function readClocks(emitter: Emitter, ticks: Local<"f64">, vmTicks = emitter.ticks): Statement {
  const now = ticks.tee(f64.add(vmTicks, f64.load(int(0), ProbeRegister.tickOffset)));
  return seldom(
    f64.ge(now, f64.load(int(0), ProbeRegister.nextReading)),
    f64.store(int(0), emitter.callHost(readClock, ticks.get), ProbeRegister.nextReading),
  );
}

/** Goes round the ring from `child`, which is not the one, and adds a node where none has the key. */
function findOrCreate(emitter: Emitter, parent: I32, child: Local, key: I32): Statement {
  const [found, again, first] = [new Label(), new Label(), emitter.temporary()];
  const top = register(ProbeRegister.top);
  const needsHost = i32.or(
    i32.or(i32.eqz(parent), i32.load(key, KeyLayout.flag)),
    i32.geU(top, register(ProbeRegister.end)),
  );
  const setField = (node: I32, field: "key" | "parent" | "child" | "sibling", value: I32): Statement =>
    i32.store(node, value, NodeLayout[field]);
  return [
    block(
      found,
      when(
        first.tee(child.get),
        loop(
          again,
          branchIf(i32.eq(i32.load(child.tee(i32.load(child.get, NodeLayout.sibling)), NodeLayout.key), key), found),
          branchIf(i32.ne(child.get, first.get), again),
        ),
      ),
      emitter.exitIf(needsHost, Exit.probe),
      setRegister(ProbeRegister.top, i32.add(child.tee(top), int(NodeLayout.size))),
      setField(child.get, "key", key),
      setField(child.get, "parent", parent),
      setField(child.get, "child", int(0)),
      [NodeLayout.calls, NodeLayout.ticks, NodeLayout.selfMs].map((field) => i64.store(child.get, i64.const(0), field)),
      either(
        first.get,
        [
          setField(child.get, "sibling", i32.load(first.get, NodeLayout.sibling)),
          setField(first.get, "sibling", child.get),
        ],
        setField(child.get, "sibling", child.get),
      ),
    ),
    setField(parent, "child", child.get),
  ];
}

/** The words at address 0 are 0, so a missing node reads as one that has no key and no child. */
function enter(emitter: Emitter, parent: I32, key: I32): Statement {
  const [child, ticks] = [emitter.temporary(), emitter.temporary("f64")];
  return [
    when(
      i32.ne(i32.load(child.tee(i32.load(parent, NodeLayout.child)), NodeLayout.key), key),
      findOrCreate(emitter, parent, child, key),
    ),
    // The entry's own tick is the callee's.
    readClocks(emitter, ticks, f64.sub(emitter.ticks, ONE)),
    setRegister(ProbeRegister.node, child.get),
    addTo(child.get, NodeLayout.calls, ONE),
    addTo(child.get, NodeLayout.ticks, f64.neg(ticks.get)),
  ];
}

function probe(emit: (emitter: Emitter, key: I32, node: I32) => Statement): Op {
  const withNode = (emitter: Emitter, key: I32): Statement => {
    const node = emitter.temporary();
    return [node.set(register(ProbeRegister.node)), emit(emitter, key, node.get)];
  };
  return defineOperation(["i32"], "void", withNode, true).constantOp as Op;
}

function underRoot(node: I32, body: Statement): Statement {
  return when(i32.ne(node, register(ProbeRegister.outside)), body);
}

const rootEntry = probe((emitter, key, node) => enter(emitter, node, key));

export const PROBE_OPS: Readonly<Record<ProbeName, Op>> = {
  rootEntry,
  // Its subtree is set apart when the tree is read.
  markerEntry: rootEntry,
  methodEntry: probe((emitter, key, node) => underRoot(node, enter(emitter, node, key))),
  methodExit: probe((emitter, key, node) => {
    const ticks = emitter.temporary("f64");
    return underRoot(node, [
      emitter.exitIf(i32.ne(i32.load(node, NodeLayout.key), key), Exit.probe),
      readClocks(emitter, ticks),
      addTo(node, NodeLayout.ticks, ticks.get),
      setRegister(ProbeRegister.node, i32.load(node, NodeLayout.parent)),
    ]);
  }),
  point: probe((emitter, key) => emitter.exitIf(i32.ne(i32.load(key, KeyLayout.flag), emitter.thread), Exit.probe)),
};
