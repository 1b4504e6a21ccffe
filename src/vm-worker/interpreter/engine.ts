import { Register, ThreadLayout } from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Hooks } from "../runtime/hooks.ts";
import { block, branchTable, Label, loop, type Statement } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import { encodeModule, type WasmFunction } from "../wasm/module.ts";
import { enterCallee } from "./calls.ts";
import { HANDLERS } from "./handlers.ts";
import { Exit, Instruction, PATCHED } from "./instruction.ts";
import { int, Machine, setRegister } from "./machine.ts";

/** Runs the thread in `Register.thread` for at most `fuel` ticks, and gives an `Exit`. */
type Interpret = (fuel: number) => number;

/** A `br_table` over every handler. The single variant runs one instruction, patched or not. */
function interpreter(single: boolean): WasmFunction {
  const machine = new Machine(single);
  const patched = new Label();
  const labels = HANDLERS.map(() => new Label());
  const op = i32.load16U(machine.pc.get, Instruction.op);
  let body: Statement = [block(patched, branchTable(single ? i32.and(op, int(PATCHED - 1)) : op, labels, patched))];
  body = [body, machine.exit(Exit.patched)];
  HANDLERS.forEach((handler, index) => {
    machine.startHandler();
    body = [block(labels[index], body), handler(machine)];
  });
  machine.startHandler();
  return {
    name: "interpret",
    parameterCount: 1,
    result: "i32",
    locals: machine.locals,
    body: [
      machine.pc.set(i32.load(machine.thread, ThreadLayout.pc)),
      machine.fp.set(i32.load(machine.thread, ThreadLayout.fp)),
      block(machine.exitLabel, loop(machine.dispatchLabel, block(machine.callLabel, body), enterCallee(machine))),
      i32.store(machine.thread, machine.pc.get, ThreadLayout.pc),
      i32.store(machine.thread, machine.fp.get, ThreadLayout.fp),
      setRegister(Register.fuel, machine.fuel.get),
      machine.exitReason.get,
    ],
  };
}

/** A WebAssembly module that the VM has generated for itself. */
export interface GeneratedCode {
  readonly name: string;
  readonly bytes: number;
}

/** Every VM of a worker shares the compiled modules, and so the host's optimization of them. */
const modules = new Map<boolean, { module: WebAssembly.Module; bytes: number }>();

function compile(single: boolean): { module: WebAssembly.Module; bytes: number } {
  const encoded = encodeModule([interpreter(single)]);
  return { module: new WebAssembly.Module(encoded), bytes: encoded.length };
}

export class Engine {
  readonly run: Interpret;
  readonly generated: GeneratedCode[] = [];
  private readonly memory: Memory;
  private readonly hooks: Hooks;
  private single: Interpret | undefined;

  constructor(memory: Memory, hooks: Hooks) {
    this.memory = memory;
    this.hooks = hooks;
    this.run = this.instantiate(false);
  }

  /** Runs one instruction. A short program may never need this, so it is built when first used. */
  step(fuel: number): number {
    this.single ??= this.instantiate(true);
    return this.single(fuel);
  }

  private instantiate(single: boolean): Interpret {
    const compiled = modules.get(single) ?? compile(single);
    modules.set(single, compiled);
    const code = { name: single ? "single-step interpreter" : "interpreter", bytes: compiled.bytes };
    this.generated.push(code);
    this.hooks.codeGenerated?.(code);
    return new WebAssembly.Instance(compiled.module, { vm: { memory: this.memory.wasm } }).exports
      .interpret as Interpret;
  }
}
