import { expect, test } from "vitest";
import { parseArguments } from "./arguments.ts";

const parse = (typed: string) => parseArguments(typed.split(" ").filter(Boolean));

test.each([
  ["", { kind: "serve", port: undefined, openBrowser: true, files: [] }],
  ["A.java --port 0 b.jar --no-open", { kind: "serve", port: 0, openBrowser: false, files: ["A.java", "b.jar"] }],
  ["--version", { kind: "version" }],
  ["run --help", { kind: "help" }],
  [
    "run --stats=s.json Main --help",
    { statsPath: "s.json", program: { mode: "class", name: "Main", args: ["--help"] } },
  ],
  ["run -jar app.jar -Xmx1 x", { program: { mode: "jar", name: "app.jar", args: ["-Xmx1", "x"] } }],
  ["run --module=m/a.B -x", { program: { mode: "module", name: "m/a.B", args: ["-x"] } }],
  ["run --encoding cp1252 a/B.java", { program: { mode: "source", name: "a/B.java", encoding: "cp1252" } }],
  ["run --source 17 script", { program: { mode: "source", name: "script" } }],
  ["javac -g -J-Xmx8m --help", { kind: "javac", options: { maxHeapBytes: 8 << 20 }, args: ["-g", "--help"] }],
])("vitrine %s", (typed, command) => {
  expect(parse(typed)).toMatchObject(command);
});

test.each([
  ["run", "nothing to run"],
  ["run -jar", "-jar needs a value"],
  ["run --source 26 A.java", "compiles Java 17"],
  ["javac -Jfoo", "-Jfoo"],
  ["--port http", "--port http"],
  ["--port 70000", "--port 70000"],
  ["run --java 21 A", "--java 21: Vitrine has Java 17 and 25."],
  ["A.java --open", "Unrecognized option: --open"],
])("vitrine %s is refused", (typed, message) => {
  expect(() => parse(typed)).toThrow(message);
});
