import type { Body } from "./body.ts";
import { type Code, type ResultType, unsignedLeb, type ValueType } from "./code.ts";

export interface Signature {
  /** A function is imported or exported under this name, and profilers show it. ASCII only. */
  readonly name: string;
  readonly parameters: readonly ValueType[];
  readonly result: ResultType;
}

export interface WasmFunction extends Signature {
  readonly body: Body;
}

/** Every module imports its memory as `vm.memory`, and its other imports from `vm` too. */
export interface ModuleParts {
  readonly functions: readonly WasmFunction[];
  readonly imports?: readonly Signature[];
  /** Imports `vm.table`, whose functions are of these types. */
  readonly tableTypes?: readonly Signature[];
}

type Piece = Code | Uint8Array | readonly Piece[];

const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
const Section = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const Kind = { function: 0, table: 1, memory: 2 } as const;
const FUNCTION_TYPE = 0x60;
const FUNCTION_REFERENCE = 0x70;

function sizeOf(piece: Piece): number {
  if (typeof piece === "number") return 1;
  if (piece instanceof Uint8Array) return piece.length;
  let size = 0;
  for (const each of piece as readonly Piece[]) size += sizeOf(each);
  return size;
}

function write(piece: Piece, into: Uint8Array, start: number): number {
  if (typeof piece === "number") {
    into[start] = piece;
    return start + 1;
  }
  if (piece instanceof Uint8Array) {
    into.set(piece, start);
    return start + piece.length;
  }
  let at = start;
  for (const each of piece as readonly Piece[]) at = write(each, into, at);
  return at;
}

function bytesOf(piece: Piece): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(sizeOf(piece));
  write(piece, bytes, 0);
  return bytes;
}

function vector(items: readonly Piece[]): Piece {
  return [unsignedLeb(items.length), items];
}

function sized(piece: Piece): Piece {
  const bytes = bytesOf(piece);
  return [unsignedLeb(bytes.length), bytes];
}

const utf8 = new TextEncoder();

function name(text: string): Piece {
  return sized(utf8.encode(text));
}

function typeOf({ parameters, result }: Signature): Piece {
  const results = result === "void" ? [] : [result];
  return [FUNCTION_TYPE, [parameters, results].map((types) => vector(types.map((type) => TYPE_CODES[type])))];
}

export function encodeModule({ functions, imports = [], tableTypes = [] }: ModuleParts): Uint8Array<ArrayBuffer> {
  const types = [...tableTypes];
  const typeIndex = (signature: Signature): Piece => {
    const { parameters, result } = signature;
    const known = types.findIndex((each) => each.parameters === parameters && each.result === result);
    return unsignedLeb(known < 0 ? types.push(signature) - 1 : known);
  };
  const imported: Piece[] = [
    [name("vm"), name("memory"), Kind.memory, 0, 1],
    ...(tableTypes.length > 0 ? [[name("vm"), name("table"), Kind.table, FUNCTION_REFERENCE, 0, 0]] : []),
    ...imports.map((each) => [name("vm"), name(each.name), Kind.function, typeIndex(each)]),
  ];
  const declared = functions.map(typeIndex);
  const locals = functions.map(({ body }) => bytesOf(vector(body.locals.map((type) => [1, TYPE_CODES[type]]))));
  const each = (entry: (function_: WasmFunction, index: Piece, locals: Uint8Array) => Piece): Piece =>
    vector(functions.map((function_, at) => entry(function_, unsignedLeb(imports.length + at), locals[at])));
  const hints = each(({ body }, index, { length }) => [
    index,
    vector(body.seldom.map((offset) => [unsignedLeb(length + offset), 1, 0])),
  ]);
  return bytesOf([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [Section.type, sized(vector(types.map(typeOf)))],
    [Section.import, sized(vector(imported))],
    [Section.function, sized(vector(declared))],
    [Section.export, sized(each((function_, index) => [name(function_.name), Kind.function, index]))],
    [Section.custom, sized([name("metadata.code.branch_hint"), hints])],
    [Section.code, sized(each(({ body }, _, declarations) => sized([declarations, body.bytes])))],
    [Section.custom, sized([name("name"), 1, sized(each((function_, index) => [index, name(function_.name)]))])],
  ]);
}
