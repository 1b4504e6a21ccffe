import { NULL, type Ref } from "../../../memory/layout.ts";
import type { JavaClass } from "../../../runtime/java-class.ts";
import { langError, nonNull } from "../../../runtime/requests.ts";
import type { Vm } from "../../../vm.ts";
import { natives, nothingToDo } from "../../native.ts";

function setStream(name: string): (vm: Vm, stream: Ref) => void {
  return (vm, stream) => {
    const system = vm.bootClass("java/lang/System");
    vm.objects.write(system.mirror, system.field(name), stream);
  };
}

function elementsOf(type: JavaClass, role: string): JavaClass {
  if (type.component) return type.component;
  throw langError("ArrayStoreException", `arraycopy: ${role} type ${type.binaryName} is not an array`);
}

function kindOf(element: JavaClass): string {
  return element.isPrimitive ? element.name : "object array";
}

function checkRange(
  vm: Vm,
  role: string,
  array: Ref,
  element: JavaClass,
  index: number,
  count: number,
): string | undefined {
  const length = vm.arrays.length(array);
  const bounds = `out of bounds for ${kindOf(element)}[${length}]`;
  if (index < 0) return `${role} index ${index} ${bounds}`;
  return index + count > length ? `last ${role} index ${index + count} ${bounds}` : undefined;
}

/** The engine copies between arrays of one class by itself. */
function arraycopy(vm: Vm, source: Ref, sourceIndex: number, target: Ref, targetIndex: number, count: number): void {
  const { objects, arrays, memory } = vm;
  const [sourceType, targetType] = [source, target].map((array) => objects.classOf(nonNull(array)));
  const [from, to] = [elementsOf(sourceType, "source"), elementsOf(targetType, "destination")];
  const mismatch = (name: (element: JavaClass) => string): string =>
    `arraycopy: type mismatch: can not copy ${name(from)}[] into ${name(to)}[]`;
  if (kindOf(from) !== kindOf(to)) throw langError("ArrayStoreException", mismatch(kindOf));
  const check = (length: number): string | undefined =>
    checkRange(vm, "source", source, from, sourceIndex, length) ??
    checkRange(vm, "destination", target, to, targetIndex, length);
  const fault = check(Number.NEGATIVE_INFINITY) ?? (count < 0 ? `length ${count} is negative` : check(count));
  if (fault) throw langError("ArrayIndexOutOfBoundsException", `arraycopy: ${fault}`);

  const [start, destination] = [arrays.elementAddress(source, sourceIndex), arrays.elementAddress(target, targetIndex)];
  vm.recorder?.turns.countBulkWork(count << sourceType.elementShift);
  if (from.isPrimitive) {
    memory.u8.copyWithin(destination, start, arrays.elementAddress(source, sourceIndex + count));
    return;
  }
  let storable = from.isAssignableTo(to) ? count : 0;
  for (; storable < count; storable++) {
    const element = arrays.get(source, sourceIndex + storable);
    if (element !== NULL && !objects.classOf(element).isAssignableTo(to)) break;
  }
  memory.copyReferences(destination, start, storable);
  if (storable === count) return;
  const message = to.isAssignableTo(from)
    ? `arraycopy: element type mismatch: can not cast one of the elements of ${from.binaryName}[] to the type of the destination array, ${to.binaryName}`
    : mismatch((element) => element.binaryName);
  throw langError("ArrayStoreException", message);
}

export const systemNatives = natives("java/lang/System", {
  "static registerNatives()V": nothingToDo,
  "static setIn0(Ljava/io/InputStream;)V": setStream("in"),
  "static setOut0(Ljava/io/PrintStream;)V": setStream("out"),
  "static setErr0(Ljava/io/PrintStream;)V": setStream("err"),
  "static currentTimeMillis()J": ({ clock }) => Math.floor(clock.wallMs()),
  "static nanoTime()J": ({ clock }) => Math.floor(clock.elapsedMs() * 1e6),
  "static arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V": arraycopy,
  "static mapLibraryName(Ljava/lang/String;)Ljava/lang/String;": ({ strings }, name) =>
    strings.create(`lib${strings.read(nonNull(name))}.so`),
});
