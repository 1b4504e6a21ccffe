import { CELLS, NULL, type Ref, Register } from "./layout.ts";
import type { Memory } from "./memory.ts";

/** The address of a word that holds a reference, which the collector keeps alive and up to date. */
export type Cell = number & { readonly brand: "Cell" };

/** References that the VM keeps: constants, loaders, modules and linked call sites. */
export class Cells {
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  create(reference: Ref): Cell {
    const free = this.memory.word(Register.freeCell);
    if (free !== 0) this.memory.setWord(Register.freeCell, this.memory.word(free + 4));
    const cell = (free || this.memory.take(CELLS, 8)) as Cell;
    this.set(cell, reference);
    return cell;
  }

  release(cell: Cell): void {
    this.set(cell, NULL);
    this.memory.setWord(cell + 4, this.memory.word(Register.freeCell));
    this.memory.setWord(Register.freeCell, cell);
  }

  get(cell: Cell): Ref {
    return this.memory.reference(cell);
  }

  set(cell: Cell, reference: Ref): void {
    this.memory.setWord(cell, reference);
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
