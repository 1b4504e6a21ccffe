import { Refusal } from "./types.ts";
import type { Facts, Value } from "./values.ts";

/** Room in a key for the offset of any field, or the id of any value. */
const KEY_FACTOR = 1 << 20;

export function keyOf(value: Value, second: number): number {
  return value.id * KEY_FACTOR + second;
}

/** What the compiler knows at one point of the code. */
export class State {
  /**
   * The frames of the method and of all that are being inlined, which overlap just as the interpreter's do. A value of
   * two slots stands in the first.
   */
  slots: (Value | undefined)[] = [];
  /** What the memory holds in those slots. */
  stored: (Value | undefined)[] = [];
  /** What is known here and not everywhere. */
  facts = new Map<Value, Facts>();
  /** What fields hold, by object and offset, and statics by minus their address. */
  fields = new Map<number, Value>();
  /** By array: with 0 its length, and with an index's id that index, if it has been checked. */
  bounds = new Map<number, Value>();
  /** The ticks that are not yet taken from the fuel. */
  ticks = 0;
  /** The ticks since the fuel was last looked at. */
  unchecked = 0;

  copy(): State {
    const copy = new State();
    copy.slots = this.slots.slice();
    copy.stored = this.stored.slice();
    copy.facts = new Map(this.facts);
    copy.fields = new Map(this.fields);
    copy.bounds = new Map(this.bounds);
    copy.ticks = this.ticks;
    copy.unchecked = this.unchecked;
    return copy;
  }

  get(slot: number): Value {
    const value = this.slots[slot];
    if (value === undefined) throw new Refusal("it reads a local that may not be set");
    return value;
  }

  set(slot: number, value: Value): void {
    place(this.slots, slot, value);
  }

  markStored(slot: number, value: Value): void {
    place(this.stored, slot, value);
  }

  /** Forgets the slots from there on. */
  truncate(slot: number): void {
    if (this.slots.length > slot) this.slots.length = slot;
  }

  factsOf(value: Value): Facts {
    return this.facts.get(value) ?? value.facts;
  }

  learn(value: Value, facts: Partial<Facts>): void {
    const { isNonNull, type, isExact } = this.factsOf(value);
    const isNews = facts.type !== undefined && !isExact;
    this.facts.set(value, {
      isNonNull: isNonNull || facts.isNonNull === true,
      type: isNews ? facts.type : type,
      isExact: isNews ? facts.isExact === true : isExact,
    });
  }

  /** Any other object may be the one that was stored into. */
  forgetFieldsAt(offset: number): void {
    for (const key of this.fields.keys()) if (key % KEY_FACTOR === offset) this.fields.delete(key);
  }

  tick(): void {
    this.ticks++;
    this.unchecked++;
  }
}

function place(slots: (Value | undefined)[], slot: number, value: Value): void {
  while (slots.length < slot + value.width) slots.push(undefined);
  if (slot > 0 && slots[slot - 1]?.width === 2) slots[slot - 1] = undefined;
  slots[slot] = value;
  if (value.width === 2) slots[slot + 1] = undefined;
}
