import { fromCodeUnits } from "../../classfile/modified-utf8.ts";
import type { Vm } from "../vm.ts";
import { type Cell, Holder } from "./cells.ts";
import { NULL, ObjectLayout, type Ref } from "./layout.ts";

const BEYOND_LATIN1 = /[\u0100-\uffff]/;

/** Converts between JavaScript's strings and Java's compact ones, and holds the weak table of interned strings. */
export class Strings {
  private readonly vm: Vm;
  private readonly interned: Map<string, Cell>;

  constructor(vm: Vm) {
    this.vm = vm;
    this.interned = vm.saved("strings", () => new Map());
  }

  read(string: Ref): string {
    const { memory, arrays } = this.vm;
    const type = this.vm.classes.core.String;
    const value = memory.reference(string + type.field("value").offset);
    const start = value + ObjectLayout.elements;
    const end = start + arrays.length(value);
    const isLatin1 = memory.u8[string + type.field("coder").offset] === 0;
    return fromCodeUnits(isLatin1 ? memory.u8.subarray(start, end) : memory.u16.subarray(start >> 1, end >> 1));
  }

  readOrUndefined(string: Ref): string | undefined {
    return string === NULL ? undefined : this.read(string);
  }

  create(text: string): Ref {
    const { memory, arrays, objects } = this.vm;
    const coder = BEYOND_LATIN1.test(text) ? 1 : 0;
    const value = arrays.create("[B", text.length << coder);
    const units = coder === 0 ? memory.u8 : memory.u16;
    const start = (value + ObjectLayout.elements) >> coder;
    for (let index = 0; index < text.length; index++) units[start + index] = text.charCodeAt(index);
    const type = this.vm.classes.core.String;
    const string = objects.newInstance(type);
    memory.storeReference(string + type.field("value").offset, value);
    memory.u8[string + type.field("coder").offset] = coder;
    return string;
  }

  createOrNull(text: string | undefined): Ref {
    return text === undefined ? NULL : this.create(text);
  }

  /** The one interned string with this text. `candidate` becomes it, if there is none yet. */
  intern(text: string, candidate?: Ref): Ref {
    let cell = this.interned.get(text);
    if (cell === undefined) {
      cell = this.vm.cells.create(candidate ?? this.create(text), Holder.none);
      this.interned.set(text, cell);
    }
    return this.vm.cells.get(cell);
  }

  isInterned(text: string): boolean {
    return this.interned.has(text);
  }

  /** Once marking has cleared the cells of dead strings. */
  forgetDead(): void {
    const { cells } = this.vm;
    this.interned.forEach((cell, text) => {
      if (cells.get(cell) !== NULL) return;
      cells.release(cell);
      this.interned.delete(text);
    });
  }
}
