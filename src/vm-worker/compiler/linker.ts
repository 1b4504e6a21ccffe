import { HOST_IMPORT, hostImportFor } from "../interpreter/host-calls.ts";
import { Exit } from "../interpreter/instruction.ts";
import { takeSlowPath } from "../interpreter/slow-paths.ts";
import { Register } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { encodeModule, type WasmFunction } from "../wasm/module.ts";
import { TABLE_TYPES } from "./convention.ts";
import { encodeDriver } from "./driver.ts";

const FIRST_TABLE_SIZE = 256;
const MOST_SHARERS = 200;
/** A hot spot has sixteen bits for its slot. */
export const MOST_SLOTS = 1 << 16;

/** Every VM of a worker shares it. */
let driver: { module: WebAssembly.Module; bytes: number } | undefined;

function newTable(initial: number): WebAssembly.Table {
  return new WebAssembly.Table({ element: "anyfunc", initial });
}

/** Several functions, since a module costs more than a small function does. It fits any VM that has the same past. */
export interface CodeModule {
  readonly wasm: WebAssembly.Module;
  readonly seesTable: boolean;
  readonly byteLength: number;
}

export function makeModule(functions: readonly WasmFunction[], seesTable: boolean): CodeModule {
  const wasm = new WebAssembly.Module(encodeModule({ functions, tableTypes: TABLE_TYPES }));
  return { wasm, seesTable, byteLength: functions.reduce((sum, { body }) => sum + body.bytes.length, 0) };
}

/** Joins compiled code to the engine: the driver, and the table through which all calls go. */
export class Linker {
  private readonly vm: Vm;
  private readonly table = newTable(FIRST_TABLE_SIZE);
  private readonly driver: WebAssembly.Exports;
  private readonly freeSlots: number[] = [];
  private slotCount = TABLE_TYPES.length;
  private sharers = 0;

  constructor(vm: Vm) {
    this.vm = vm;
    const { engine, memory } = vm;
    if (driver === undefined) {
      const bytes = encodeDriver();
      driver = { module: new WebAssembly.Module(bytes), bytes: bytes.length };
    }
    const shared = { memory: memory.wasm, table: this.table };
    const own = {
      [HOST_IMPORT.name]: hostImportFor(vm),
      interpret: engine.interpret,
      slowPath: this.slowPath.bind(this),
    };
    const { exports } = new WebAssembly.Instance(driver.module, { vm: { ...shared, ...own } });
    this.driver = exports;
    this.withDriver(this.table);
    engine.enter = exports.enter as typeof engine.enter;
    engine.announce({ name: "compiled code's driver", bytes: driver.bytes });
  }

  takeSlot(): number {
    const slot = this.freeSlots.pop() ?? this.slotCount++;
    if (slot >= this.table.length) this.table.grow(this.table.length);
    return slot;
  }

  /** Before any other is taken. */
  takeSlots(slots: ReadonlySet<number>): void {
    const taken = Array.from({ length: Math.max(0, ...slots) + 1 - this.slotCount }, () => this.takeSlot());
    this.freeSlots.push(...taken.filter((slot) => !slots.has(slot)));
  }

  /** The host frees a module once none of its functions is in the table. */
  freeSlot(slot: number): void {
    this.table.set(slot, null);
    this.freeSlots.push(slot);
  }

  /**
   * Whether one more module may import the table, which makes its calls twice as quick. Node 20 copies the table for
   * each that does, and never frees it.
   */
  get mayShareTable(): boolean {
    return this.sharers < MOST_SHARERS;
  }

  link({ wasm, seesTable }: CodeModule, functions: Iterable<{ name: string; slot: number }>): void {
    const table = seesTable ? this.table : this.withDriver(newTable(TABLE_TYPES.length));
    const { exports } = new WebAssembly.Instance(wasm, { vm: { memory: this.vm.memory.wasm, table } });
    for (const { name, slot } of functions) this.table.set(slot, exports[name]);
    if (seesTable) this.sharers++;
  }

  private withDriver(table: WebAssembly.Table): WebAssembly.Table {
    for (const [slot, { name }] of TABLE_TYPES.entries()) table.set(slot, this.driver[name]);
    return table;
  }

  /**
   * Takes a slow path while compiled frames wait on the host's stack. Gives new fuel, or 0 if they must be abandoned.
   * A request that is thrown abandons them too, on its way to the run loop.
   */
  private slowPath(exit: number): number {
    const { vm } = this;
    const { engine, memory } = vm;
    // These are the run loop's business.
    if (exit <= Exit.patched || exit === Exit.methodEntry || exit === Exit.noRoom) {
      memory.setWord(Register.exit, exit);
      return 0;
    }
    const { thread } = vm;
    const { stackStart } = thread;
    engine.countTicks();
    engine.isDisturbed = false;
    takeSlowPath(vm, thread, exit);
    const fuel = engine.refuel();
    memory.setWord(Register.fuel, fuel);
    if (
      !engine.isDisturbed &&
      vm.scheduler.current === thread &&
      thread.stackStart === stackStart &&
      !vm.isHeld(thread)
    )
      return fuel;
    memory.setWord(Register.exit, Exit.none);
    return 0;
  }
}
