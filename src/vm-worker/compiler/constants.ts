// What the compiler learns by looking at the heap.

import { isReference } from "../../classfile/descriptors.ts";
import { Access } from "../../classfile/types.ts";
import { int } from "../interpreter/emitter.ts";
import { HEAP_START, type Ref } from "../memory/layout.ts";
import type { Field } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import type { Expr, I32, ValueType } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Compilation } from "./compilation.ts";
import { keyOf } from "./state.ts";
import { exactly, type Value } from "./values.ts";

export const INVOKE_PACKAGE = "java/lang/invoke";

/** Null and the mirrors of classes never move. For any other `find` gives code that finds it. */
function certainly({ vm, builder }: Compilation, object: Ref, find: () => Value): Value {
  const value = object < HEAP_START ? builder.constant(object) : find();
  if (object === 0) return value;
  const type = vm.objects.classOf(object);
  value.facts = exactly(type);
  value.likelyObject = object;
  value.isCertain = true;
  if (type.component) builder.state.bounds.set(keyOf(value, 0), builder.constant(vm.arrays.length(object)));
  return value;
}

/** The object that a word outside the heap holds for good. No collection happens while compiled code runs. */
export function constantObject(compilation: Compilation, address: number): Value {
  const { vm, builder, constantObjects } = compilation;
  const find = (): Value => constantObjects.get(address) ?? builder.value("i32", i32.load(int(0), address));
  const value = certainly(compilation, vm.memory.reference(address), find);
  constantObjects.set(address, value);
  return value;
}

function constantPrimitive({ vm: { memory }, builder }: Compilation, letter: string, address: number): Value {
  if (letter === "J" || letter === "D") return builder.constant(memory.word(address), memory.word(address + 4));
  return builder.constant(Number(memory.read(letter === "F" ? "I" : letter, address)));
}

/** As on HotSpot, these count as constants. `System`'s streams are final only in name. */
export function finalStatic(compilation: Compilation, field: Field, address: number): Value | undefined {
  const { owner, accessFlags, descriptor } = field;
  if (!(accessFlags & Access.FINAL) || !compilation.vm.initialization.isInitialized(owner)) return undefined;
  if (owner.name === "java/lang/System") return undefined;
  compilation.dependencies.add(owner);
  return isReference(descriptor)
    ? constantObject(compilation, address)
    : constantPrimitive(compilation, descriptor, address);
}

/** The library never changes the final fields of its method and var handles, except for a handle's form. */
export function finalOfHandle(compilation: Compilation, object: Value, field: Field, load: I32): Value | undefined {
  const { vm, builder } = compilation;
  const { owner, accessFlags, name, descriptor, offset } = field;
  const holder = object.isCertain ? (object.likelyObject as Ref) : undefined;
  const isFixed = accessFlags & Access.FINAL && owner.isBoot && owner.packageName === INVOKE_PACKAGE && name !== "form";
  if (!holder || !isFixed || !vm.objects.classOf(holder).isSubclassOf(owner)) return undefined;
  if (!isReference(descriptor)) return constantPrimitive(compilation, descriptor, holder + offset);
  return certainly(compilation, vm.memory.reference(holder + offset), () => builder.computeIfUsed("i32", () => load));
}

export function guessAt({ memory }: Vm, value: Value, address: number, holdsReference: boolean): void {
  if (value.isCertain || value.constant !== undefined) return;
  if (holdsReference) value.likelyObject = memory.reference(address) || undefined;
  else value.likelyInt = memory.word(address);
}

/** A field of a reference that is not null. With `guesses`, it predicts the field's value from the likely object's. */
export function readField(
  { vm, builder }: Compilation,
  object: Value,
  offset: number,
  type: ValueType,
  load: Expr,
  guesses: boolean,
): Value {
  const value = builder.state.contents.get(keyOf(object, offset)) ?? builder.computeIfUsed(type, () => load);
  builder.state.contents.set(keyOf(object, offset), value);
  const holder = guesses && object.likelyObject && vm.objects.classOf(object.likelyObject);
  if (holder && type === "i32" && offset % 4 === 0 && offset < holder.instanceBytes)
    guessAt(vm, value, (object.likelyObject as Ref) + offset, holder.referenceOffsets.includes(offset));
  return value;
}
