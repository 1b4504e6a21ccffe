import { CARD_SHIFT, CARDS, Card, ObjectLayout, PairTable, Register } from "../memory/layout.ts";
import { PAIR_HASH_FACTOR, PAIR_HASH_SHIFT, Subtype } from "../memory/pair-table.ts";
import { after, type Expr, type I32, Local, type Statement, seldom, type ValueType, when } from "../wasm/code.ts";
import { f64, i32 } from "../wasm/instructions.ts";
import type { HostCall } from "./host-calls.ts";
import { Exit } from "./instruction.ts";

export const int = i32.const;

export function register(address: number): I32 {
  return i32.load(int(0), address);
}

export function setRegister(address: number, value: I32): Statement {
  return i32.store(int(0), value, address);
}

export function classOf(object: I32): I32 {
  return i32.load(object, ObjectLayout.class);
}

export function lengthOf(array: I32): I32 {
  return i32.load(array, ObjectLayout.length);
}

export function dirtyCard(slot: I32): Statement {
  return i32.store8(i32.shrU(slot, int(CARD_SHIFT)), int(Card.dirty), CARDS);
}

/**
 * The phrases in which a bytecode's meaning is written, once for both tiers. The compiler overrides the checks to leave
 * out what it knows already, and to remember them: so use a check only where it runs on every path.
 */
export abstract class Emitter {
  readonly thread = register(Register.thread);
  /** What resolution found for the instruction. */
  abstract readonly x: I32;
  /** The ticks until the engine must return. */
  protected abstract readonly fuelLeft: I32;

  /** The VM's tick count. */
  get ticks(): Expr<"f64"> {
    return f64.sub(f64.load(int(0), Register.lastTick), f64.fromI32(this.fuelLeft));
  }

  /** Leaves the instruction undone. Compiled code hands it to the interpreter, which comes to the same exit. */
  abstract exit(reason: number, detail?: I32, secondDetail?: I32): Statement;

  exitIf(condition: I32, reason: number, detail?: I32, secondDetail?: I32): Statement {
    return seldom(condition, this.exit(reason, detail, secondDetail));
  }

  temporary<Type extends ValueType = "i32">(type: Type = "i32" as Type): Local<Type> {
    return new Local(type);
  }

  /** The field at offset `x`, as the address and the offset of a load or store. */
  fieldOf(object: I32): [address: I32, offset: number] {
    return [i32.add(object, this.x), 0];
  }

  requireNonNull(object: I32): Statement {
    return this.exitIf(i32.eqz(object), Exit.nullPointer);
  }

  requireIndex(array: I32, index: I32): Statement {
    const outside = i32.geU(index, lengthOf(array));
    return [this.requireNonNull(array), this.exitIf(outside, Exit.outOfBounds, index, lengthOf(array))];
  }

  /** Runs `otherwise` unless `object`, which is not null, is an instance of `type`. */
  unlessInstance(object: I32, type: I32, otherwise: Statement): Statement {
    const actual = this.temporary();
    return when(
      i32.ne(actual.tee(classOf(object)), type),
      when(i32.ne(this.lookUpPair(actual.get, type, Exit.subtypeMiss), int(Subtype.yes)), otherwise),
    );
  }

  /**
   * The barrier: every single reference that the engine stores into an object passes here. `arraycopy` dirties the cards
   * of its run by itself, and what `clone` writes is in eden, whose cards nobody reads.
   */
  storeReference(address: I32, value: I32, offset = 0): Statement {
    const slot = this.temporary();
    return [i32.store(slot.tee(address), value, offset), dirtyCard(i32.add(slot.get, int(offset)))];
  }

  /** What the pair table holds for two values, which must be cheap to evaluate again. */
  lookUpPair(first: I32, second: I32, miss: number): I32 {
    return this.findPair(first, second, this.exit(miss, first, second));
  }

  /** `onMiss` must leave the instruction. */
  findPair(first: I32, second: I32, onMiss: Statement): I32 {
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
        seldom(differs, entry.set(i32.add(entry.get, int(PairTable.entryBytes))), seldom(differs, onMiss)),
      ],
      i32.load(entry.get, PairTable.start + 8),
    );
  }

  callHost(hostCall: HostCall, ...args: Expr<"f64">[]): Expr<"f64"> {
    const stores = args.map((argument, index) => f64.store(int(0), argument, Register.hostValues + index * 8));
    return after([stores, this.aroundHostCall(this.hostImport(int(hostCall)))], f64.load(int(0), Register.hostValues));
  }

  protected abstract hostImport(index: I32): Statement;

  /** For a statement that the host compiles to a call. */
  aroundHostCall(statement: Statement): Statement {
    return statement;
  }
}
