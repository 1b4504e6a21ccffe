import { CELLS, NULL, type Ref, Register } from "./layout.ts";
import type { Memory } from "./memory.ts";

/** The address of a word that holds a reference, which the collector keeps up to date. */
export type Cell = number & { readonly brand: "Cell" };

/** What keeps a cell's object alive: the VM, nothing, or else the class whose mirror stands in its place. */
export const Holder = { vm: 0, none: 1 } as const;

const CELL_BYTES = 8;
/** A cell's second word is its holder, or in a free cell the next free one. */
const HOLDER = 4;

/** References that the VM keeps: constants, loaders, modules and linked call sites. */
export class Cells {
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  create(reference: Ref, holder: number = Holder.vm): Cell {
    const free = this.memory.word(Register.freeCell);
    if (free !== 0) this.memory.setWord(Register.freeCell, this.memory.word(free + HOLDER));
    const cell = (free || this.memory.take(CELLS, CELL_BYTES)) as Cell;
    this.set(cell, reference);
    this.memory.setWord(cell + HOLDER, holder);
    return cell;
  }

  release(cell: Cell): void {
    this.set(cell, NULL);
    this.memory.setWord(cell + HOLDER, this.memory.word(Register.freeCell));
    this.memory.setWord(Register.freeCell, cell);
  }

  get(cell: Cell): Ref {
    return this.memory.reference(cell);
  }

  set(cell: Cell, reference: Ref): void {
    this.memory.setWord(cell, reference);
  }

  /** Those that hold an object. */
  forEach(visit: (cell: Cell, holder: number) => void): void {
    const { i32 } = this.memory;
    for (let cell = CELLS.start, end = this.memory.word(CELLS.topAddress); cell < end; cell += CELL_BYTES)
      if (i32[cell >> 2] !== NULL) visit(cell as Cell, i32[(cell + HOLDER) >> 2]);
  }
}

/** A reference that TypeScript holds while Java runs. The collector updates it until it is released. */
export interface Handle {
  reference: Ref;
  /** A weak one keeps nothing alive, and becomes null when its object dies. */
  readonly weak: boolean;
}

/** Handles are outside the VM's state: a checkpoint has none. */
export class Handles {
  readonly live = new Set<Handle>();

  create(reference: Ref, weak = false): Handle {
    const handle = { reference, weak };
    this.live.add(handle);
    return handle;
  }

  release(handle: Handle): void {
    this.live.delete(handle);
  }
}
