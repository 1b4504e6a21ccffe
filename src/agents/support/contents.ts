/** The elements of the JDK's collections and maps, read from their fields. */
import type { JavaField, JavaObject, JavaValue } from "../api/index.ts";
import { asObject, libraryField, lineage, read, readNumber, readObject } from "./fields.ts";

export interface Item {
  /** In a map. */
  readonly key?: JavaValue;
  readonly value: JavaValue;
  /** The element or field that holds the value, where it can be replaced there. */
  readonly home?: { readonly object: JavaObject; readonly at: number | JavaField };
}

export interface Contents {
  readonly kind: "array" | "collection" | "map";
  readonly size: number;
  /** There may be fewer than `size` says, where the program was paused in the middle of a change. */
  slice(start: number, count: number): Item[];
}

type Maybe = JavaObject | undefined;
type View = (object: JavaObject, unwrap: (inner: Maybe) => Contents | undefined) => Contents | undefined;

/** Deeper than any sound tree. A race can tie its links into a cycle. */
const MAX_TREE_DEPTH = 128;
const MAX_COUNTED = 10_000;

function arrayRange(array: Maybe, size: number, offset = 0): Contents {
  const slice = (start: number, count: number): Item[] =>
    array
      ?.getElements(offset + start, Math.max(0, Math.min(count, size - start)))
      .map((value, index) => ({ value, home: { object: array, at: offset + start + index } })) ?? [];
  return { kind: "collection", size, slice };
}

function wholeArray(array: Maybe): Contents {
  return arrayRange(array, array?.length ?? 0);
}

/** Never goes past `size` nodes, so a cycle ends too. Those before the slice are not read. */
function walked<Node>(
  kind: Contents["kind"],
  size: number,
  walk: () => Iterable<Node>,
  itemOf: (node: Node) => Item,
): Contents {
  const slice = (start: number, count: number): Item[] => {
    const end = Math.min(size, start + count);
    const items: Item[] = [];
    let index = 0;
    for (const node of walk()) {
      if (index >= end) break;
      if (index++ >= start) items.push(itemOf(node));
    }
    return items;
  };
  return { kind, size, slice };
}

function listed(kind: Contents["kind"], items: Item[]): Contents {
  return { kind, size: items.length, slice: (start, count) => items.slice(start, start + count) };
}

function* filtered<Node>(nodes: Iterable<Node>, test: (node: Node) => boolean): Iterable<Node> {
  for (const node of nodes) if (test(node)) yield node;
}

function* elements(array: Maybe): Iterable<JavaValue> {
  for (let start = 0; array && start < (array.length ?? 0); start += 256) yield* array.getElements(start, 256);
}

function* chain(first: Maybe, link: string): Iterable<JavaObject> {
  for (let node = first; node; node = readObject(node, link)) yield node;
}

function* buckets(table: Maybe): Iterable<JavaObject> {
  for (const bucket of elements(table)) {
    let node = asObject(bucket);
    // A ConcurrentHashMap keeps a bucket that became a tree behind a TreeBin.
    if (node?.class.name.endsWith("$TreeBin")) node = readObject(node, "first");
    for (; node; node = readObject(node, "next")) yield node;
  }
}

function* inOrder(root: Maybe): Iterable<JavaObject> {
  const path: JavaObject[] = [];
  for (let node = root; path.length < MAX_TREE_DEPTH; ) {
    if (node) {
      path.push(node);
      node = readObject(node, "left");
      continue;
    }
    const next = path.pop();
    if (!next) return;
    yield next;
    node = readObject(next, "right");
  }
}

function itemIn(node: JavaObject, name: string): Item {
  const at = libraryField(node, name);
  return at ? { value: node.getField(at), home: { object: node, at } } : { value: null };
}

function entries(size: number, nodes: () => Iterable<JavaObject>, valueField = "value"): Contents {
  return walked("map", size, nodes, (node) => ({ key: read(node, "key"), ...itemIn(node, valueField) }));
}

/** A concurrent map's markers and removed nodes hold no value, as no real entry of it does. */
function liveEntries(size: number, nodes: () => Iterable<JavaObject>): Contents {
  return entries(size, () => filtered(nodes(), (node) => read(node, "val") !== null), "val");
}

function linked(size: number, first: Maybe): Contents {
  return walked(
    "collection",
    size,
    () => chain(first, "next"),
    (node) => itemIn(node, "item"),
  );
}

function ring(array: Maybe, head: number, size: number): Contents {
  const whole = wholeArray(array);
  const slice = (start: number, count: number): Item[] =>
    Array.from({ length: Math.min(count, size - start) }, (_, index) => (head + start + index) % whole.size).flatMap(
      (at) => whole.slice(at || 0, 1),
    );
  return { kind: "collection", size, slice };
}

/** A table of keys and values in turn, with gaps. */
function pairs(table: Maybe, size: number): Contents {
  const positions = function* (): Iterable<number> {
    for (let at = 0; table && at < (table.length ?? 0); at += 2) if (table.getElements(at, 1)[0] !== null) yield at;
  };
  return walked("map", size, positions, (at) => {
    const [key, value] = table?.getElements(at, 2) ?? [];
    return { key, value };
  });
}

/** A queue has no count, and its removed nodes linger without an item. Undefined where counting would take long. */
function lockFree(first: Maybe): Contents | undefined {
  const items: Item[] = [];
  let steps = 0;
  for (const node of chain(first, "next")) {
    if (++steps > MAX_COUNTED) return undefined;
    items.push(itemIn(node, "item"));
  }
  return listed(
    "collection",
    items.filter(({ value }) => value !== null),
  );
}

/** The count of a `ConcurrentHashMap` or a `LongAdder`. */
function striped(base: number, cells: Maybe): number {
  return [...elements(cells)].reduce((sum: number, cell) => sum + readNumber(asObject(cell), "value"), base);
}

function projected(map: Contents | undefined, part: "key" | "value"): Contents | undefined {
  if (map?.kind !== "map") return undefined;
  const slice = (start: number, count: number) =>
    map.slice(start, count).map((item) => ({ value: item[part] ?? null }));
  return { kind: "collection", size: map.size, slice };
}

function subList(list: JavaObject, root: Contents | undefined): Contents | undefined {
  const [offset, size] = [readNumber(list, "offset"), readNumber(list, "size")];
  const slice = (start: number, count: number) => root?.slice(offset + start, Math.min(count, size - start)) ?? [];
  return root && { kind: "collection", size, slice };
}

/** `List.of` and `Set.of` fill an unused second field with a plain `Object`. */
function oneOrTwo(object: JavaObject): Contents {
  const second = readObject(object, "e1");
  const hasSecond = second !== undefined && second.class.superclass !== undefined;
  return listed("collection", [{ value: read(object, "e0") }, ...(hasSecond ? [{ value: second }] : [])]);
}

const wrapper =
  (field: string): View =>
  (object, unwrap) =>
    unwrap(readObject(object, field));

const part =
  (field: string, which: "key" | "value"): View =>
  (object, unwrap) =>
    projected(unwrap(readObject(object, field)), which);

/** By class name within `java.util`. A subclass takes its nearest superclass's view. */
const VIEWS: Readonly<Record<string, View>> = {
  ArrayList: (list) => arrayRange(readObject(list, "elementData"), readNumber(list, "size")),
  ArrayList$SubList: (list, unwrap) => subList(list, unwrap(readObject(list, "root"))),
  Vector: (list) => arrayRange(readObject(list, "elementData"), readNumber(list, "elementCount")),
  Arrays$ArrayList: (list) => wholeArray(readObject(list, "a")),
  LinkedList: (list) => linked(readNumber(list, "size"), readObject(list, "first")),
  PriorityQueue: (queue) => arrayRange(readObject(queue, "queue"), readNumber(queue, "size")),
  ArrayDeque: (deque) => {
    const array = readObject(deque, "elements");
    const [head, capacity] = [readNumber(deque, "head"), array?.length || 1];
    return ring(array, head, (readNumber(deque, "tail") - head + capacity) % capacity);
  },

  HashMap: (map) => entries(readNumber(map, "size"), () => buckets(readObject(map, "table"))),
  LinkedHashMap: (map) => entries(readNumber(map, "size"), () => chain(readObject(map, "head"), "after")),
  TreeMap: (map) => entries(readNumber(map, "size"), () => inOrder(readObject(map, "root"))),
  Hashtable: (map) => entries(readNumber(map, "count"), () => buckets(readObject(map, "table"))),
  IdentityHashMap: (map) => pairs(readObject(map, "table"), readNumber(map, "size")),
  Properties: wrapper("map"),
  EnumMap: (map) => {
    const keys = [...elements(readObject(map, "keyUniverse"))];
    const items = [...elements(readObject(map, "vals"))].map((value, index) => ({ key: keys[index], value }));
    const unmasked = (value: JavaValue) => (asObject(value)?.class.name === "java.util.EnumMap$1" ? null : value);
    const present = items.filter(({ value }) => value !== null);
    return listed(
      "map",
      present.map(({ key, value }) => ({ key, value: unmasked(value) })),
    );
  },
  HashSet: part("map", "key"),
  TreeSet: part("m", "key"),
  RegularEnumSet: (set) => {
    const bits = read(set, "elements");
    const isMember = (_: Item, index: number) => typeof bits === "bigint" && ((bits >> BigInt(index)) & 1n) === 1n;
    return listed("collection", wholeArray(readObject(set, "universe")).slice(0, 64).filter(isMember));
  },
  HashMap$KeySet: part("this$0", "key"),
  HashMap$Values: part("this$0", "value"),
  HashMap$EntrySet: wrapper("this$0"),
  LinkedHashMap$LinkedKeySet: part("this$0", "key"),
  LinkedHashMap$LinkedValues: part("this$0", "value"),
  LinkedHashMap$LinkedEntrySet: wrapper("this$0"),
  TreeMap$KeySet: part("m", "key"),
  TreeMap$Values: part("this$0", "value"),
  TreeMap$EntrySet: wrapper("this$0"),

  ImmutableCollections$List12: oneOrTwo,
  ImmutableCollections$Set12: oneOrTwo,
  ImmutableCollections$ListN: (list) => wholeArray(readObject(list, "elements")),
  ImmutableCollections$SubList: (list, unwrap) => subList(list, unwrap(readObject(list, "root"))),
  ImmutableCollections$SetN: (set) => {
    const members = () => filtered(elements(readObject(set, "elements")), (value) => value !== null);
    return walked("collection", readNumber(set, "size"), members, (value) => ({ value }));
  },
  ImmutableCollections$Map1: (map) => listed("map", [{ key: read(map, "k0"), value: read(map, "v0") }]),
  ImmutableCollections$MapN: (map) => pairs(readObject(map, "table"), readNumber(map, "size")),

  Collections$EmptyList: () => listed("collection", []),
  Collections$EmptySet: () => listed("collection", []),
  Collections$EmptyMap: () => listed("map", []),
  Collections$SingletonList: (list) => listed("collection", [{ value: read(list, "element") }]),
  Collections$SingletonSet: (set) => listed("collection", [{ value: read(set, "element") }]),
  Collections$SingletonMap: (map) => listed("map", [{ key: read(map, "k"), value: read(map, "v") }]),
  Collections$UnmodifiableCollection: wrapper("c"),
  Collections$SynchronizedCollection: wrapper("c"),
  Collections$UnmodifiableMap: wrapper("m"),
  Collections$SynchronizedMap: wrapper("m"),
  Collections$SetFromMap: part("m", "key"),

  "concurrent.CopyOnWriteArrayList": (list) => wholeArray(readObject(list, "array")),
  "concurrent.CopyOnWriteArraySet": wrapper("al"),
  "concurrent.ArrayBlockingQueue": (queue) =>
    ring(readObject(queue, "items"), readNumber(queue, "takeIndex"), readNumber(queue, "count")),
  "concurrent.LinkedBlockingQueue": (queue) =>
    linked(readNumber(readObject(queue, "count"), "value"), readObject(readObject(queue, "head"), "next")),
  "concurrent.LinkedBlockingDeque": (deque) => linked(readNumber(deque, "count"), readObject(deque, "first")),
  "concurrent.PriorityBlockingQueue": (queue) => arrayRange(readObject(queue, "queue"), readNumber(queue, "size")),
  "concurrent.ConcurrentLinkedQueue": (queue) => lockFree(readObject(queue, "head")),
  "concurrent.ConcurrentSkipListMap": (map) => {
    const adder = readObject(map, "adder");
    const first = readObject(readObject(map, "head"), "node");
    return liveEntries(striped(readNumber(adder, "base"), readObject(adder, "cells")), () => chain(first, "next"));
  },
  "concurrent.ConcurrentSkipListSet": part("m", "key"),
  "concurrent.ConcurrentHashMap": (map) =>
    liveEntries(striped(readNumber(map, "baseCount"), readObject(map, "counterCells")), () =>
      buckets(readObject(map, "table")),
    ),
  "concurrent.ConcurrentHashMap$KeySetView": part("map", "key"),
  "concurrent.ConcurrentHashMap$ValuesView": part("map", "value"),
};

const MAX_WRAPPERS = 16;

/** Undefined for an object that is shown by its fields. */
export function contentsOf(object: JavaObject, wrappers = 0): Contents | undefined {
  if (object.length !== undefined) return { ...wholeArray(object), kind: "array" };
  for (const { name, isBoot } of lineage(object.class)) {
    const key = name.replace(/^java\.util\./, "");
    if (!isBoot || !Object.hasOwn(VIEWS, key)) continue;
    return VIEWS[key](object, (inner) =>
      inner && wrappers < MAX_WRAPPERS ? contentsOf(inner, wrappers + 1) : undefined,
    );
  }
  return undefined;
}
