import { NULL, type Ref } from "../../../../memory/layout.ts";
import { box, unbox, type Value, widen } from "../../../../runtime/boxes.ts";
import type { JavaClass } from "../../../../runtime/java-class.ts";
import { type JavaError, langError, nonNull } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

/** JVMS 4.3.2. */
const MAX_DIMENSIONS = 255;

function illegalArgument(message?: string): JavaError {
  return langError("IllegalArgumentException", message);
}

function componentOf(vm: Vm, array: Ref): JavaClass {
  const { component } = vm.objects.classOf(nonNull(array));
  if (component === undefined) throw illegalArgument("Argument is not an array");
  return component;
}

function primitiveLetterOf(vm: Vm, array: Ref): string {
  const { isPrimitive, descriptor } = componentOf(vm, array);
  if (!isPrimitive) throw illegalArgument("Argument is not an array of primitive type");
  return descriptor;
}

function addressOf(vm: Vm, array: Ref, index: number): number {
  if (index < 0 || index >= vm.arrays.length(array)) throw langError("ArrayIndexOutOfBoundsException");
  return vm.arrays.elementAddress(array, index);
}

function getter<T extends Value = number>(to: string): (vm: Vm, array: Ref, index: number) => T {
  return (vm, array, index) => {
    const from = primitiveLetterOf(vm, array);
    return widen(vm.memory.read(from, addressOf(vm, array, index)), from, to) as T;
  };
}

function setter(from: string): (vm: Vm, array: Ref, index: number, value: Value) => void {
  return (vm, array, index, value) => {
    const to = primitiveLetterOf(vm, array);
    vm.memory.write(to, addressOf(vm, array, index), widen(value, from, to));
  };
}

function set(vm: Vm, array: Ref, index: number, value: Ref): void {
  const component = componentOf(vm, array);
  const address = addressOf(vm, array, index);
  if (component.isPrimitive) vm.memory.write(component.descriptor, address, unbox(vm, value, component.descriptor));
  else if (value === NULL || vm.objects.classOf(value).isAssignableTo(component)) vm.arrays.set(array, index, value);
  else throw illegalArgument("array element type mismatch");
}

function create(vm: Vm, componentMirror: Ref, lengths: readonly number[]): Ref {
  const component = vm.classes.ofMirror(nonNull(componentMirror));
  const negative = lengths.find((length) => length < 0);
  if (negative !== undefined) throw langError("NegativeArraySizeException", String(negative));
  const dimensions = component.descriptor.search(/[^[]/) + lengths.length;
  if (component.descriptor === "V" || lengths.length === 0 || dimensions > MAX_DIMENSIONS) throw illegalArgument();
  const type = lengths.reduce((inner) => vm.loading.arrayOf(inner), component);
  return vm.arrays.createNested(type, lengths);
}

export const arrayNatives = natives("java/lang/reflect/Array", {
  "static getLength(Ljava/lang/Object;)I": (vm, array) => {
    componentOf(vm, array);
    return vm.arrays.length(array);
  },
  "static get(Ljava/lang/Object;I)Ljava/lang/Object;": (vm, array, index) => {
    const [letter] = componentOf(vm, array).descriptor;
    return box(vm, letter, vm.memory.read(letter, addressOf(vm, array, index)));
  },
  "static getBoolean(Ljava/lang/Object;I)Z": (vm, array, index) => getter("Z")(vm, array, index) !== 0,
  "static getByte(Ljava/lang/Object;I)B": getter("B"),
  "static getChar(Ljava/lang/Object;I)C": getter("C"),
  "static getShort(Ljava/lang/Object;I)S": getter("S"),
  "static getInt(Ljava/lang/Object;I)I": getter("I"),
  "static getLong(Ljava/lang/Object;I)J": getter<bigint>("J"),
  "static getFloat(Ljava/lang/Object;I)F": getter("F"),
  "static getDouble(Ljava/lang/Object;I)D": getter("D"),
  "static set(Ljava/lang/Object;ILjava/lang/Object;)V": set,
  "static setBoolean(Ljava/lang/Object;IZ)V": (vm, array, index, value) => setter("Z")(vm, array, index, Number(value)),
  "static setByte(Ljava/lang/Object;IB)V": setter("B"),
  "static setChar(Ljava/lang/Object;IC)V": setter("C"),
  "static setShort(Ljava/lang/Object;IS)V": setter("S"),
  "static setInt(Ljava/lang/Object;II)V": setter("I"),
  "static setLong(Ljava/lang/Object;IJ)V": setter("J"),
  "static setFloat(Ljava/lang/Object;IF)V": setter("F"),
  "static setDouble(Ljava/lang/Object;ID)V": setter("D"),
  "static newArray(Ljava/lang/Class;I)Ljava/lang/Object;": (vm, component, length) => create(vm, component, [length]),
  "static multiNewArray(Ljava/lang/Class;[I)Ljava/lang/Object;": (vm, component, lengths) =>
    create(vm, component, [...vm.arrays.ints(nonNull(lengths))]),
});
