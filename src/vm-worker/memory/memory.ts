import { VmFailure } from "../runtime/requests.ts";
import { AREAS, type Area, alignObject, CARD_SHIFT, CARDS, Card, NATIVE, type Ref, Register } from "./layout.ts";

const PAGE_BYTES = 65536;

/** The one memory. It is reserved whole, which costs nothing until it is touched, so its views never detach. */
export class Memory {
  readonly wasm: WebAssembly.Memory;
  readonly u8: Uint8Array;
  readonly i8: Int8Array;
  readonly u16: Uint16Array;
  readonly i16: Int16Array;
  readonly i32: Int32Array;
  /** For longs, floats and doubles, which a frame aligns to four bytes only. Little-endian. */
  readonly view: DataView;

  constructor(bytes: number) {
    const pages = Math.ceil(bytes / PAGE_BYTES);
    this.wasm = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { buffer } = this.wasm;
    this.u8 = new Uint8Array(buffer);
    this.i8 = new Int8Array(buffer);
    this.u16 = new Uint16Array(buffer);
    this.i16 = new Int16Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.view = new DataView(buffer);
    for (const area of AREAS) this.setWord(area.topAddress, area.start);
    this.setWord(Register.stacksStart, NATIVE.end);
  }

  word(address: number): number {
    return this.i32[address >> 2];
  }

  setWord(address: number, value: number): void {
    this.i32[address >> 2] = value;
  }

  reference(address: number): Ref {
    return this.i32[address >> 2] as Ref;
  }

  /** The barrier: every reference that TypeScript stores into an object passes here. */
  storeReference(address: number, value: Ref): void {
    this.i32[address >> 2] = value;
    this.u8[CARDS + (address >> CARD_SHIFT)] = Card.dirty;
  }

  /** The barrier for a run of references. The ranges may overlap. */
  copyReferences(to: number, from: number, count: number): void {
    this.i32.copyWithin(to >> 2, from >> 2, (from >> 2) + count);
    if (count > 0) this.setCards(to, to + count * 4, Card.dirty);
  }

  /** Of all the cards that the range touches. */
  setCards(start: number, end: number, flags: number): void {
    this.u8.fill(flags, CARDS + (start >> CARD_SHIFT), CARDS + ((end - 1) >> CARD_SHIFT) + 1);
  }

  /** A value of the type that a descriptor's first letter names. A boolean is a number here. */
  read(letter: string, address: number): number | bigint {
    switch (letter) {
      case "Z":
      case "B":
        return this.i8[address];
      case "C":
        return this.view.getUint16(address, true);
      case "S":
        return this.view.getInt16(address, true);
      case "J":
        return this.view.getBigInt64(address, true);
      case "F":
        return this.view.getFloat32(address, true);
      case "D":
        return this.view.getFloat64(address, true);
      default:
        return this.view.getInt32(address, true);
    }
  }

  write(letter: string, address: number, value: number | bigint | boolean): void {
    if (letter === "Z" || letter === "B") this.i8[address] = Number(value);
    else if (letter === "C" || letter === "S") this.view.setInt16(address, Number(value), true);
    else if (letter === "L" || letter === "[") this.storeReference(address, value as Ref);
    else this.writeSlot(letter, address, value);
  }

  /** As `read`, from a frame, where the small types are ints. */
  readSlot(letter: string, address: number): number | bigint {
    return letter === "J" || letter === "F" || letter === "D" ? this.read(letter, address) : this.i32[address >> 2];
  }

  writeSlot(letter: string, address: number, value: number | bigint | boolean): void {
    if (letter === "J") this.view.setBigInt64(address, BigInt(value), true);
    else if (letter === "F") this.view.setFloat32(address, Number(value), true);
    else if (letter === "D") this.view.setFloat64(address, Number(value), true);
    else this.view.setInt32(address, typeof value === "number" ? value : Number(value), true);
  }

  /** Zeroed bytes that are never given back. */
  take(area: Area, bytes: number): number {
    const start = this.word(area.topAddress);
    const end = start + alignObject(bytes);
    if (end > area.end) throw new VmFailure(`The VM ran out of ${area.name} (${(area.end - area.start) >> 20} MB).`);
    this.setWord(area.topAddress, end);
    return start;
  }
}
