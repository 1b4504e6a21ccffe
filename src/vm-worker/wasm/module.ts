import { type Code, type Label, type Locals, type Marker, unsignedLeb, type ValueType } from "./code.ts";

export interface WasmFunction {
  /** It is exported under this name, and profilers show it. ASCII only. */
  readonly name: string;
  /** How many of `locals` are parameters. */
  readonly parameterCount: number;
  readonly result: ValueType;
  readonly locals: Locals;
  readonly body: Code;
}

type Piece = Code | Uint8Array | readonly Piece[];

const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
const Section = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const END = 0x0b;
const NO_RESULT = 0x40;

/** The body of the interpreter is encoded at every start, so finished bytes are copied whole, never walked again. */
function encode(code: Piece): Uint8Array<ArrayBuffer> {
  let bytes = new Uint8Array(256);
  let length = 0;
  const open: (Label | undefined)[] = [];
  const reserve = (count: number): void => {
    const larger = new Uint8Array((length + count) * 4);
    larger.set(bytes.subarray(0, length));
    bytes = larger;
  };
  const write = (pieces: readonly Piece[]): void => {
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index];
      if (typeof piece === "number") {
        if (length === bytes.length) reserve(1);
        bytes[length++] = piece;
      } else if (Array.isArray(piece)) write(piece);
      else if (piece instanceof Uint8Array) {
        reserve(piece.length);
        bytes.set(piece, length);
        length += piece.length;
      } else write(markerBytes(piece as Marker, open));
    }
  };
  write([code]);
  return bytes.subarray(0, length);
}

/** `open` holds the blocks around it. */
function markerBytes(marker: Marker, open: (Label | undefined)[]): number[] {
  if ("open" in marker) {
    open.push(marker.open);
    return [marker.opcode, NO_RESULT];
  }
  if ("close" in marker) {
    open.pop();
    return [END];
  }
  const index = open.lastIndexOf(marker.depthOf);
  if (index < 0) throw new Error("A branch lies outside its block");
  return unsignedLeb(open.length - 1 - index);
}

function vector(items: readonly Piece[]): Piece {
  return [unsignedLeb(items.length), items];
}

function sized(code: Piece): Piece {
  const bytes = encode(code);
  return [unsignedLeb(bytes.length), bytes];
}

function name(text: string): Piece {
  return vector(Array.from(text, (character) => character.charCodeAt(0)));
}

/** A module of these functions, which imports its memory as `vm.memory`. */
export function encodeModule(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const section = (id: number, entry: (each: WasmFunction, index: number[]) => Piece): Piece => [
    id,
    sized(vector(functions.map((each, index) => entry(each, unsignedLeb(index))))),
  ];
  const typeCodes = (each: WasmFunction): number[] => each.locals.types.map((type) => TYPE_CODES[type]);
  const declarations = (each: WasmFunction): Code[] =>
    typeCodes(each)
      .slice(each.parameterCount)
      .map((type) => [1, type]);
  return encode([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(Section.type, (each) => [
      0x60,
      vector(typeCodes(each).slice(0, each.parameterCount)),
      vector([TYPE_CODES[each.result]]),
    ]),
    [Section.import, sized(vector([[name("vm"), name("memory"), 0x02, 0x00, 1]]))],
    section(Section.function, (_, index) => index),
    section(Section.export, (each, index) => [name(each.name), 0x00, index]),
    section(Section.code, (each) => sized([vector(declarations(each)), each.body, END])),
    [Section.custom, sized([name("name"), section(1, (each, index) => [index, name(each.name)])])],
  ]);
}
