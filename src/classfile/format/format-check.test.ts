import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFormat } from "./format-check.ts";
import { Opcode } from "../opcodes.ts";
import { readClassFile } from "../reader.ts";
import { testMethod } from "../test-method.ts";
import { ClassFormatError } from "../types.ts";

const SOURCE = `
  class Sample implements Cloneable {
    static final long BIG = 1L << 40;
    double ratio = 0.5;
    Runnable task(String name) {
      try { return () -> System.out.println(name + 1.5f * ratio); } catch (RuntimeException e) { return null; }
    }
  }`;

function compileSample() {
  const folder = mkdtempSync(join(tmpdir(), "vitrine-test-"));
  try {
    writeFileSync(join(folder, "Sample.java"), SOURCE);
    execFileSync("javac", ["-g", "Sample.java"], { cwd: folder });
    return Uint8Array.from(readFileSync(join(folder, "Sample.class")));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test.each([
  ["Illegal method descriptor", { descriptor: "()Q" }],
  ["Arguments can't fit into locals", { descriptor: "(J)V" }],
  ["Invalid method Code length 0", { bytecode: [] }],
  ["Illegal exception table range", { handlers: [{ startBci: 0, endBci: 2, handlerBci: 0 }] }],
  ["Illegal exception table handler", { handlers: [{ startBci: 0, endBci: 1, handlerBci: 1 }] }],
])("%s", (message, fault) => {
  const [classFile] = testMethod({ descriptor: "()V", maxLocals: 1, bytecode: [Opcode.return], ...fault });
  expect(() => checkFormat(classFile)).toThrow(message);
});

test("javac's output passes, and damage to it raises nothing but ClassFormatError", () => {
  const bytes = compileSample();
  checkFormat(readClassFile(bytes));
  const change = fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(255));
  const outcomes = new Set();
  for (const changes of fc.sample(fc.array(change, { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 5000 })) {
    try {
      checkFormat(readClassFile(changes.reduce((damaged, [at, value]) => damaged.with(at, value), bytes)));
      outcomes.add("accepted");
    } catch (error) {
      outcomes.add(error instanceof ClassFormatError ? "refused" : `${error} for ${JSON.stringify(changes)}`);
    }
  }
  expect(outcomes).toEqual(new Set(["accepted", "refused"]));
});
