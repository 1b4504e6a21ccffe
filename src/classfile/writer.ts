import { ByteWriter } from "./byte-writer.ts";
import { Tag } from "./constant-pool.ts";
import { Cursor, s4At, u2At } from "./cursor.ts";
import { encodeModifiedUtf8 } from "./modified-utf8.ts";
import type { Attribute, ClassFile, Code, HasAttributes } from "./types.ts";

const POOL_START = 10;
/** A class starts with its flags, its name and its superclass, and a member with its flags, name and descriptor. */
const HEAD_BYTES = 6;
const MOST_CONSTANTS = 0xffff;

/** What was to be written passes a limit of the format (JVMS 4.11). */
export class TooLargeError extends Error {}

/** Appends to a constant pool, so that the indices that it had keep their meaning. Each method gives an index. */
export class PoolWriter {
  count: number;
  readonly added = new ByteWriter();
  private readonly indices = new Map<string, number>();

  constructor(count: number) {
    this.count = count;
  }

  utf8(text: string): number {
    return this.entry(Tag.Utf8, text, () => {
      const bytes = encodeModifiedUtf8(text);
      this.added.u2(bytes.length).bytes(bytes);
    });
  }

  integer(value: number): number {
    return this.entry(Tag.Integer, value, () => this.added.u4(value));
  }

  className(internalName: string): number {
    return this.pointing(Tag.Class, this.utf8(internalName));
  }

  /** `tag` is `Fieldref`, `Methodref` or `InterfaceMethodref`. */
  member(tag: number, className: string, name: string, descriptor: string): number {
    const nameAndType = this.pointing(Tag.NameAndType, this.utf8(name), this.utf8(descriptor));
    return this.pointing(tag, this.className(className), nameAndType);
  }

  private pointing(tag: number, ...indices: number[]): number {
    return this.entry(tag, indices.join(), () => {
      for (const index of indices) this.added.u2(index);
    });
  }

  private entry(tag: number, content: string | number, write: () => void): number {
    const key = `${tag} ${content}`;
    const known = this.indices.get(key);
    if (known !== undefined) return known;
    if (this.count === MOST_CONSTANTS) throw new TooLargeError("The constant pool is full");
    this.added.u1(tag);
    write();
    this.indices.set(key, this.count);
    return this.count++;
  }
}

/** Writes a class file as another one with changes. What is not changed is copied byte for byte. */
export class ClassWriter {
  readonly classFile: ClassFile;
  readonly pool: PoolWriter;
  /** New tables of attributes, by the offset of the old. */
  private readonly tables = new Map<number, Uint8Array>();

  constructor(classFile: ClassFile) {
    this.classFile = classFile;
    this.pool = new PoolWriter(classFile.constantPool.count);
  }

  /** Replaces the attribute of that name of the class, a field or a method, or adds it. Once for each owner. */
  setAttribute(owner: HasAttributes, { name, content }: Attribute): void {
    const { bytes, constantPool } = this.classFile;
    const cursor = new Cursor(bytes, owner.attributesOffset);
    const old = cursor.table(() => cursor.take(6 + s4At(bytes, cursor.offset + 2)));
    const place = old.findIndex((each) => constantPool.utf8(u2At(each, 0)) === name);
    const nameIndex = place < 0 ? this.pool.utf8(name) : u2At(old[place], 0);
    old[place < 0 ? old.length : place] = new ByteWriter(content.length + 6)
      .u2(nameIndex)
      .u4(content.length)
      .bytes(content).written;
    const table = new ByteWriter(content.length + 64);
    this.tables.set(owner.attributesOffset, table.table(old, (each) => table.bytes(each)).written);
  }

  /** The `Code` attribute for a method. */
  code(code: Omit<Code, "attributesOffset">, attributes: readonly Attribute[]): Attribute {
    const { maxStack, maxLocals, bytecode, handlers } = code;
    if (Math.max(maxStack, maxLocals, bytecode.length, handlers.length) > 0xffff)
      throw new TooLargeError("The method is too large");
    const out = new ByteWriter(bytecode.length * 4);
    out.u2(maxStack).u2(maxLocals).u4(bytecode.length).bytes(bytecode);
    out.table(handlers, (each) => out.u2(each.startBci).u2(each.endBci).u2(each.handlerBci).u2(each.catchTypeIndex));
    out.table(attributes, ({ name, content }) => out.u2(this.pool.utf8(name)).u4(content.length).bytes(content));
    return { name: "Code", content: out.written };
  }

  write(): Uint8Array {
    const { bytes, constantPool } = this.classFile;
    const out = this.writePool(bytes.length);
    const cursor = new Cursor(bytes, constantPool.end);
    for (const [offset, table] of [...this.tables].sort(([left], [right]) => left - right)) {
      out.bytes(cursor.take(offset - cursor.offset)).bytes(table);
      cursor.skipAttributes();
    }
    return out.bytes(bytes.subarray(cursor.offset)).written.slice();
  }

  /** The class with no members but the methods that were changed, which is quicker to read than a large class. */
  writeExcerpt(): Uint8Array {
    const { bytes, constantPool, methods } = this.classFile;
    const changed = methods.filter(({ attributesOffset }) => this.tables.has(attributesOffset));
    const out = this.writePool(1024).bytes(bytes.subarray(constantPool.end, constantPool.end + HEAD_BYTES));
    out.u2(0).u2(0);
    out.table(changed, ({ attributesOffset: at }) =>
      out.bytes(bytes.subarray(at - HEAD_BYTES, at)).bytes(this.tables.get(at) as Uint8Array),
    );
    return out.u2(0).written;
  }

  private writePool(roomAfter: number): ByteWriter {
    const { bytes, constantPool } = this.classFile;
    const out = new ByteWriter(constantPool.end + this.pool.added.length + roomAfter);
    out.bytes(bytes.subarray(0, POOL_START - 2)).u2(this.pool.count);
    return out.bytes(bytes.subarray(POOL_START, constantPool.end)).bytes(this.pool.added.written);
  }
}

/** The class file with other Utf8 constants, which renames whatever they name. It is the same bytes if none differs. */
export function withTexts({ bytes, constantPool }: ClassFile, replace: (text: string) => string): Uint8Array {
  const out = new ByteWriter(bytes.length + 64);
  let copied = 0;
  for (const index of constantPool.textIndices()) {
    const text = replace(constantPool.utf8(index));
    if (text === constantPool.utf8(index)) continue;
    const [at, encoded] = [constantPool.offsetOf(index), encodeModifiedUtf8(text)];
    out.bytes(bytes.subarray(copied, at)).u2(encoded.length).bytes(encoded);
    copied = at + 2 + u2At(bytes, at);
  }
  return copied === 0 ? bytes : out.bytes(bytes.subarray(copied)).written.slice();
}
