import { type ConstantPool, Tag } from "../../../../../classfile/constant-pool.ts";
import type { Ref } from "../../../../memory/layout.ts";
import { langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

function poolOf({ classes }: Vm, mirror: Ref): ConstantPool {
  return classes.describedVersion(classes.ofMirror(mirror)).constantPool;
}

/** The pool of the class whose mirror the library holds, once it is known to have such an entry. */
function poolWith(vm: Vm, mirror: Ref, index: number, tag: number): ConstantPool {
  const pool = poolOf(vm, mirror);
  if (index <= 0 || index >= pool.count)
    throw langError("IllegalArgumentException", "Constant pool index out of bounds");
  if (pool.tag(index) !== tag) throw langError("IllegalArgumentException", "Wrong type at constant pool index");
  return pool;
}

/** The library reads only the values of annotations through this class. */
export const constantPoolNatives = natives("jdk/internal/reflect/ConstantPool", {
  "getSize0(Ljava/lang/Object;)I": (vm, _, type) => poolOf(vm, type).count,
  "getIntAt0(Ljava/lang/Object;I)I": (vm, _, type, index) => poolWith(vm, type, index, Tag.Integer).integer(index),
  "getLongAt0(Ljava/lang/Object;I)J": (vm, _, type, index) => poolWith(vm, type, index, Tag.Long).long(index),
  "getFloatAt0(Ljava/lang/Object;I)F": (vm, _, type, index) => poolWith(vm, type, index, Tag.Float).float(index),
  "getDoubleAt0(Ljava/lang/Object;I)D": (vm, _, type, index) => poolWith(vm, type, index, Tag.Double).double(index),
  "getUTF8At0(Ljava/lang/Object;I)Ljava/lang/String;": (vm, _, type, index) =>
    vm.strings.create(poolWith(vm, type, index, Tag.Utf8).utf8(index)),
});
