// The arguments of diagnostic commands, as `jcmd` and WhiteBox's `parseCommandLine` read them.

interface Values {
  JLONG: bigint;
  BOOLEAN: boolean;
  STRING: string;
  STRINGARRAY: readonly string[];
  /** In nanoseconds. */
  NANOTIME: bigint;
  /** In bytes. */
  MEMORYSIZE: bigint;
}

export type ArgumentType = keyof Values;
export type ArgumentValue = Values[ArgumentType];

export interface ArgumentSpec {
  readonly name: string;
  readonly type: ArgumentType;
  readonly isMandatory?: boolean;
  /** As it would be typed. Without one, an argument that is left out is 0, false or empty. */
  readonly defaultValue?: string | undefined;
  /** Its value stands alone, as the file does in `GC.heap_dump heap.hprof`. Such values are taken in order. */
  readonly isPositional?: boolean;
}

/** The message names the argument. */
export class ArgumentError extends Error {}

const EMPTY: Values = { JLONG: 0n, BOOLEAN: false, STRING: "", STRINGARRAY: [], NANOTIME: 0n, MEMORYSIZE: 0n };

export function isArgumentType(name: string): name is ArgumentType {
  return Object.hasOwn(EMPTY, name);
}

const SECOND = 1_000_000_000n;
const TIME_UNITS = {
  ns: 1n,
  us: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60n * SECOND,
  h: 3600n * SECOND,
  d: 86_400n * SECOND,
};
const SIZE_UNITS = { "": 1n, b: 1n, k: 1n << 10n, m: 1n << 20n, g: 1n << 30n };

function scaled(text: string, units: Record<string, bigint>): bigint | undefined {
  const [, digits, unit] = /^([-+]?\d+)([a-z]*)$/.exec(text) ?? [];
  return digits !== undefined && Object.hasOwn(units, unit) ? BigInt(digits) * units[unit] : undefined;
}

const READERS: Record<ArgumentType, { expected: string; read(text: string): ArgumentValue | undefined }> = {
  JLONG: { expected: "an integer", read: (text) => scaled(text, { "": 1n }) },
  BOOLEAN: {
    expected: "true or false",
    read: (text) => (/^(true|false|)$/i.test(text) ? text.toLowerCase() !== "false" : undefined),
  },
  STRING: { expected: "text", read: (text) => text },
  STRINGARRAY: { expected: "text", read: (text) => [text] },
  NANOTIME: {
    expected: "an integer with ns, us, ms, s, m, h or d after it",
    read: (text) => (/^0+$/.test(text) ? 0n : scaled(text, TIME_UNITS)),
  },
  MEMORYSIZE: {
    expected: "a number of bytes, which may have b, k, m or g after it",
    read: (text) => (text.startsWith("-") ? undefined : scaled(text.toLowerCase(), SIZE_UNITS)),
  },
};

function readValue({ name, type }: ArgumentSpec, text: string | undefined): ArgumentValue {
  const { expected, read } = READERS[type];
  if (text === undefined && type !== "BOOLEAN")
    throw new ArgumentError(`The argument '${name}' needs a value: ${expected}.`);
  const value = read(text ?? "");
  if (value === undefined) throw new ArgumentError(`The argument '${name}' must be ${expected}, not '${text}'.`);
  if (typeof value === "bigint" && BigInt.asIntN(64, value) !== value)
    throw new ArgumentError(`The argument '${name}' is out of range: ${text}.`);
  return value;
}

interface Pair {
  readonly name: string;
  readonly value: string | undefined;
}

/** A quote counts only at the start of a name or a value, so an apostrophe in a file's name is text. */
function splitPairs(line: string, delimiter: "," | " "): Pair[] {
  const between = delimiter === " " ? "\\s" : ",";
  const part = (ends: string): string => `("[^"]*"|'[^']*'|(?!["'\\s])[^${ends}]*|)`;
  const blank = delimiter === " " ? "" : "\\s*";
  const pair = new RegExp(`^${part(`=${between}`)}${blank}(?:=${blank}${part(between)}${blank})?(?=${between}|$)`);
  const unquote = (text: string): string => (/^["']/.test(text) ? text.slice(1, -1) : text.trim());
  const skip = (text: string): string => text.replace(new RegExp(`^[\\s${between}]+`), "");
  const pairs: Pair[] = [];
  for (let rest = skip(line); rest !== ""; ) {
    const [whole, name, value] = pair.exec(rest) ?? [];
    if (!whole) throw new ArgumentError(`A quote is not closed, or has text after it, in: ${rest}`);
    pairs.push({ name: unquote(name), value: value === undefined ? undefined : unquote(value) });
    rest = skip(rest.slice(whole.length));
  }
  return pairs;
}

/** Gives a value for each of the specs, by name. Throws `ArgumentError`. */
export function parseArguments<const Specs extends readonly ArgumentSpec[]>(
  line: string,
  specs: Specs,
  delimiter: "," | " " = ",",
): { [Spec in Specs[number] as Spec["name"]]: Values[Spec["type"]] } {
  const given = new Map<ArgumentSpec, ArgumentValue>();
  for (const { name, value } of splitPairs(line, delimiter)) {
    const named = specs.find((spec) => spec.name === name && (!spec.isPositional || value !== undefined));
    // A mistyped option is no file name.
    const spec = named ?? specs.find((each) => each.isPositional && !given.has(each) && !name.startsWith("-"));
    if (spec === undefined) throw new ArgumentError(`Unknown argument '${name}' in diagnostic command.`);
    const read = readValue(spec, named ? value : value === undefined ? name : `${name}=${value}`);
    const before = given.get(spec);
    if (before !== undefined && typeof before !== "object")
      throw new ArgumentError(`The argument '${name}' is given twice.`);
    given.set(spec, before ? before.concat(read as string[]) : read);
  }
  const fallback = (spec: ArgumentSpec): ArgumentValue => {
    if (spec.defaultValue !== undefined) return readValue(spec, spec.defaultValue);
    if (spec.isMandatory) throw new ArgumentError(`The argument '${spec.name}' is mandatory.`);
    return EMPTY[spec.type];
  };
  return Object.fromEntries(specs.map((spec) => [spec.name, given.get(spec) ?? fallback(spec)])) as never;
}
