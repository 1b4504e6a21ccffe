import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { areEquivalent } from "./equivalence.ts";
import { readClassFile } from "./reader.ts";

// `padding` differs, which moves every later constant to another index.
const source = (padding, word, limit, caught) => `class Subject {
  Object padding() { return ${padding}; }
  String unchanged(int n) { try { return "n is " + n + Math.PI + 1234567L; } catch (Error e) { return null; } }
  String otherString() { return "${word}"; }
  String otherRecipe(int n) { return "${word}" + n; }
  int otherOperand(int n) { return n + ${limit}; }
  void otherCatch() { try { padding(); } catch (${caught} e) { } }
}`;

const folder = mkdtempSync(join(tmpdir(), "vitrine-equivalence-"));
afterAll(() => rmSync(folder, { recursive: true }));

function compile(text) {
  writeFileSync(join(folder, "Subject.java"), text);
  execFileSync("javac", [join(folder, "Subject.java")]);
  return readClassFile(readFileSync(join(folder, "Subject.class")));
}

test("methods are equivalent where only the indices of their constants differ", { timeout: 60_000 }, () => {
  const first = compile(source("null", "one", 10, "Error"));
  const second = compile(source('java.util.List.of("a", 2.5)', "two", 11, "RuntimeException"));
  const equivalent = first.methods.filter((info, index) =>
    areEquivalent({ classFile: first, info }, { classFile: second, info: second.methods[index] }),
  );
  expect(second.constantPool.count).toBeGreaterThan(first.constantPool.count);
  expect(equivalent.map(({ name }) => name)).toEqual(["<init>", "unchanged"]);
});
