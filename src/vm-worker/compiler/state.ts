import { Refusal } from "./types.ts";
import type { Facts, Value } from "./values.ts";

/** Room in a key for the offset of any field, and above `ELEMENTS` for eight times the id of any value. */
const KEY_FACTOR = 1 << 20;
const ELEMENTS = 1 << 18;

/** What a store may change: the fields at an offset, the static at minus an address, or one of the next three. */
export type Written = number;
export const EVERYTHING: Written = 0;
export const ALL_ELEMENTS: Written = 1;
/** `kind` is its place among the opcodes `iaload` to `saload`. */
export const elementsOfKind = (kind: number): Written => ELEMENTS + kind;

export function keyOf(value: Value, second: number): number {
  return value.id * KEY_FACTOR + second;
}

export function elementKey(array: Value, index: Value, kind: number): number {
  return keyOf(array, ELEMENTS + index.id * 8 + kind);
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
  /** What the heap holds: by `keyOf` an object and a field's offset, by `elementKey`, and by minus a static's address. */
  contents = new Map<number, Value>();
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
    copy.contents = new Map(this.contents);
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

  forget(written: Written): void {
    if (written === EVERYTHING) this.contents.clear();
    for (const key of this.contents.keys()) {
      const place = key < 0 ? key : key % KEY_FACTOR;
      const isHit =
        place >= ELEMENTS ? written === ELEMENTS + (place % 8) || written === ALL_ELEMENTS : written === place;
      if (isHit) this.contents.delete(key);
    }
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
