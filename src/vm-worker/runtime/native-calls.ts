import { Instruction } from "../interpreter/instruction.ts";
import { NATIVE_TABLES } from "../natives/index.ts";
import type { NativeFunction } from "../natives/native.ts";
import type { Vm } from "../vm.ts";
import type { Method } from "./method.ts";
import { langError } from "./requests.ts";
import type { JavaThread } from "./threads.ts";

interface Binding {
  readonly native: NativeFunction;
  readonly argumentLetters: string;
  readonly resultLetter: string;
  readonly resultOffset: number;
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
    const { memory } = vm;
    const method = vm.code.methodAt(thread.pc);
    const { native, argumentLetters, resultLetter, resultOffset } = this.bindings.get(method) ?? this.bind(method);
    const args: (number | bigint | boolean)[] = [];
    for (let index = 0, address = thread.fp; index < argumentLetters.length; index++) {
      const letter = argumentLetters[index];
      args.push(letter === "Z" ? memory.word(address) !== 0 : memory.readSlot(letter, address));
      address += letter === "J" || letter === "D" ? 8 : 4;
    }
    const result = native(vm, ...args);
    if (resultLetter !== "V")
      memory.writeSlot(resultLetter, thread.fp + resultOffset, result as number | bigint | boolean);
    thread.pc += Instruction.size;
  }

  private bind(method: Method): Binding {
    const { owner } = method;
    const declaration = `${method.isStatic ? "static " : ""}${method.name}${method.descriptor}`;
    const tables = this.vm.loaders.isPrivileged(owner.loader)
      ? NATIVE_TABLES.filter((table) => table.className === owner.name)
      : [];
    const native =
      this.registered.get(`${owner.name}.${declaration}`) ??
      tables.map((table) => table.functions[declaration]).find((each) => each !== undefined);
    if (native === undefined) throw langError("UnsatisfiedLinkError", `'${method.signature}'`);
    const { argumentLetters } = method;
    const binding = {
      native,
      argumentLetters,
      resultLetter: method.type.returnType[0],
      resultOffset: method.stackSlot * 4,
    };
    this.bindings.set(method, binding);
    this.vm.hooks.nativeBind?.(method);
    return binding;
  }
}
