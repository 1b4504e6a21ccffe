// The inner loop of a collection, in WebAssembly. It copies what is small and fits, and asks `Evacuation` about the rest.

import { encodeBody } from "../wasm/body.ts";
import { call, copyMemory, either, type I32, Local, repeatWhile, type Statement, seldom, when } from "../wasm/code.ts";
import { i32, i64 } from "../wasm/instructions.ts";
import { encodeModule, type WasmFunction } from "../wasm/module.ts";
import { ClassLayout, HEAP_START, ObjectLayout, Register } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { LARGEST_SMALL_OBJECT } from "./regions.ts";

/** Stands in the low bit of a moved object's class word, whose other bits are then its new address. */
export const FORWARDED = 1;

/** From this size on the host's copy is quicker than a loop. */
const LONG_COPY = 256;
const [FORWARD, MEET_REFERENCE] = [0, 1];
const int = i32.const;

export interface Collecting {
  /** Gives an object's new address. It may move `Register.copyTop` and `copyEnd`. */
  forward(object: number): number;
  /** For each `java.lang.ref.Reference`, whose referent the scanner passes by. It may move them too. */
  meetReference(object: number): void;
}

function arrayBytes(array: I32, type: I32): I32 {
  const elements = i32.shl(i32.load(array, ObjectLayout.length), i32.load(type, ClassLayout.elementShift));
  return i32.and(i32.add(elements, int(ObjectLayout.elements + 7)), int(~7));
}

/** `scan(at, limit)` visits the objects from `at` on, until it reaches `limit`. */
function scan(): WasmFunction {
  const [at, limit] = [0, 1].map((index) => new Local("i32", index));
  const [top, end, type, size, list, slot, last] = Array.from({ length: 7 }, () => new Local("i32"));
  const takeRoom = [top.set(i32.load(int(0), Register.copyTop)), end.set(i32.load(int(0), Register.copyEnd))];
  const asking = (statement: Statement): Statement => [
    i32.store(int(0), top.get, Register.copyTop),
    statement,
    takeRoom,
  ];
  const visit = (): Statement => {
    const [object, word, bytes, offset] = Array.from({ length: 4 }, () => new Local("i32"));
    const copyWords = repeatWhile(
      bytes.get,
      bytes.set(i32.sub(bytes.get, int(8))),
      i64.store(i32.add(word.get, bytes.get), i64.load(i32.add(object.get, bytes.get))),
    );
    const copy = [
      word.set(top.get),
      top.set(offset.get),
      either(i32.ltU(bytes.get, int(LONG_COPY)), copyWords, copyMemory(word.get, object.get, bytes.get)),
      i32.store(object.get, i32.add(word.get, int(FORWARDED))),
    ];
    const move = [
      when(
        i32.eqz(bytes.tee(i32.load(word.get, ClassLayout.instanceBytes))),
        bytes.set(arrayBytes(object.get, word.get)),
      ),
      offset.set(i32.add(top.get, bytes.get)),
      either(
        i32.and(i32.leU(offset.get, end.get), i32.leU(bytes.get, int(LARGEST_SMALL_OBJECT))),
        copy,
        asking(word.set(call(FORWARD, object.get))),
      ),
    ];
    return when(
      i32.geU(object.tee(i32.load(slot.get)), int(HEAP_START)),
      either(
        i32.and(word.tee(i32.load(object.get)), int(FORWARDED)),
        word.set(i32.sub(word.get, int(FORWARDED))),
        move,
      ),
      i32.store(slot.get, word.get),
    );
  };
  const instance = [
    list.set(i32.load(type.get, ClassLayout.referenceOffsets)),
    repeatWhile(
      slot.tee(i32.load(list.get)),
      slot.set(i32.add(slot.get, at.get)),
      visit(),
      list.set(i32.add(list.get, int(4))),
    ),
    seldom(i32.load(type.get, ClassLayout.strength), asking(call(MEET_REFERENCE, at.get))),
  ];
  const array = [
    size.set(arrayBytes(at.get, type.get)),
    when(
      i32.load(type.get, ClassLayout.elementClass),
      last.set(
        i32.add(
          slot.tee(i32.add(at.get, int(ObjectLayout.elements))),
          i32.shl(i32.load(at.get, ObjectLayout.length), int(2)),
        ),
      ),
      repeatWhile(i32.ltU(slot.get, last.get), visit(), slot.set(i32.add(slot.get, int(4)))),
    ),
  ];
  const body = [
    takeRoom,
    repeatWhile(
      i32.ltU(at.get, limit.get),
      either(size.tee(i32.load(type.tee(i32.load(at.get)), ClassLayout.instanceBytes)), instance, array),
      at.set(i32.add(at.get, size.get)),
    ),
    i32.store(int(0), top.get, Register.copyTop),
  ];
  return { name: "scan", parameters: ["i32", "i32"], result: "void", body: encodeBody(body, 2) };
}

let compiled: WebAssembly.Module | undefined;

export class Scanner {
  /** The collection that is under way. */
  collecting: Collecting | undefined;
  readonly scan: (at: number, limit: number) => void;

  constructor(memory: Memory) {
    const imports = [
      { name: "forward", parameters: ["i32"], result: "i32" },
      { name: "meetReference", parameters: ["i32"], result: "void" },
    ] as const;
    compiled ??= new WebAssembly.Module(encodeModule({ functions: [scan()], imports }));
    const vm = {
      memory: memory.wasm,
      forward: (object: number) => this.collecting?.forward(object),
      meetReference: (object: number) => this.collecting?.meetReference(object),
    };
    this.scan = new WebAssembly.Instance(compiled, { vm }).exports.scan as Scanner["scan"];
  }
}
