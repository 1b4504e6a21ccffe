import { type Cursor, s4At, u2At } from "./cursor.ts";
import { decodeModifiedUtf8 } from "./modified-utf8.ts";
import { ClassFormatError } from "./types.ts";

/** JVMS 4.4. */
export const Tag = {
  Utf8: 1,
  Integer: 3,
  Float: 4,
  Long: 5,
  Double: 6,
  Class: 7,
  String: 8,
  Fieldref: 9,
  Methodref: 10,
  InterfaceMethodref: 11,
  NameAndType: 12,
  MethodHandle: 15,
  MethodType: 16,
  Dynamic: 17,
  InvokeDynamic: 18,
  Module: 19,
  Package: 20,
} as const;

/** JVMS 5.4.3.5. */
export const ReferenceKind = {
  getField: 1,
  getStatic: 2,
  putField: 3,
  putStatic: 4,
  invokeVirtual: 5,
  invokeStatic: 6,
  invokeSpecial: 7,
  newInvokeSpecial: 8,
  invokeInterface: 9,
} as const;

export interface NameAndType {
  readonly name: string;
  readonly descriptor: string;
}

export interface MemberRef extends NameAndType {
  readonly classIndex: number;
  readonly className: string;
}

export interface DynamicRef extends NameAndType {
  readonly bootstrapIndex: number;
}

/** The bytes after each tag. 0 marks Utf8, which carries its length, and the tags that do not exist. */
const ENTRY_SIZE = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** A constant pool that decodes entries when asked: a run touches few of them. */
export class ConstantPool {
  readonly count: number;
  /** The offset of what follows it in the class file. */
  readonly end: number;
  private readonly bytes: Uint8Array;
  /** Where each entry's contents start; 0 for index 0 and the second half of a long or double. */
  private readonly offsets: number[];
  private readonly texts: (string | undefined)[];

  constructor(cursor: Cursor) {
    const { bytes, end } = cursor;
    const count = cursor.u2();
    const offsets: number[] = new Array(count).fill(0);
    let at = cursor.offset;
    // The boot passes here for every constant before the host has optimized anything, so the loop makes no calls.
    for (let index = 1; index < count; index++) {
      const tag = bytes[at++];
      const size = tag === 1 ? 2 + ((bytes[at] << 8) | bytes[at + 1]) : ENTRY_SIZE[tag];
      if (at > end) break;
      if (!size) throw new ClassFormatError(`Unknown constant tag ${tag}`);
      offsets[index] = at;
      at += size;
      if (size === 8 && tag !== 1) index++;
    }
    cursor.skip(at - cursor.offset);
    this.bytes = bytes;
    this.count = count;
    this.end = at;
    this.offsets = offsets;
    this.texts = new Array(count);
  }

  /** 0 where the index names no entry. */
  tag(index: number): number {
    return index < this.count && this.offsets[index] > 0 ? this.bytes[this.offsets[index] - 1] : 0;
  }

  utf8(index: number): string {
    const known = this.texts[index];
    if (known !== undefined) return known;
    const at = this.locate(index, Tag.Utf8);
    const text = decodeModifiedUtf8(this.bytes, at + 2, at + 2 + u2At(this.bytes, at));
    this.texts[index] = text;
    return text;
  }

  /** The indices of the Utf8 constants. */
  textIndices(): number[] {
    return this.offsets.flatMap((_, index) => (this.tag(index) === Tag.Utf8 ? [index] : []));
  }

  /** Where an entry's contents start in the class file. */
  offsetOf(index: number): number {
    return this.offsets[index];
  }

  /** The bits of an Integer or Float, or the high half of a Long or Double. `half` 1 is the low one. */
  bits(index: number, half: 0 | 1 = 0): number {
    return s4At(this.bytes, this.offsets[index] + half * 4);
  }

  integer(index: number): number {
    return this.view(index, Tag.Integer).getInt32(0);
  }

  float(index: number): number {
    return this.view(index, Tag.Float).getFloat32(0);
  }

  long(index: number): bigint {
    return this.view(index, Tag.Long).getBigInt64(0);
  }

  double(index: number): number {
    return this.view(index, Tag.Double).getFloat64(0);
  }

  className(index: number): string {
    return this.utf8(u2At(this.bytes, this.locate(index, Tag.Class)));
  }

  string(index: number): string {
    return this.utf8(u2At(this.bytes, this.locate(index, Tag.String)));
  }

  methodType(index: number): string {
    return this.utf8(u2At(this.bytes, this.locate(index, Tag.MethodType)));
  }

  nameAndType(index: number): NameAndType {
    const at = this.locate(index, Tag.NameAndType);
    return { name: this.utf8(u2At(this.bytes, at)), descriptor: this.utf8(u2At(this.bytes, at + 2)) };
  }

  /** A Fieldref, Methodref or InterfaceMethodref. */
  member(index: number): MemberRef {
    const at = this.locate(index, Tag.Fieldref, Tag.InterfaceMethodref);
    const classIndex = u2At(this.bytes, at);
    const { name, descriptor } = this.nameAndType(u2At(this.bytes, at + 2));
    return { classIndex, className: this.className(classIndex), name, descriptor };
  }

  /** The descriptor of a member reference, a Dynamic or an InvokeDynamic, without decoding its names. */
  descriptorOf(index: number): string {
    const at = this.locate(index, Tag.Fieldref, Tag.InvokeDynamic);
    return this.utf8(u2At(this.bytes, this.locate(u2At(this.bytes, at + 2), Tag.NameAndType) + 2));
  }

  methodHandle(index: number): { referenceKind: number; referenceIndex: number } {
    const at = this.locate(index, Tag.MethodHandle);
    return { referenceKind: this.bytes[at], referenceIndex: u2At(this.bytes, at + 1) };
  }

  /** A Dynamic or InvokeDynamic. */
  dynamic(index: number): DynamicRef {
    const at = this.locate(index, Tag.Dynamic, Tag.InvokeDynamic);
    return { bootstrapIndex: u2At(this.bytes, at), ...this.nameAndType(u2At(this.bytes, at + 2)) };
  }

  private view(index: number, tag: number): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + this.locate(index, tag));
  }

  private locate(index: number, firstTag: number, lastTag = firstTag): number {
    const at = this.offsets[index];
    const tag = at > 0 ? this.bytes[at - 1] : 0;
    if (tag < firstTag || tag > lastTag) throw new ClassFormatError(`Invalid constant pool index ${index}`);
    return at;
  }
}
