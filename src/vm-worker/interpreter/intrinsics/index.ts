// The library methods that are intrinsics. A native one that covers every case has no native function.

import { ClassLayout, ObjectLayout, REFERENT_OFFSET, type Ref, ThreadLayout } from "../../memory/layout.ts";
import { Subtype } from "../../memory/pair-table.ts";
import { after, type I32, seldom, when } from "../../wasm/code.ts";
import { f64, i32 } from "../../wasm/instructions.ts";
import { classOf, type Emitter, int } from "../emitter.ts";
import type { Op } from "../handlers.ts";
import { defineHostCall } from "../host-calls.ts";
import { Exit } from "../instruction.ts";
import { isInstance } from "../object-access.ts";
import { ARRAY_INTRINSICS, arraycopy, clone } from "./arrays.ts";
import { type IntrinsicTable, pure, reading } from "./intrinsic.ts";
import { NUMBER_INTRINSICS } from "./numbers.ts";
import { STRING_INTRINSICS } from "./strings.ts";
import { UNSAFE_INTRINSICS } from "./unsafe.ts";

/** A method without arguments that only reads. */
function getter(read: (self: I32) => I32): Op {
  return reading(["i32"], "i32", ({ unlessNull }, self) => after([unlessNull(self)], read(self)));
}

const drawHash = defineHostCall((values, vm) => {
  values[0] = vm.objects.identityHash(values[0] as Ref);
});

/** Drawing it again would give the same, so it counts as reading. The words of null are 0. */
function identityHash(machine: Emitter, object: I32): I32 {
  const hash = machine.temporary();
  const draw = hash.set(i32.saturateF64(machine.callHost(drawHash, f64.fromI32(object))));
  return after([seldom(i32.eqz(hash.tee(i32.load(object, ObjectLayout.hash))), when(object, draw))], hash.get);
}

const refersTo = reading(["i32", "i32"], "i32", ({ unlessNull }, self, object) =>
  after([unlessNull(self)], i32.eq(i32.load(self, REFERENT_OFFSET), object)),
);
const firstArgument = pure(["i32"], "i32", (value) => value);

export const INTRINSICS: IntrinsicTable = {
  "java/lang/Object": {
    "<init>()V": reading(["i32"], "void", ({ machine }, self) =>
      machine.exitIf(i32.load8U(classOf(self), ClassLayout.hasFinalizer), Exit.finalizable, self),
    ),
    "getClass()Ljava/lang/Class;": getter(classOf),
    "hashCode()I": reading(["i32"], "i32", ({ machine, unlessNull }, self) =>
      after([unlessNull(self)], identityHash(machine, self)),
    ),
    "clone()Ljava/lang/Object;": clone,
  },
  "java/lang/System": {
    "identityHashCode(Ljava/lang/Object;)I": reading(["i32"], "i32", ({ machine }, object) =>
      identityHash(machine, object),
    ),
    "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V": arraycopy,
  },
  "java/lang/Thread": {
    "currentThread()Ljava/lang/Thread;": reading([], "i32", ({ machine }) =>
      i32.load(machine.thread, ThreadLayout.object),
    ),
  },
  "java/lang/Class": {
    "isArray()Z": getter((type) => i32.eqz(i32.load(type, ClassLayout.instanceBytes))),
    "isPrimitive()Z": getter((type) => i32.load8U(type, ClassLayout.isPrimitive)),
    "getSuperclass()Ljava/lang/Class;": getter((type) => i32.load(type, ClassLayout.superclass)),
    "isInterface()Z": getter((type) => i32.load8U(type, ClassLayout.isInterface)),
    "isInstance(Ljava/lang/Object;)Z": reading(["i32", "i32"], "i32", ({ machine, unlessNull }, type, object) =>
      after([unlessNull(type)], isInstance(machine, object, type)),
    ),
    "isAssignableFrom(Ljava/lang/Class;)Z": reading(["i32", "i32"], "i32", ({ machine, unlessNull }, type, other) =>
      after(
        [unlessNull(type), unlessNull(other)],
        i32.eq(machine.lookUpPair(other, type, Exit.subtypeMiss), int(Subtype.yes)),
      ),
    ),
  },
  "java/lang/ref/Reference": { "refersTo0(Ljava/lang/Object;)Z": refersTo },
  "java/lang/ref/PhantomReference": { "refersTo0(Ljava/lang/Object;)Z": refersTo },
  // These only count, and wrap a handle in a counter, for HotSpot's compiler.
  "java/lang/invoke/MethodHandleImpl": {
    "profileBoolean(Z[I)Z": firstArgument,
    "profile(Ljava/lang/invoke/MethodHandle;)Ljava/lang/invoke/MethodHandle;": firstArgument,
  },
  ...ARRAY_INTRINSICS,
  ...NUMBER_INTRINSICS,
  ...STRING_INTRINSICS,
  "jdk/internal/misc/Unsafe": UNSAFE_INTRINSICS,
};
