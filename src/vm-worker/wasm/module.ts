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

const TYPE_CODES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
const Section = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const END = 0x0b;
const NO_RESULT = 0x40;

function encode(code: Code): number[] {
  const bytes: number[] = [];
  const open: (Label | undefined)[] = [];
  const write = (piece: Code): void => {
    if (typeof piece === "number") bytes.push(piece);
    else if (Array.isArray(piece)) for (let index = 0; index < piece.length; index++) write(piece[index]);
    else writeMarker(piece as Marker);
  };
  const writeMarker = (marker: Marker): void => {
    if ("depthOf" in marker) {
      const index = open.lastIndexOf(marker.depthOf);
      if (index < 0) throw new Error("A branch lies outside its block");
      write(unsignedLeb(open.length - 1 - index));
    } else if ("open" in marker) {
      open.push(marker.open);
      bytes.push(marker.opcode, NO_RESULT);
    } else {
      open.pop();
      bytes.push(END);
    }
  };
  write(code);
  return bytes;
}

function vector(items: readonly Code[]): Code {
  return [unsignedLeb(items.length), items];
}

function sized(code: Code): Code {
  return vector(encode(code));
}

function name(text: string): Code {
  return vector(Array.from(text, (character) => character.charCodeAt(0)));
}

/** A module of these functions, which imports its memory as `vm.memory`. */
export function encodeModule(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const section = (id: number, entry: (each: WasmFunction, index: number[]) => Code): Code => [
    id,
    sized(vector(functions.map((each, index) => entry(each, unsignedLeb(index))))),
  ];
  const typeCodes = (each: WasmFunction): number[] => each.locals.types.map((type) => TYPE_CODES[type]);
  const declarations = (each: WasmFunction): Code[] =>
    typeCodes(each)
      .slice(each.parameterCount)
      .map((type) => [1, type]);
  return Uint8Array.from(
    encode([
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
    ]),
  );
}
