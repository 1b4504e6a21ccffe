// The library methods that are intrinsics.

import { ClassLayout, ObjectLayout, ThreadLayout } from "../../memory/layout.ts";
import { after } from "../../wasm/code.ts";
import { i32 } from "../../wasm/instructions.ts";
import type { Op } from "../handlers.ts";
import { isInstance } from "../object-access.ts";
import { ARRAY_INTRINSICS, arraycopy, cloneArray } from "./arrays.ts";
import { type IntrinsicTable, nothing, reading } from "./intrinsic.ts";
import { NUMBER_INTRINSICS } from "./numbers.ts";
import { STRING_INTRINSICS } from "./strings.ts";
import { UNSAFE_INTRINSICS } from "./unsafe.ts";

/** Reads the header of the receiver, or of the argument if that is not null. */
function headerWord(offset: number): Op {
  return reading(["i32"], "i32", ({ machine, unless, unlessNull }, object) => {
    const word = machine.temporary();
    return after([unlessNull(object), unless(i32.eqz(word.tee(i32.load(object, offset))))], word.get);
  });
}

const identityHash = headerWord(ObjectLayout.hash);

export const INTRINSICS: IntrinsicTable = {
  "java/lang/Object": {
    "<init>()V": nothing,
    "getClass()Ljava/lang/Class;": headerWord(ObjectLayout.class),
    "hashCode()I": identityHash,
    "clone()Ljava/lang/Object;": cloneArray,
  },
  "java/lang/System": {
    "identityHashCode(Ljava/lang/Object;)I": identityHash,
    "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V": arraycopy,
  },
  "java/lang/Thread": {
    "currentThread()Ljava/lang/Thread;": reading([], "i32", ({ machine }) =>
      i32.load(machine.thread, ThreadLayout.object),
    ),
  },
  "java/lang/Class": {
    "isArray()Z": reading(["i32"], "i32", ({ unlessNull }, type) =>
      after([unlessNull(type)], i32.eqz(i32.load(type, ClassLayout.instanceBytes))),
    ),
    "isInstance(Ljava/lang/Object;)Z": reading(["i32", "i32"], "i32", ({ machine, unlessNull }, type, object) =>
      after([unlessNull(type)], isInstance(machine, object, type)),
    ),
  },
  ...ARRAY_INTRINSICS,
  ...NUMBER_INTRINSICS,
  ...STRING_INTRINSICS,
  "jdk/internal/misc/Unsafe": UNSAFE_INTRINSICS,
};
