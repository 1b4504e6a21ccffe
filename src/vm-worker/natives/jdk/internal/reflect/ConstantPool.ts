import { type ConstantPool, Tag } from "../../../../../classfile/constant-pool.ts";
import { u2At } from "../../../../../classfile/cursor.ts";
import { NULL, type Ref } from "../../../../memory/layout.ts";
import type { JavaClass } from "../../../../runtime/java-class.ts";
import { prepareExecutable, prepareField } from "../../../../runtime/reflection.ts";
import { langError } from "../../../../runtime/requests.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

function poolOf({ classes }: Vm, mirror: Ref): ConstantPool {
  return classes.describedVersion(classes.ofMirror(mirror)).constantPool;
}

/** For the indices that format checking leaves to reflection. */
export function withEntry(pool: ConstantPool, index: number, ...tags: number[]): ConstantPool {
  if (index <= 0 || index >= pool.count)
    throw langError("IllegalArgumentException", "Constant pool index out of bounds");
  if (tags.length > 0 && !tags.includes(pool.tag(index)))
    throw langError("IllegalArgumentException", "Wrong type at constant pool index");
  return pool;
}

function poolWith(vm: Vm, mirror: Ref, index: number, ...tags: number[]): ConstantPool {
  return withEntry(poolOf(vm, mirror), index, ...tags);
}

const METHODS = [Tag.Methodref, Tag.InterfaceMethodref];
const MEMBERS = [Tag.Fieldref, ...METHODS];

type Finder = (vm: Vm, mirror: Ref, index: number) => JavaClass | undefined;
type Getter = (vm: Vm, self: Ref, mirror: Ref, index: number) => Ref;

const load: Finder = (vm, mirror, index) =>
  vm.loading.load(vm.classes.ofMirror(mirror).loader, poolWith(vm, mirror, index, Tag.Class).className(index));

const ifLoaded: Finder = (vm, mirror, index) =>
  vm.loaders.find(vm.classes.ofMirror(mirror).loader, poolWith(vm, mirror, index, Tag.Class).className(index));

function withSupertypes(type: JavaClass): JavaClass[] {
  return [type, ...[type.superclass ?? [], type.interfaces].flat().flatMap(withSupertypes)];
}

function member(kind: "field" | "method", find: Finder): Getter {
  return (vm, _, mirror, index) => {
    const tags = kind === "field" ? [Tag.Fieldref] : METHODS;
    const { classIndex, name, descriptor } = poolWith(vm, mirror, index, ...tags).member(index);
    const referenced = find(vm, mirror, classIndex);
    if (referenced === undefined) return NULL;
    const found = withSupertypes(referenced)
      .map((type) => vm.classes.shapeOf(type))
      .flatMap(({ fields, methods }) => [...fields, ...methods])
      .find((each) => each.name === name && each.descriptor === descriptor);
    if (found === undefined) throw langError("RuntimeException", `Unable to look up ${kind} in target class`);
    return "version" in found ? prepareExecutable(vm, found)() : prepareField(vm, found)();
  };
}

/** The library reads the values of annotations through this class. Others find a lambda's generic types with it. */
export const constantPoolNatives = natives("jdk/internal/reflect/ConstantPool", {
  "getSize0(Ljava/lang/Object;)I": (vm, _, type) => poolOf(vm, type).count,
  "getIntAt0(Ljava/lang/Object;I)I": (vm, _, type, index) => poolWith(vm, type, index, Tag.Integer).integer(index),
  "getLongAt0(Ljava/lang/Object;I)J": (vm, _, type, index) => poolWith(vm, type, index, Tag.Long).long(index),
  "getFloatAt0(Ljava/lang/Object;I)F": (vm, _, type, index) => poolWith(vm, type, index, Tag.Float).float(index),
  "getDoubleAt0(Ljava/lang/Object;I)D": (vm, _, type, index) => poolWith(vm, type, index, Tag.Double).double(index),
  "getUTF8At0(Ljava/lang/Object;I)Ljava/lang/String;": (vm, _, type, index) =>
    vm.strings.create(poolWith(vm, type, index, Tag.Utf8).utf8(index)),
  "getStringAt0(Ljava/lang/Object;I)Ljava/lang/String;": (vm, _, type, index) =>
    vm.strings.intern(poolWith(vm, type, index, Tag.String).string(index)),
  "getTagAt0(Ljava/lang/Object;I)B": (vm, _, type, index) => poolWith(vm, type, index).tag(index),
  "getClassAt0(Ljava/lang/Object;I)Ljava/lang/Class;": (vm, _, type, index) => load(vm, type, index)?.mirror ?? NULL,
  "getClassAtIfLoaded0(Ljava/lang/Object;I)Ljava/lang/Class;": (vm, _, type, index) =>
    ifLoaded(vm, type, index)?.mirror ?? NULL,
  "getMethodAt0(Ljava/lang/Object;I)Ljava/lang/reflect/Member;": member("method", load),
  "getMethodAtIfLoaded0(Ljava/lang/Object;I)Ljava/lang/reflect/Member;": member("method", ifLoaded),
  "getFieldAt0(Ljava/lang/Object;I)Ljava/lang/reflect/Field;": member("field", load),
  "getFieldAtIfLoaded0(Ljava/lang/Object;I)Ljava/lang/reflect/Field;": member("field", ifLoaded),
  "getClassRefIndexAt0(Ljava/lang/Object;I)I": (vm, _, type, index) =>
    poolWith(vm, type, index, ...MEMBERS).member(index).classIndex,
  "getMemberRefInfoAt0(Ljava/lang/Object;I)[Ljava/lang/String;": (vm, _, type, index) => {
    const { className, name, descriptor } = poolWith(vm, type, index, ...MEMBERS).member(index);
    return vm.arrays.ofStrings([className, name, descriptor]);
  },
  "getNameAndTypeRefIndexAt0(Ljava/lang/Object;I)I": (vm, _, type, index) => {
    const { bytes } = vm.classes.describedVersion(vm.classes.ofMirror(type)).classFile;
    return u2At(bytes, poolWith(vm, type, index, ...MEMBERS, Tag.InvokeDynamic).offsetOf(index) + 2);
  },
  "getNameAndTypeRefInfoAt0(Ljava/lang/Object;I)[Ljava/lang/String;": (vm, _, type, index) => {
    const { name, descriptor } = poolWith(vm, type, index, Tag.NameAndType).nameAndType(index);
    return vm.arrays.ofStrings([name, descriptor]);
  },
});
