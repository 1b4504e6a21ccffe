// An enum's constants keep their identity, and take the ordinals of the new source. What is indexed by ordinal follows.

import { Access } from "../../../classfile/types.ts";
import { forEachObject } from "../../memory/heap-walk.ts";
import { NULL, type Ref } from "../../memory/layout.ts";
import { forEachRoot } from "../../memory/roots.ts";
import type { Vm } from "../../vm.ts";
import { BOOT_LOADER, type JavaClass } from "../java-class.ts";

export const VALUES_FIELD = "$VALUES";

export function enumConstants<Field extends { accessFlags: number }>(fields: readonly Field[]): Field[] {
  return fields.filter(({ accessFlags }) => accessFlags & Access.ENUM);
}

export function forgetEnumConstants({ objects }: Vm, type: JavaClass): void {
  for (const cache of ["enumConstants", "enumConstantDirectory"]) objects.setReference(type.mirror, cache, NULL);
}

interface Renumbering {
  /** The constants that are declared now. */
  readonly universe: Ref;
  /** The ordinals before and after, for each constant that had one. A removed one comes after the universe. */
  readonly moves: readonly (readonly [from: number, to: number])[];
}

/** After the initializer has made the `added` constants. */
export function renumberConstants(vm: Vm, type: JavaClass, added: readonly string[]): void {
  const { classes, memory, objects, arrays } = vm;
  const { fields, removedFields } = classes.shapeOf(type);
  const [declared, removed] = [fields, removedFields].map((each) =>
    enumConstants(each)
      .map(({ name, offset }) => ({ name, object: memory.reference(type.mirror + offset) }))
      .filter(({ object }) => object !== NULL),
  );
  const all = [...declared, ...removed];
  const moves = all.flatMap(({ name, object }, to) =>
    added.includes(name) ? [] : [[objects.getInt(object, "ordinal"), to] as const],
  );
  all.forEach(({ object }, ordinal) => void objects.setInt(object, "ordinal", ordinal));
  forgetEnumConstants(vm, type);
  const constants = declared.map(({ object }) => object);
  const renumbering = { universe: arrays.ofReferences(vm.loading.arrayOf(type), constants), moves };

  const find = (className: string, field: string): Ref[] => {
    const base = vm.loaders.find(BOOT_LOADER, className);
    const mirrors = new Set(base && classes.subtypesOf(base).map(({ mirror }) => mirror));
    const found: Ref[] = [];
    forEachObject(vm, (object) => {
      if (mirrors.has(memory.reference(object)) && objects.getReference(object, field) === type.mirror)
        found.push(object);
    });
    return found;
  };
  for (const map of find("java/util/EnumMap", "keyType")) renumberMap(vm, map, renumbering);
  for (const set of find("java/util/EnumSet", "elementType")) renumberSet(vm, set, renumbering);
  renumberSwitches(vm, type, all.length, renumbering);
}

function renumberMap({ objects, arrays }: Vm, map: Ref, { universe, moves }: Renumbering): void {
  const old = objects.getReference(map, "vals");
  if (old === NULL) return;
  const values = new Array<Ref>(arrays.length(universe)).fill(NULL);
  for (const [from, to] of moves)
    if (from < arrays.length(old) && to < values.length) values[to] = arrays.get(old, from);
  objects.setReference(map, "keyUniverse", universe);
  objects.setReference(map, "vals", arrays.ofReferences("[Ljava/lang/Object;", values));
  objects.setInt(map, "size", values.filter((value) => value !== NULL).length);
}

/** A set of up to 64 constants is one `long`, and a larger one an array of them. */
function renumberSet({ objects, arrays, memory }: Vm, set: Ref, { universe, moves }: Renumbering): void {
  const count = arrays.length(universe);
  const { offset, descriptor } = objects.classOf(set).field("elements");
  const bitsOf = (array: Ref): Uint8Array =>
    descriptor === "J" ? memory.u8.subarray(set + offset, set + offset + 8) : arrays.bytes(array);
  const old = bitsOf(memory.reference(set + offset)).slice();
  const members = moves.filter(([from, to]) => to < count && old[from >> 3] & (1 << (from & 7)));
  if (descriptor !== "J") {
    objects.setReference(set, "elements", arrays.create("[J", (count + 63) >> 6));
    objects.setInt(set, "size", members.length);
  }
  const bits = bitsOf(memory.reference(set + offset)).fill(0);
  for (const [, to] of members) bits[to >> 3] |= 1 << (to & 7);
  objects.setReference(set, "universe", universe);
}

/** javac keeps the case for each ordinal in an array, which a frame may have on its stack just now. */
function renumberSwitches(vm: Vm, type: JavaClass, count: number, { moves }: Renumbering): void {
  const { classes, memory, arrays } = vm;
  const name = `$SwitchMap$${type.name.replaceAll("/", "$")}`;
  const replacements = new Map<Ref, Ref>();
  for (const holder of classes.all) {
    const field = classes.shapeOf(holder).fields.find((each) => each.name === name && each.isStatic);
    const old = field?.descriptor === "[I" ? memory.reference(holder.mirror + field.offset) : NULL;
    if (old === NULL) continue;
    const cases = arrays.create("[I", count);
    for (const [from, to] of moves) arrays.ints(cases)[to] = arrays.ints(old)[from] ?? 0;
    replacements.set(old, cases);
    vm.compiler.dropUsersOf(holder);
  }
  forEachRoot(vm, (slot, holder) => {
    const replacement = replacements.get(memory.reference(slot));
    if (replacement === undefined) return;
    memory.storeReference(slot, replacement);
    if (holder.kind === "frame") holder.frame.thread.touchStack();
  });
}
