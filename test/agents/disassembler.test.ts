import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { JImage, javaHome, nodeHost } from "../../dist/node/vm.js";
import { declarationOf, disassemble } from "../../src/classfile/disassembler.ts";
import { readClassFile } from "../../src/classfile/reader.ts";

// Between them: both switches, wide forms, every kind of number, escapes, lambdas, and arrays of several dimensions.
const names = [
  "java/lang/String",
  "java/lang/FdLibm$Pow",
  "java/util/HashMap",
  "java/math/BigDecimal",
  "java/util/regex/Pattern",
  "java/util/stream/Collectors",
  "java/util/concurrent/ConcurrentHashMap",
  "java/time/format/DateTimeFormatterBuilder",
  "java/util/DualPivotQuicksort",
  "com/sun/crypto/provider/AESCrypt",
  "com/sun/tools/javac/parser/JavaTokenizer",
  "com/sun/tools/javac/util/Convert",
];
const image = new JImage(nodeHost().files, `${javaHome}/lib/modules`);
const classFileOf = (name) => readClassFile(image.findClass(name).bytes);
const squeezed = (line) => line.replace(/\s+/g, " ").trim();

test.each(names)("%s reads as javap -c prints it", (name) => {
  const printed = execFileSync("javap", ["-J-Dfile.encoding=UTF-8", "-c", "-p", name], {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const expected = printed
    .replace(
      /switch +\{ \/\/.*\n([^}]*)\}/g,
      (_, cases) =>
        `switch { ${cases
          .trim()
          .split(/\s*\n\s*/)
          .join(", ")} }`,
    )
    .split("\n")
    .filter((line) => /^ +\d+: /.test(line))
    .map(squeezed);
  const classFile = classFileOf(name);
  const actual = classFile.methods
    .flatMap((method) => disassemble(classFile, method))
    .map(({ bci, mnemonic, operands, comment }) => `${bci}: ${mnemonic} ${operands}${comment ? ` // ${comment}` : ""}`);
  expect(actual.map(squeezed)).toEqual(expected);
});

test("declares methods as javap does", () => {
  const classFile = classFileOf("java/lang/String");
  expect(classFile.methods.map((method) => declarationOf(classFile, method))).toEqual(
    expect.arrayContaining([
      "public java.lang.String(char[], int, int)",
      "public static java.lang.String format(java.lang.String, java.lang.Object...)",
      "public native java.lang.String intern()",
      "static {}",
    ]),
  );
});
