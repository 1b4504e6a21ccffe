import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { doubleText, floatText } from "../../src/classfile/java-text.ts";
import { compileInto, compilePrograms } from "./support/javac.ts";
import { ProgramClient } from "./support/sessions.ts";

const { folder } = compilePrograms(["Decimals"]);

const LOCALS = `byte b = -128; short s = 12345; char c = '\\uffee'; int i = Integer.MIN_VALUE, zero = 0;
  long l = 0x7654_3210_FEDC_BA98L; float f = 0.1f; double d = -2.5e15, nan = 0.0 / 0; boolean yes = true;
  Integer box = 1000, other = 1000; Character letter = 'q'; String text = "a\\tb", none = null; int[] row = {3, -7};`;
const WHOLE = `b s c i l zero box letter row[1] row.length text.length() text.charAt(1) Long.MIN_VALUE
  1 33 -1 65 0xFFFFFFFF 017 0b101 -2147483648 3_000_000_000L 'a' '\\n'`.split(/\s+/);
const FRACTIONAL = ["f", "d", "nan", "1.5f", "1e-3", "3e38F", ".25", "-0.0"];

const pick = (...items) => fc.constantFrom(...items);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(" "));
const wrapped = (arbitrary) => arbitrary.map((text) => `(${text})`);
const oneOf = (...choices) => fc.oneof({ maxDepth: 3, depthIdentifier: "expression" }, ...choices);

// Sums and products go without parentheses, so that precedence is tested too.
const { any } = fc.letrec((tie) => ({
  whole: oneOf(
    pick(...WHOLE),
    joined(tie("whole"), pick("+", "-", "*", "/", "%", "<<", ">>", ">>>"), tie("whole")),
    wrapped(joined(tie("whole"), pick("&", "|", "^"), tie("whole"))),
    joined(pick("-", "~", "+"), tie("whole")),
    joined(pick("(byte)", "(short)", "(char)", "(int)", "(long)"), wrapped(tie("number"))),
  ),
  number: oneOf(
    pick(...FRACTIONAL),
    wrapped(tie("whole")),
    joined(tie("number"), pick("+", "-", "*", "/", "%"), tie("number")),
    joined(pick("-", "(float)", "(double)"), wrapped(joined(tie("number"), pick("+ 1")))),
    wrapped(joined(tie("truth"), pick("?"), tie("number"), pick(":"), tie("number"))),
  ),
  truth: oneOf(
    pick("yes", "false", "(box == other)", "(none == null)", 'text.equals("a\\tb")', "(text instanceof String)"),
    wrapped(joined(tie("number"), pick("<", "<=", ">", ">=", "==", "!="), tie("number"))),
    joined(tie("truth"), pick("&&", "||", "&", "|", "^", "==", "!="), tie("truth")),
    joined(pick("!"), tie("truth")),
  ),
  any: fc.oneof(
    tie("whole"),
    tie("number"),
    tie("truth"),
    joined(wrapped(tie("number")), pick("+ text + none +"), wrapped(tie("whole"))),
  ),
}));

test("the evaluator that needs no javac agrees with HotSpot, in value and in type", async () => {
  const expressions = fc.sample(any, { seed: 4, numRuns: 500 });
  const kinds = ["boolean", "byte", "short", "char", "int", "long", "float", "double", "Object"];
  const source = `public class Simple {
    ${kinds.map((kind) => `static void show(${kind} value) { print("${kind}", value); }`).join("\n")}
    static void print(String kind, Object value) { System.out.println(kind + " " + value.toString().hashCode()); }
    static void stop() {}
    public static void main(String[] args) { ${LOCALS}
      stop();
      ${expressions.map((each) => `try { show(${each}); } catch (ArithmeticException e) { print("error", ""); }`).join("\n")}
    }
  }`;
  writeFileSync(join(folder, "Simple.java"), source);
  const compiled = compileInto(folder, [join(folder, "Simple.java")]);
  const expected = execFileSync("java", ["-cp", compiled.folder, "Simple"], { encoding: "utf8" }).split("\n");
  const breakpoints = [{ id: 1, kind: "method", className: "Simple", methodName: "stop", entry: true }];
  const client = new ProgramClient().launch({ mainClass: "Simple", classes: compiled.classes, breakpoints });
  await client.stands();

  const hashCode = (text) => text.split("").reduce((hash, unit) => (Math.imul(hash, 31) + unit.charCodeAt(0)) | 0, 0);
  let sure = 0;
  for (const [index, expression] of expressions.entries()) {
    const { value, error } = await client.ask("evaluate", { depth: 1, expression, readOnly: true });
    if (error?.includes("without running Java")) continue;
    const seen = error ? "error 0" : `${value.kind === "primitive" ? value.type : "Object"} ${hashCode(value.plain)}`;
    expect(`${expression}: ${seen}`).toBe(`${expression}: ${expected[index]}`);
    sure++;
  }
  expect(sure).toBeGreaterThan(400);
});

test("floats and doubles read as HotSpot prints them", () => {
  const lines = execFileSync("java", ["-cp", folder, "Decimals", "13000"], { encoding: "utf8" }).trim().split("\n");
  const differing = lines.filter((line) => {
    const [bits] = line.split(" ");
    const [value] = new Float64Array(BigInt64Array.of(BigInt(bits)).buffer);
    return line !== `${bits} ${doubleText(value)} ${floatText(Math.fround(value))}`;
  });
  expect([lines.length, differing]).toEqual([13_000, []]);
});
