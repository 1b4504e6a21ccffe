import { PairTable, Register } from "../memory/layout.ts";
import { PAIR_HASH_FACTOR, PAIR_HASH_SHIFT } from "../memory/pair-table.ts";
import {
  after,
  branch,
  type Expr,
  type I32,
  Label,
  type Local,
  Locals,
  type Statement,
  type ValueType,
  when,
} from "../wasm/code.ts";
import { accessOf, i32 } from "../wasm/instructions.ts";
import { Exit, Instruction } from "./instruction.ts";

export type SlotField = "a" | "b" | "c";

export const int = i32.const;

export function register(address: number): I32 {
  return i32.load(int(0), address);
}

export function setRegister(address: number, value: I32): Statement {
  return i32.store(int(0), value, address);
}

/** The locals and labels of the interpreter's one function, and the phrases that its handlers are written in. */
export class Machine {
  readonly locals = new Locals();
  readonly fuel = this.locals.add("i32");
  readonly pc = this.locals.add("i32");
  readonly fp = this.locals.add("i32");
  readonly exitReason = this.locals.add("i32");
  /** The method record that `call` enters. */
  readonly callee = this.locals.add("i32");
  readonly dispatchLabel = new Label();
  readonly exitLabel = new Label();
  readonly callLabel = new Label();
  readonly x = i32.load(this.pc.get, Instruction.x);
  readonly y = i32.load(this.pc.get, Instruction.y);
  readonly thread = register(Register.thread);
  /** Whether this is the function that runs one instruction and returns. */
  readonly single: boolean;
  private readonly temporaries = new Map<ValueType, Local<ValueType>[]>();
  private readonly inUse = new Map<ValueType, number>();

  constructor(single: boolean) {
    this.single = single;
  }

  /** Handlers share their temporaries, because every local costs the host's compiler time at every branch. */
  startHandler(): void {
    this.inUse.clear();
  }

  temporary<Type extends ValueType = "i32">(type: Type = "i32" as Type): Local<Type> {
    const pool = this.temporaries.get(type) ?? [];
    const index = this.inUse.get(type) ?? 0;
    pool[index] ??= this.locals.add(type);
    this.temporaries.set(type, pool);
    this.inUse.set(type, index + 1);
    return pool[index] as unknown as Local<Type>;
  }

  field(name: SlotField): I32 {
    return i32.load16U(this.pc.get, Instruction[name]);
  }

  slotAddress(slot: SlotField | I32): I32 {
    return i32.add(this.fp.get, i32.shl(typeof slot === "string" ? this.field(slot) : slot, int(2)));
  }

  read<Type extends ValueType = "i32">(slot: SlotField | I32, type: Type = "i32" as Type): Expr<Type> {
    return accessOf(type).load(this.slotAddress(slot));
  }

  write<Type extends ValueType = "i32">(slot: SlotField, value: Expr<Type>, type: Type = "i32" as Type): Statement {
    return accessOf(type).store(this.slotAddress(slot), value);
  }

  /** The instruction's constant operand. */
  constant<Type extends ValueType>(type: Type): Expr<Type> {
    return accessOf(type).load(this.pc.get, type === "i64" || type === "f64" ? Instruction.x : Instruction.y);
  }

  /** Goes on at `pc`. */
  dispatch(): Statement {
    return this.single ? this.exit(Exit.stepped) : branch(this.dispatchLabel);
  }

  next(): Statement {
    return this.jump(i32.add(this.pc.get, int(Instruction.size)));
  }

  jump(target: I32): Statement {
    return [this.pc.set(target), this.dispatch()];
  }

  /** A method entry or a backward branch. */
  jumpWithTick(target: I32): Statement {
    const spent = i32.eqz(this.fuel.tee(i32.sub(this.fuel.get, int(1))));
    return [this.pc.set(target), when(spent, this.exit(Exit.outOfTicks)), this.dispatch()];
  }

  /** Enters a method whose arguments start at slot `a`. */
  call(method: I32): Statement {
    return [this.callee.set(method), branch(this.callLabel)];
  }

  exit(reason: number, detail?: I32, secondDetail?: I32): Statement {
    return [
      detail ? setRegister(Register.detail, detail) : [],
      secondDetail ? setRegister(Register.secondDetail, secondDetail) : [],
      this.exitReason.set(int(reason)),
      branch(this.exitLabel),
    ];
  }

  requireNonNull(object: I32): Statement {
    return when(i32.eqz(object), this.exit(Exit.nullPointer));
  }

  /**
   * The barrier: every single reference that the engine stores into an object passes here. The intrinsics for
   * `arraycopy` and `clone` copy whole runs as bytes, so whatever is added here must be added to them too.
   */
  storeReference(address: I32, value: I32, offset = 0): Statement {
    return i32.store(address, value, offset);
  }

  /** What the pair table holds for two values, which must be cheap to evaluate again. */
  lookUpPair(first: I32, second: I32, miss: number): I32 {
    const entry = this.temporary();
    const hash = i32.shrU(
      i32.mul(i32.add(first, i32.shl(second, int(7))), int(PAIR_HASH_FACTOR)),
      int(PAIR_HASH_SHIFT),
    );
    const differs = i32.or(
      i32.xor(i32.load(entry.get, PairTable.start), first),
      i32.xor(i32.load(entry.get, PairTable.start + 4), second),
    );
    return after(
      [
        entry.set(i32.mul(hash, int(PairTable.bucketBytes))),
        when(
          differs,
          entry.set(i32.add(entry.get, int(PairTable.entryBytes))),
          when(differs, this.exit(miss, first, second)),
        ),
      ],
      i32.load(entry.get, PairTable.start + 8),
    );
  }

  /**
   * For a statement that the host compiles to a call. A local that lives across a call is spilled wherever it is
   * assigned, which would be in every handler, so the registers wait in memory instead.
   */
  aroundHostCall(statement: Statement): Statement {
    const saved = [this.pc, this.fp, this.fuel].map((local, index) => ({ local, address: Register.spill + index * 4 }));
    return [
      saved.map(({ local, address }) => setRegister(address, local.get)),
      statement,
      saved.map(({ local, address }) => local.set(register(address))),
    ];
  }
}
