import { slotsOf } from "../../classfile/descriptors.ts";
import { Instruction } from "../interpreter/instruction.ts";
import type { Memory } from "../memory/memory.ts";
import { findNativeTable } from "../natives/index.ts";
import type { NativeFunction } from "../natives/native.ts";
import { omissionOf } from "../natives/omissions.ts";
import type { Vm } from "../vm.ts";
import type { Method } from "./method.ts";
import { langError } from "./requests.ts";
import type { JavaThread } from "./threads.ts";

type Value = number | bigint | boolean;

interface Binding {
  readonly native: NativeFunction;
  /** Each reads one argument from the frame at that address. */
  readonly readers: readonly ((fp: number) => Value)[];
  readonly resultLetter: string;
  readonly resultOffset: number;
}

function readerFor({ i32, view }: Memory, letter: string, offset: number): (fp: number) => Value {
  if (letter === "Z") return (fp) => i32[(fp + offset) >> 2] !== 0;
  if (letter === "J") return (fp) => view.getBigInt64(fp + offset, true);
  if (letter === "F") return (fp) => view.getFloat32(fp + offset, true);
  if (letter === "D") return (fp) => view.getFloat64(fp + offset, true);
  return (fp) => i32[(fp + offset) >> 2];
}

/** Most natives have few arguments, and are called without an array of them. */
function apply(vm: Vm, { native, readers }: Binding, fp: number): unknown {
  switch (readers.length) {
    case 0:
      return native(vm);
    case 1:
      return native(vm, readers[0](fp));
    case 2:
      return native(vm, readers[0](fp), readers[1](fp));
    default:
      return native(vm, ...readers.map((read) => read(fp)));
  }
}

/** Binds native methods to their functions, and passes arguments and results. */
export class NativeCalls {
  private readonly vm: Vm;
  private readonly bindings = new Map<Method, Binding>();
  private readonly registered = new Map<string, NativeFunction>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** As JNI's `RegisterNatives`, for the class of that internal name in any loader. No function unbinds it. */
  register(className: string, declaration: string, native: NativeFunction | undefined): void {
    if (native) this.registered.set(`${className}.${declaration}`, native);
    else this.registered.delete(`${className}.${declaration}`);
    for (const method of this.bindings.keys()) if (method.owner.name === className) this.bindings.delete(method);
  }

  /** Calls the native of the thread's top frame, and moves on to its return. */
  call(thread: JavaThread): void {
    const { vm } = this;
    const method = vm.code.methodAt(thread.pc);
    const binding = this.bindings.get(method) ?? this.bind(method);
    const result = apply(vm, binding, thread.fp) as Value;
    if (binding.resultLetter !== "V")
      vm.memory.writeSlot(binding.resultLetter, thread.fp + binding.resultOffset, result);
    thread.pc += Instruction.size;
  }

  private ownFunction(method: Method, declaration: string): NativeFunction {
    const { owner } = method;
    const table = findNativeTable(this.vm.release, owner.name, declaration);
    const obstacle = table?.obstacle?.(this.vm, method);
    const native = table?.functions[declaration];
    if (native && !obstacle && this.vm.loaders.isPrivileged(owner.loader)) return native;
    const reason = obstacle ?? omissionOf(owner.name, method.name)?.reason;
    throw langError("UnsatisfiedLinkError", `'${method.signature}'${reason ? `: ${reason}` : ""}`);
  }

  private bind(method: Method): Binding {
    const declaration = `${method.isStatic ? "static " : ""}${method.name}${method.descriptor}`;
    const native = this.registered.get(`${method.owner.name}.${declaration}`) ?? this.ownFunction(method, declaration);
    let offset = 0;
    const readers = Array.from(method.argumentLetters, (letter) => {
      const reader = readerFor(this.vm.memory, letter, offset);
      offset += slotsOf(letter) * 4;
      return reader;
    });
    const binding = {
      native,
      readers,
      resultLetter: method.type.returnType[0],
      resultOffset: method.stackSlot * 4,
    };
    this.bindings.set(method, binding);
    this.vm.hooks.nativeBind?.(method);
    return binding;
  }
}
