// Fields, arrays, allocation and type tests.

import type { Mnemonic } from "../../classfile/opcodes.ts";
import { ClassLayout, ObjectLayout, Register } from "../memory/layout.ts";
import { after, type Expr, type I32, type Statement, seldom, select, type ValueType, when } from "../wasm/code.ts";
import { i32, i64, type Load } from "../wasm/instructions.ts";
import { classOf, type Emitter, int, lengthOf, register, setRegister } from "./emitter.ts";
import { defineOp, defineOperation, type Meaning, meaning, type Operation, operationFor } from "./handlers.ts";
import { Exit } from "./instruction.ts";

export type FieldMnemonic = "getstatic" | "putstatic" | "getfield" | "putfield";

/** How a Java type lies in an object. The interpreter moves floats and doubles as their bits. */
export interface Storage<Type extends ValueType = ValueType> {
  readonly type: Type;
  readonly shift: number;
  load(...args: Parameters<Load<Type>>): Expr<Type>;
  store(machine: Emitter, address: I32, value: Expr<Type>, offset?: number): Statement;
}

const BYTE: Storage<"i32"> = { type: "i32", shift: 0, load: i32.load8, store: (_, ...args) => i32.store8(...args) };
const BOOLEAN: Storage<"i32"> = {
  ...BYTE,
  store: (_, address, value, offset) => i32.store8(address, i32.and(value, int(1)), offset),
};
const SHORT: Storage<"i32"> = { type: "i32", shift: 1, load: i32.load16, store: (_, ...args) => i32.store16(...args) };
const CHAR: Storage<"i32"> = { ...SHORT, load: i32.load16U };
const INT: Storage<"i32"> = { type: "i32", shift: 2, load: i32.load, store: (_, ...args) => i32.store(...args) };
export const REFERENCE: Storage<"i32"> = { ...INT, store: (machine, ...args) => machine.storeReference(...args) };
const LONG: Storage<"i64"> = { type: "i64", shift: 3, load: i64.load, store: (_, ...args) => i64.store(...args) };

/** Gives `define`'s result for each first letter of a descriptor. Types that lie alike share one. */
export function byStorage<T>(define: (storage: Storage) => T): Record<string, T> {
  const [I, J, L] = [define(INT), define(LONG), define(REFERENCE)];
  return { Z: define(BOOLEAN), B: define(BYTE), C: define(CHAR), S: define(SHORT), I, F: I, J, D: J, L, "[": L };
}

/** `x` is the field's offset, or a static's address. */
export function fieldMeanings({ type, load, store }: Storage): Record<FieldMnemonic, Meaning> {
  return {
    getstatic: meaning([], type, (machine) => load(machine.x)),
    putstatic: meaning([type], "void", (machine, value) => store(machine, machine.x, value)),
    getfield: meaning(["i32"], type, (machine, object) =>
      after([machine.requireNonNull(object)], load(...machine.fieldOf(object))),
    ),
    putfield: meaning(["i32", type], "void", (machine, object, value) => {
      const [address, offset] = machine.fieldOf(object);
      return [machine.requireNonNull(object), store(machine, address, value, offset)];
    }),
  };
}

export const FIELD_ACCESS = byStorage((storage): Record<FieldMnemonic, Operation> => {
  const { getstatic, putstatic, getfield, putfield } = fieldMeanings(storage);
  return {
    getstatic: operationFor(getstatic),
    putstatic: operationFor(putstatic),
    getfield: operationFor(getfield),
    putfield: operationFor(putfield, storage.type === "i32"),
  };
});

export function elementLoad({ type, shift, load }: Storage): Meaning {
  return meaning(["i32", "i32"], type, (machine, array, index) =>
    after(
      [machine.requireIndex(array, index)],
      load(i32.add(array, i32.shl(index, int(shift))), ObjectLayout.elements),
    ),
  );
}

/** `prepare` may check or narrow the value. */
export function elementStore<Type extends ValueType>(
  { type, shift, store }: Storage<Type>,
  prepare = (_machine: Emitter, _array: I32, value: Expr<Type>): Expr<Type> => value,
): Meaning {
  return meaning(["i32", "i32", type], "void", (machine, array, index, value) => [
    machine.requireIndex(array, index),
    store(machine, i32.add(array, i32.shl(index, int(shift))), prepare(machine, array, value), ObjectLayout.elements),
  ]);
}

/** `x` is the class `Object`. */
function checkElement(machine: Emitter, array: I32, value: I32): I32 {
  const element = machine.temporary();
  const mayFail = i32.ne(element.tee(i32.load(classOf(array), ClassLayout.elementClass)), machine.x);
  const check = machine.unlessInstance(value, element.get, machine.exit(Exit.arrayStore, classOf(value)));
  return after([when(mayFail, when(value, check))], value);
}

/** `x` is the class `boolean[]`, whose elements keep one bit. */
function narrowElement(machine: Emitter, array: I32, value: I32): I32 {
  return select(i32.eq(classOf(array), machine.x), i32.and(value, int(1)), value);
}

/** Takes zeroed bytes from the current region. */
export function allocate(machine: Emitter, type: I32, bytes: I32, otherwise: Statement): I32 {
  const [object, end] = [machine.temporary(), machine.temporary()];
  return after(
    [
      end.set(i32.add(object.tee(register(Register.allocationTop)), bytes)),
      seldom(i32.gtU(end.get, register(Register.allocationEnd)), otherwise),
      setRegister(Register.allocationTop, end.get),
      i32.store(object.get, type, ObjectLayout.class),
    ],
    object.get,
  );
}

/** An array of longs this long is still a small object. */
const MAX_INLINE_LENGTH = 16000;

export function allocateArray(
  machine: Emitter,
  type: I32,
  length: I32,
  otherwise: Statement,
  shift = i32.load(type, ClassLayout.elementShift),
): I32 {
  const array = machine.temporary();
  const elements = i32.shl(length, shift);
  const bytes = i32.and(i32.add(elements, int(ObjectLayout.elements + 7)), int(~7));
  return after(
    [
      seldom(i32.gtU(length, int(MAX_INLINE_LENGTH)), otherwise),
      i32.store(array.tee(allocate(machine, type, bytes, otherwise)), length, ObjectLayout.length),
    ],
    array.get,
  );
}

const arrayLoad = (storage: Storage): Operation => operationFor(elementLoad(storage));
const arrayStore = <Type extends ValueType>(...args: Parameters<typeof elementStore<Type>>): Operation =>
  operationFor(elementStore(...args));

const newArray = defineOperation(["i32"], "i32", (machine, length) =>
  allocateArray(machine, machine.x, length, machine.exit(Exit.allocate, machine.x, length)),
);
const [loadInt, loadLong, storeInt, storeLong] = [arrayLoad(INT), arrayLoad(LONG), arrayStore(INT), arrayStore(LONG)];
const storeShort = arrayStore(SHORT);

/** Where a bytecode names a class, `x` is that class; for a new array it is the array's. */
export const OBJECT_ACCESS = {
  iaload: loadInt,
  laload: loadLong,
  faload: loadInt,
  daload: loadLong,
  aaload: loadInt,
  baload: arrayLoad(BYTE),
  caload: arrayLoad(CHAR),
  saload: arrayLoad(SHORT),
  iastore: storeInt,
  lastore: storeLong,
  fastore: storeInt,
  dastore: storeLong,
  aastore: arrayStore(REFERENCE, checkElement),
  bastore: arrayStore(BYTE, narrowElement),
  castore: storeShort,
  sastore: storeShort,
  arraylength: defineOperation(["i32"], "i32", (machine, array) =>
    after([machine.requireNonNull(array)], lengthOf(array)),
  ),
  new: defineOperation([], "i32", (machine) =>
    allocate(
      machine,
      machine.x,
      i32.load(machine.x, ClassLayout.instanceBytes),
      machine.exit(Exit.allocate, machine.x),
    ),
  ),
  newarray: newArray,
  anewarray: newArray,
  checkcast: defineOperation(["i32"], "i32", (machine, object) => {
    const fail = machine.exit(Exit.classCast, classOf(object), machine.x);
    return after([when(object, machine.unlessInstance(object, machine.x, fail))], object);
  }),
  instanceof: defineOperation(["i32"], "i32", (machine, object) => isInstance(machine, object, machine.x)),
} satisfies Partial<Record<Mnemonic, Operation>>;

export function isInstance(machine: Emitter, object: I32, type: I32): I32 {
  const result = machine.temporary();
  const test = when(object, result.set(int(1)), machine.unlessInstance(object, type, result.set(int(0))));
  return after([result.set(int(0)), test], result.get);
}

/** The lengths start at `a`, and `b` counts them. */
export const allocateNested = defineOp((machine) => machine.exit(Exit.allocateNested, machine.x));
