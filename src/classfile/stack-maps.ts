// The `StackMapTable` attribute (JVMS 4.7.4).

import { openAttribute } from "./attributes.ts";
import { ByteWriter } from "./byte-writer.ts";
import { classNameOf, isReference, parseMethodDescriptor } from "./descriptors.ts";
import { Access, type ClassFile, ClassFormatError, type Code, type MethodInfo } from "./types.ts";
import type { PoolWriter } from "./writer.ts";

export const Item = {
  top: 0,
  int: 1,
  float: 2,
  double: 3,
  long: 4,
  null: 5,
  uninitializedThis: 6,
  object: 7,
  uninitialized: 8,
} as const;

/** An `Item` with its constant or bci above the low byte, or the name of a class that may have no constant yet. */
export type VerificationType = number | string;

/** A `long` or `double` is one entry. */
export interface StackMapFrame {
  readonly bci: number;
  readonly locals: readonly VerificationType[];
  readonly stack: readonly VerificationType[];
}

const Form = { oneItem: 64, reserved: 128, oneItemExtended: 247, sameExtended: 251, full: 255 } as const;
const PRIMITIVE_ITEMS: Readonly<Record<string, number | undefined>> = { F: Item.float, D: Item.double, J: Item.long };

export function isWide(type: VerificationType | undefined): boolean {
  return type === Item.long || type === Item.double;
}

export function typeOfDescriptor(descriptor: string): VerificationType {
  return isReference(descriptor) ? classNameOf(descriptor) : (PRIMITIVE_ITEMS[descriptor] ?? Item.int);
}

/** The frame that the table leaves implicit. */
export function entryFrame(classFile: ClassFile, { accessFlags, name, descriptor }: MethodInfo): StackMapFrame {
  const self = name === "<init>" && classFile.superName !== undefined ? Item.uninitializedThis : classFile.name;
  const parameters = parseMethodDescriptor(descriptor).parameters.map(typeOfDescriptor);
  return { bci: 0, locals: accessFlags & Access.STATIC ? parameters : [self, ...parameters], stack: [] };
}

/** Sees each part of a table as soon as it is read. */
export interface StackMapWatcher {
  type(type: number): void;
  frame(frame: StackMapFrame): void;
  /** The error for a frame that drops more locals than there are. */
  badSize(): Error;
}

export function stackMapError(fault: string): ClassFormatError {
  return new ClassFormatError(`StackMapTable format error: ${fault}`);
}

/** Frames with the same locals as the one before share its array. */
export function readStackMaps(
  classFile: ClassFile,
  code: Code,
  entry: StackMapFrame,
  watcher?: StackMapWatcher,
): StackMapFrame[] {
  const cursor = openAttribute(classFile, code, "StackMapTable");
  if (cursor === undefined || cursor.offset === cursor.end) return [];
  cursor.shortfall = "StackMapTable format error: access beyond the end of attribute";
  const readType = (): number => {
    const item = cursor.u1();
    if (item > Item.uninitialized) throw stackMapError("bad verification type");
    const type = item >= Item.object ? item | (cursor.u2() << 8) : item;
    watcher?.type(type);
    return type;
  };
  let { locals } = entry;
  let bci = -1;
  const readFrame = (): StackMapFrame => {
    const form = cursor.u1();
    bci += 1 + (form < Form.reserved ? form % Form.oneItem : cursor.u2());
    if (form >= Form.reserved && form < Form.oneItemExtended) throw stackMapError("reserved frame type");
    if (form < Form.oneItem || form === Form.sameExtended) return { bci, locals, stack: [] };
    if (form <= Form.oneItemExtended) return { bci, locals, stack: [readType()] };
    const more = form - Form.sameExtended;
    if (locals.length + more < 0) throw watcher?.badSize() ?? stackMapError("bad type array size");
    if (form === Form.full) locals = cursor.table(readType);
    else locals = more < 0 ? locals.slice(0, more) : [...locals, ...Array.from({ length: more }, readType)];
    return { bci, locals, stack: form === Form.full ? cursor.table(readType) : [] };
  };
  const frames = cursor.table(() => {
    const frame = readFrame();
    watcher?.frame(frame);
    return frame;
  });
  if (cursor.offset !== cursor.end) throw stackMapError("wrong attribute size");
  return frames;
}

export function writeStackMaps(pool: PoolWriter, frames: readonly StackMapFrame[], entry: StackMapFrame): Uint8Array {
  const out = new ByteWriter();
  const writeType = (type: VerificationType): void => {
    if (typeof type === "string") out.u1(Item.object).u2(pool.className(type));
    else if (type >= Item.object) out.u1(type).u2(type >> 8);
    else out.u1(type);
  };
  let previous = { ...entry, bci: -1 };
  return out.table(frames, (frame) => {
    const { locals, stack } = frame;
    const delta = frame.bci - previous.bci - 1;
    const more = locals.length - previous.locals.length;
    const startsAlike = locals.every((type, at) => at >= previous.locals.length || type === previous.locals[at]);
    if (startsAlike && more === 0 && stack.length <= 1) {
      if (delta < Form.oneItem) out.u1(delta + stack.length * Form.oneItem);
      else out.u1(stack.length === 0 ? Form.sameExtended : Form.oneItemExtended).u2(delta);
      stack.forEach(writeType);
    } else if (startsAlike && Math.abs(more) <= 3 && stack.length === 0) {
      out.u1(Form.sameExtended + more).u2(delta);
      locals.slice(previous.locals.length).forEach(writeType);
    } else out.u1(Form.full).u2(delta).table(locals, writeType).table(stack, writeType);
    previous = frame;
  }).written;
}
