import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { strictMathNatives } from "../../src/vm-worker/natives/java/lang/StrictMath.ts";
import { exp, log, log10, pow } from "../../src/vm-worker/natives/rounded-math/exponential.ts";
import { cos, sin, tan } from "../../src/vm-worker/natives/rounded-math/trigonometric.ts";

const RANDOM_VALUES = Number(process.env.VITRINE_MATH_VALUES ?? 10_000);

const functions = [
  ...Object.entries(strictMathNatives.functions).map(([declaration, native]) => [
    `StrictMath.${declaration.match(/ (\w+)\(/)[1]}`,
    (x, y) => native(undefined, x, y),
  ]),
  ...Object.entries({ sin, cos, tan, exp, log, log10, pow }).map(([name, compute]) => [`Math.${name}`, compute]),
].map((each, column) => [...each, column]);

function fromWords(high, low) {
  const view = new DataView(new ArrayBuffer(8));
  view.setInt32(0, high);
  view.setInt32(4, low);
  return view.getFloat64(0);
}

function highWordOf(x) {
  return new Int32Array(Float64Array.of(x).buffer)[1];
}

/** Random bits, random values of everyday size, and the neighbours of the places where fdlibm changes its method. */
function sampleValues() {
  const words = fc.sample(fc.noBias(fc.integer()), { seed: 17, numRuns: RANDOM_VALUES + 1 });
  const random = words
    .slice(1)
    .flatMap((word, index) => [
      fromWords(word, words[index]),
      fromWords((word & 0x800fffff) | ((1015 + (index % 20)) << 20), words[index]),
      fromWords((word & 0x800fffff) | ((960 + (index % 130)) << 20), words[index]),
    ]);
  const edges = [
    0.3,
    7 / 16,
    0.5,
    0.6744,
    11 / 16,
    0.78125,
    0.975,
    19 / 16,
    1.38,
    1.42,
    39 / 16,
    22,
    709.7822,
    710.4758,
  ];
  for (const root of [Math.SQRT2, Math.SQRT1_2]) edges.push(root, Math.abs(root - 1), 2 * root - 1);
  for (let n = 1; n <= 120; n++)
    edges.push((n * Math.PI) / 4, (n * Math.LN2) / 2, 2 ** (n - 60), n, n ** 3 * Math.PI, 10 ** n);
  const near = edges.flatMap((edge, index) => [
    edge,
    ...[-4, -3, -2, -1, 0, 1, 2].flatMap((step) =>
      [0, -1, words[index]].map((low) => fromWords(highWordOf(edge) + step, low)),
    ),
  ]);
  // The last is the double that lies closest to a multiple of pi/2.
  const special = [
    0,
    1,
    2,
    3,
    Number.MIN_VALUE,
    1e-310,
    Number.MAX_VALUE,
    Number.POSITIVE_INFINITY,
    Number.NaN,
    709.782712893384,
    710.4758600739439,
    710.475860073944,
    6381956970095103 * 2 ** 797,
  ];
  const signed = (values) => values.flatMap((value) => [value, -value]);
  return [
    ...[...random, ...signed(near)].map((x, index, all) => [x, all[(index * 7 + 3) % all.length]]),
    ...signed(special).flatMap((x) => signed(special).map((y) => [x, y])),
  ];
}

let pairs: number[][];
let expected: Buffer;

beforeAll(() => {
  pairs = sampleValues();
  const input = Buffer.from(Float64Array.from(pairs.flat()).buffer).swap64();
  const oracle = fileURLToPath(new URL("MathOracle.java", import.meta.url));
  expected = execFileSync("java", [oracle, ...functions.map(([name]) => name)], { input, maxBuffer: 2 ** 30 });
});

function differences(native, column) {
  const wrong = [];
  for (const [row, [x, y]] of pairs.entries()) {
    const theirs = expected.readDoubleBE((row * functions.length + column) * 8);
    const ours = native(x, y);
    if (!Object.is(ours, theirs)) wrong.push({ x, y, ours, theirs });
  }
  return wrong;
}

test.each(functions.filter(([name]) => name.startsWith("Strict")))("%s gives HotSpot's bits", (_, native, column) => {
  expect(differences(native, column).slice(0, 3)).toEqual([]);
});

// On other processors HotSpot itself uses fdlibm for some of these.
test.runIf(process.arch === "x64").each(functions.filter(([name]) => name.startsWith("Math")))(
  "%s is HotSpot's but for a rare last bit",
  (_, native, column) => {
    const wrong = differences(native, column);
    const bits = (x) => new BigInt64Array(Float64Array.of(x).buffer)[0];
    expect(wrong.filter(({ ours, theirs }) => (bits(ours) - bits(theirs)) ** 2n !== 1n).slice(0, 3)).toEqual([]);
    expect(wrong.length / pairs.length).toBeLessThan(0.005);
  },
);
