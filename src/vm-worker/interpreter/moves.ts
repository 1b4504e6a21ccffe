// Loads, stores, constants and stack shuffles, where they do not fuse into an operation.

import type { Mnemonic } from "../../classfile/opcodes.ts";
import type { I32, Statement } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import { defineOp, type Op } from "./handlers.ts";
import { Exit } from "./instruction.ts";
import type { Machine } from "./machine.ts";

export const nop = defineOp((machine) => machine.next());

/** `x` is the op that it will become, or 0 where resolution chooses. */
export const unresolved = defineOp((machine) => machine.exit(Exit.unresolved));

function writeAll(machine: Machine, values: readonly I32[]): Statement {
  const base = machine.temporary();
  const held = values.map(() => machine.temporary());
  return [
    base.set(machine.slotAddress("a")),
    values.map((value, index) => held[index].set(value)),
    held.map((local, index) => i32.store(base.get, local.get, index * 4)),
    machine.next(),
  ];
}

/** `MOVES[n]` copies n + 1 slots, which `b`, `c`, `x` and `y` name, to those from `a` on. */
export const MOVES = [1, 2, 3, 4].map((count) =>
  defineOp((machine) => {
    const sources = (["b", "c", machine.x, machine.y] as const).slice(0, count);
    return writeAll(
      machine,
      sources.map((source) => machine.read(source)),
    );
  }),
);

/** `MOVES_THEN_CONSTANT[n]` copies n slots likewise, and puts the constant after them. */
export const MOVES_THEN_CONSTANT = [0, 1, 2, 3].map((count) =>
  defineOp((machine) => {
    const sources = (["b", "c", machine.x] as const).slice(0, count);
    return writeAll(machine, [...sources.map((source) => machine.read(source)), machine.y]);
  }),
);

export const moveWide = defineOp((machine) => [machine.write("a", machine.read("b", "i64"), "i64"), machine.next()]);

export const constantWide = defineOp((machine) => [machine.write("a", machine.constant("i64"), "i64"), machine.next()]);

export interface Shuffle {
  readonly op: Op;
  readonly taken: number;
  readonly given: number;
  /** From slot `a` up, which of the slots that were there each becomes. */
  readonly order: readonly number[];
}

function shuffle(...order: number[]): Shuffle {
  const op = defineOp((machine) =>
    writeAll(
      machine,
      order.map((index) => i32.load(machine.slotAddress("a"), index * 4)),
    ),
  );
  return { op, taken: Math.max(...order) + 1, given: order.length, order };
}

export const SHUFFLES = {
  dup_x1: shuffle(1, 0, 1),
  dup_x2: shuffle(2, 0, 1, 2),
  dup2: shuffle(0, 1, 0, 1),
  dup2_x1: shuffle(1, 2, 0, 1, 2),
  dup2_x2: shuffle(2, 3, 0, 1, 2, 3),
  swap: shuffle(1, 0),
} satisfies Partial<Record<Mnemonic, Shuffle>>;
