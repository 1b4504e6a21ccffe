import { Register, ThreadLayout } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { encodeBody } from "../wasm/body.ts";
import { block, branchTable, Label, loop, type Statement } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import { encodeModule, type WasmFunction } from "../wasm/module.ts";
import { enterCallee } from "./calls.ts";
import { int, setRegister } from "./emitter.ts";
import { HANDLERS } from "./handlers.ts";
import { HOST_IMPORT, hostImportFor } from "./host-calls.ts";
import { Exit, Instruction, PATCHED } from "./instruction.ts";
import { Machine } from "./machine.ts";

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
    body = [block(labels[index], body), handler(machine)];
  });
  return {
    name: "interpret",
    parameters: ["i32"],
    result: "i32",
    body: encodeBody(
      [
        machine.pc.set(i32.load(machine.thread, ThreadLayout.pc)),
        machine.fp.set(i32.load(machine.thread, ThreadLayout.fp)),
        block(machine.exitLabel, loop(machine.dispatchLabel, block(machine.callLabel, body), enterCallee(machine))),
        i32.store(machine.thread, machine.pc.get, ThreadLayout.pc),
        i32.store(machine.thread, machine.fp.get, ThreadLayout.fp),
        setRegister(Register.fuel, machine.fuel.get),
        machine.exitReason.get,
      ],
      1,
    ),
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
  const encoded = encodeModule({ functions: [interpreter(single)], imports: [HOST_IMPORT] });
  return { module: new WebAssembly.Module(encoded), bytes: encoded.length };
}

const EARLY_TICKS = 64;
/** About what a native or a resolution takes, in ticks of compiled code. */
const SLOW_PATH_TICKS = 200;

/** Runs the current thread, and counts its ticks. */
export class Engine {
  readonly generated: GeneratedCode[] = [];
  /** The tick count at which the run loop wants to return. */
  sliceEnd = 0;
  mayEndEarly = false;
  /** Where compiled code has ended a slice. */
  lastStop: { readonly ticks: number; readonly pc: number; readonly level: number } | undefined;
  /** Whether something has happened that compiled code, if it waits on the host's stack, does not expect. */
  isDisturbed = false;
  readonly interpret: Interpret;
  /** What `run` calls. The compiler puts a driver here that can also enter compiled code. */
  enter: Interpret;
  private readonly vm: Vm;
  private readonly lastTick: Float64Array;
  private single: Interpret | undefined;

  constructor(vm: Vm) {
    this.vm = vm;
    this.lastTick = new Float64Array(vm.memory.wasm.buffer, Register.lastTick, 1);
    this.interpret = this.instantiate(false);
    this.enter = this.interpret;
  }

  /** The ticks until the run loop has something to do, if that is not overdue. */
  get fuel(): number {
    const { scheduler, collector } = this.vm;
    return Math.min(this.sliceEnd, scheduler.state.quantumEnd, collector.dueTick) - scheduler.state.ticks;
  }

  /** Gives an `Exit`. */
  run(): number {
    const exit = this.enter(this.refuel());
    this.countTicks();
    return exit;
  }

  /** Runs one instruction. A short program may never need this, so it is built when first used. */
  step(): number {
    const { state } = this.vm.scheduler;
    this.single ??= this.instantiate(true);
    this.lastTick[0] = state.ticks + 1;
    const exit = this.single(1);
    if (exit === Exit.outOfTicks) state.ticks++;
    return exit;
  }

  refuel(): number {
    const fuel = Math.max(1, this.fuel);
    const lastTick = this.vm.scheduler.state.ticks + fuel;
    this.lastTick[0] = lastTick;
    const { memory, hooks, probes } = this.vm;
    const isWatched = hooks.exception !== undefined || hooks.exceptionCatch !== undefined || probes.watchesExits;
    memory.i32[Register.isUnwindingWatched >> 2] = Number(isWatched);
    memory.i32[Register.earlyStop >> 2] = this.mayEndEarly && lastTick === this.sliceEnd ? EARLY_TICKS : 0;
    return fuel;
  }

  /** A slice that is sized for compiled code would otherwise last for seconds once the program loads classes. */
  chargeSlowPath(): void {
    if (this.mayEndEarly) this.sliceEnd -= SLOW_PATH_TICKS;
  }

  /** Brings the tick count up to `Register.fuel`. */
  countTicks(): void {
    const { scheduler, memory } = this.vm;
    scheduler.state.ticks = this.lastTick[0] - memory.i32[Register.fuel >> 2];
  }

  announce(code: GeneratedCode): void {
    this.generated.push(code);
    this.vm.hooks.codeGenerated?.(code);
  }

  private instantiate(single: boolean): Interpret {
    const compiled = modules.get(single) ?? compile(single);
    modules.set(single, compiled);
    this.announce({ name: single ? "single-step interpreter" : "interpreter", bytes: compiled.bytes });
    const imports = { vm: { memory: this.vm.memory.wasm, host: hostImportFor(this.vm) } };
    return new WebAssembly.Instance(compiled.module, imports).exports.interpret as Interpret;
  }
}
