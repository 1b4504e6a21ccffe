// The compile service on HotSpot, where a hundred compiles take seconds. javac-session.test.ts runs it in our VM.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Cursor } from "../../src/classfile/cursor.ts";
import { formatDiagnostic } from "../../src/vm-worker/javac/format.ts";
import { IncrementalCompiler } from "../../src/vm-worker/javac/incremental.ts";
import { sortInputs } from "../../src/vm-worker/javac/inputs.ts";
import { toResult } from "../../src/vm-worker/javac/result.ts";
import { concatBytes, decodeResponse, encodeRequest } from "../../src/vm-worker/javac/wire.ts";
import { root } from "../../tools/paths.ts";

const argsFile = join(root, "java/javac.args");
const service = mkdtempSync(join(tmpdir(), "vitrine-service-"));

const exports = readFileSync(argsFile, "utf8").match(/--add-exports|jdk\.compiler\/\S+/g);
const args = [...exports, "-XX:TieredStopAtLevel=1", "-cp", service, "vitrine.javac.CompileService", "--warm-up"];

beforeAll(() => {
  const folder = join(root, "java/vitrine/javac");
  const sources = readdirSync(folder).map((name) => join(folder, name));
  execFileSync("javac", [`@${argsFile}`, "-d", service, ...sources]);
});
afterAll(() => rmSync(service, { recursive: true }));

const filesOf = (workspace) => Object.entries(workspace).map(([path, content]) => ({ path, content }));

/** Compiles the workspaces in turn in one service. */
function compileAll(workspaces, { fresh = false } = {}) {
  const inputs = workspaces.map((workspace) => sortInputs(filesOf(workspace)));
  // Another class path makes the service start afresh.
  const requests = inputs.map(({ sources }, at) =>
    encodeRequest({ sources, classPath: fresh ? [`/nowhere${at}`] : [] }),
  );
  const cursor = new Cursor(execFileSync("java", args, { input: concatBytes(requests) }));
  return inputs.map(({ sources }) => toResult(decodeResponse(cursor), sources));
}

/** The same, but only what must be. `compiled` lists the files of each request. */
async function compileIncrementally(workspaces, classPath = []) {
  const java = spawn("java", args, { stdio: ["pipe", "pipe", "inherit"] });
  const chunks = java.stdout[Symbol.asyncIterator]();
  async function ask(request) {
    java.stdin.write(encodeRequest(request));
    for (let bytes = new Uint8Array(); ; ) {
      bytes = concatBytes([bytes, (await chunks.next()).value]);
      try {
        return decodeResponse(new Cursor(bytes));
      } catch (error) {
        if (!error.message.startsWith("Truncated")) throw error;
      }
    }
  }
  const compiler = new IncrementalCompiler();
  const [results, compiled] = [[], []];
  for (const { sources } of workspaces.map((workspace) => sortInputs(filesOf(workspace)))) {
    const build = compiler.build(sources, classPath);
    const requests = [];
    let step = build.next();
    for (; !step.done; step = build.next(await ask(step.value))) {
      requests.push(step.value.sources.map(({ path }) => path.replace(".java", "")).join(" "));
    }
    results.push(toResult(step.value, sources));
    compiled.push(requests.join(", then "));
  }
  java.stdin.end();
  return { results, compiled };
}

const comparable = ({ classes, ...rest }) => ({
  ...rest,
  classes: classes.toSorted((a, b) => a.name.localeCompare(b.name)),
});

const hello = 'public class Main {\n  public static void main(String[] args) {\n    System.out.println("é");\n  }\n}\n';

describe("sources as people save them", () => {
  test("give the same class as a clean one", () => {
    const [clean, ...others] = compileAll([
      { "Main.java": hello },
      { "Main.java": `\uFEFF${hello}` },
      { "Main.java": Buffer.from(`\uFEFF${hello.replaceAll("\n", "\r\n")}`) },
      { "Main.java": Buffer.from(`\uFEFF${hello}`, "utf16le") },
      { "Main.java": Buffer.from(`\uFEFF${hello}`, "utf16le").swap16() },
      { "Main.java": hello, "module-info.java": "module app {}", "__MACOSX/._Main.java": "\0\u0005" },
    ]);
    expect(clean).toMatchObject({ success: true, mainClasses: ["Main"], diagnostics: [] });
    for (const other of others) expect(other).toEqual(clean);
  });

  test("may be named and filed unlike their class", () => {
    const path = "mes élèves/essai #1 (copy).java";
    const [result] = compileAll([{ [path]: `package shop;\n${hello}` }]);
    expect(result).toMatchObject({ mainClasses: ["shop.Main"], classes: [{ name: "shop.Main", sourcePath: path }] });
    expect(Buffer.from(result.classes[0].bytes).includes("essai #1 (copy).java")).toBe(true);
  });

  test("are refused, with the line, where the bytes are not valid in their encoding", () => {
    const files = filesOf({ "Main.java": Buffer.from(hello, "latin1") });
    expect(sortInputs(files).errors).toMatchObject([
      { message: "this file is not valid UTF-8", path: "Main.java", range: { caret: { line: 3, column: 25 } } },
    ]);
    const placeOf = (content) => sortInputs(filesOf({ "A.java": content })).errors[0].range.caret;
    expect(placeOf(Buffer.concat([Buffer.from("// \uFFFD\n"), files[0].content]))).toEqual({ line: 4, column: 25 });
    expect(placeOf(Buffer.from("class A {}", "utf16le"))).toEqual({ line: 1, column: 1 });
    expect(sortInputs(files, "windows-1252").sources).toEqual([{ path: "Main.java", text: hello }]);
  });
});

test("an error has its range, and prints as javac prints it", () => {
  const workspace = { "A.java": 'class A {\r\n\tint f() {\r\n\t\treturn "a".trim();\r\n\t}\r\n}' };
  const [{ success, diagnostics }] = compileAll([workspace]);
  expect(success).toBe(false);
  expect(diagnostics[0].range).toEqual({
    start: { line: 3, column: 10 },
    end: { line: 3, column: 20 },
    caret: { line: 3, column: 18 },
  });
  expect(formatDiagnostic(diagnostics[0], filesOf(workspace))).toBe(
    'A.java:3: error: incompatible types: String cannot be converted to int\n\t\treturn "a".trim();\n\t\t               ^\n',
  );
});

test("source that exhausts javac's stack says so, and the next compile works", () => {
  const deep = `class Main { int n = ${"(".repeat(100_000)}1${")".repeat(100_000)}; }`;
  const [crashed, next] = compileAll([{ "Main.java": deep }, { "Main.java": hello }]);
  expect(crashed.diagnostics).toMatchObject([{ message: expect.stringContaining("nested too deeply") }]);
  expect(next.success).toBe(true);
});

test("a compile is not affected by the ones before it", async () => {
  const main = (body, members = "") =>
    `import shop.*; public class Main { ${members} public static void main(String[] args) { ${body} } }`;
  const cart = (members) => `package shop; public class Cart { ${members} }`;
  const nested = "public record Item(int n) {} public enum Kind { A, B } public interface Rule { int of(Item i); }";
  const uses = "Cart.Rule r = i -> i.n(); switch (Cart.Kind.A) { case B -> new Object() {}.toString(); default -> {} }";
  const edits = [
    [main(uses), cart(nested)],
    [main(uses), cart(nested)],
    [main(uses), cart(nested.replace("int n", "long n"))],
    [main(uses), cart(nested.replace("A, B", "B, A, C"))],
    [main(uses), cart("")],
    [main("int x = ;"), cart("")],
    [main("int x = Cart.N;"), cart("public static final int N = 1;")],
    [main("int x = Cart.N;"), cart("public static final int N = 2;")],
    [main("new Cart().old();"), cart("@Deprecated public void old() {}")],
    [main("new Cart().old();"), cart("@Deprecated public void old() {}")],
    [main("Missing m; java.util.Nope n;"), cart("")],
    [main("Missing m;", "static class Missing extends Cart {}"), cart("")],
    [main("Missing m;"), cart("")],
    [main("Cart c;"), "package shop; public interface Cart {}"],
    [main("Cart c;"), "package other; public class Cart {}"],
    [main("String s;"), `${cart("")} class String {}`],
    [main(""), ""],
    [main(uses), cart(nested)],
    ["", ""],
    [main(uses), cart(nested)],
  ].map(([first, second]) => ({ "Main.java": first, "Cart.java": second }));
  const fresh = compileAll(edits, { fresh: true });
  expect(fresh.filter(({ success }) => success)).toHaveLength(13);
  const warm = compileAll(edits);
  expect(warm.map(({ diagnostics }) => diagnostics)).toEqual(fresh.map(({ diagnostics }) => diagnostics));
  expect(warm).toEqual(fresh);
  expect((await compileIncrementally(edits)).results.map(comparable)).toEqual(fresh.map(comparable));
});

test("only the files that an edit can affect are compiled again", async () => {
  const edits = [
    [
      "A B C Far Near",
      {
        A: "class A { static final int N = 1; int get() { return 0; } @Deprecated static void old() {} }",
        B: "class B { static final int M = A.N + 1; static A a() { return new A(); } }",
        C: "class C { long f(int n) { switch (n) { case B.M: return B.a().get(); default: return 0; } } }",
        Far: "package far; public class Far {}",
        Near: "import far.*; class Near { java.util.List<String> all = new java.util.ArrayList(); }",
      },
    ],
    [
      "A",
      {
        A: "class A { static final int N = 1; int get() { Runnable r = () -> {}; return 5; } @Deprecated static void old() {} }",
      },
    ],
    [
      "C",
      {
        C: "class C { long f(int n) { switch (n) { case B.M: return B.a().get(); default: return new Object() {}.hashCode(); } } }",
      },
    ],
    ["A, then A B C", { A: "class A { static final int N = 7; int get() { return 0; } }" }],
    ["A, then A B C", { A: "class A { static final int N = 7; long get() { return 0; } }" }],
    ["A, then A B C", { A: "class A { static final int N = 7; }" }],
    ["A", { A: "class A { static final int N = 7; long get() { return 1; } }" }],
    ["Twin, then C Twin", { Twin: "class C {}" }],
    [", then Near", { Twin: undefined, Far: undefined }],
  ];
  let files = {};
  const workspaces = edits.map(([, change]) => {
    files = { ...files, ...change };
    return Object.fromEntries(Object.entries(files).flatMap(([name, text]) => (text ? [[`${name}.java`, text]] : [])));
  });
  const { results, compiled } = await compileIncrementally(workspaces);
  expect(compiled).toEqual(edits.map(([expected]) => expected));
  expect(results.map(({ success }) => Number(success)).join("")).toBe("111110100");
  const errorsOrAll = (result) =>
    result.success ? comparable(result) : result.diagnostics.filter(({ severity }) => severity === "error");
  expect(results.map(errorsOrAll)).toEqual(compileAll(workspaces).map(errorsOrAll));
});

describe("hints", () => {
  const body = (code) => `import java.util.*; import java.util.concurrent.*;
    class A { record P(int x, int y) {} enum E { X } static class Mine {}
    void f(Object o, List<String> list, E e) throws Exception {\n${code}\n} }`;
  const cases = [
    ['void main() {\n  IO.println("hi");\n}', /compact source file\) needs Java 25/],
    ["import java.util.*;\nstatic int count = 0;\nvoid main() {}", /compact source file\) needs Java 25/],
    ["class A { void main() {} }", /^A main that .* needs Java 25/],
    ["class A { static void main(String[] args) {} }", /^A main that .* needs Java 25/],
    ["import module java.base;\nclass A {}", /module import needs Java 25/],
    ["class A { A(int x) { if (x < 0) throw new Error(); super(); } }", /before super.* needs Java 25/],
    ["import java.lang.foreign.*; class A {}", /java.lang.foreign needs Java 22/],
    [body('IO.println("x");'), /java.lang.IO needs Java 25/],
    [body("if (o instanceof P(int x, int y)) {}"), /record pattern needs Java 21/],
    [body("switch (o) {\ncase P(int x, var y) -> {}\ndefault -> {} }"), /record pattern needs Java 21/],
    [body("switch (o) { case String s -> {} default -> {} }"), /pattern in a switch needs Java 21/],
    [body("switch (o) {\ncase String s when s.isEmpty() -> {}\ndefault -> {} }"), /pattern in a switch needs Java 21/],
    [body('switch ("") { case null -> {} default -> {} }'), /case null needs Java 21/],
    [body("switch (e) { case E.X -> {} }"), /qualified enum constant in a case needs Java 21/],
    [body("if (1 instanceof byte b) {}"), /preview feature of Java 23/],
    [body("for (String _ : list) {}"), /unnamed variable _ needs Java 22/],
    [body("list.forEach(_ -> {});"), /unnamed variable _ needs Java 22/],
    [body('String s = STR."a \\{o}";'), /withdrawn/],
    [body("list.getFirst();"), /^List.getFirst\(\) needs Java 21.* Use get\(0\)/],
    [body("List.of(list).stream().map(List::getLast);"), /getLast\(\) needs Java 21/],
    [body("new ArrayList<Integer>().reversed();"), /ArrayList.reversed\(\) needs Java 21/],
    [body("SequencedMap<String, String> m;"), /SequencedMap needs Java 21/],
    [body("Thread.ofVirtual();"), /Thread.ofVirtual\(\) needs Java 21/],
    [body("Executors.newVirtualThreadPerTaskExecutor();"), /needs Java 21/],
    [body("try (var pool = Executors.newCachedThreadPool()) {}"), /try-with-resources needs Java 19/],
    [body("Thread.sleep(java.time.Duration.ZERO);"), /Duration for sleep or join needs Java 19/],
    [body("String s = “a”;"), /typographic quote/],
    [body("int\u00a0x;"), /special space/],
    [body("new Mine().getFirst();"), undefined],
    [body('int x = 1 // case P(int x) ->\n"";'), undefined],
    ["class A { void f() {} }\nvoid g() {}\npublic static void main(String[] args) {} }", undefined],
  ];
  let results = [];
  beforeAll(() => {
    results = compileAll(cases.map(([source]) => ({ "A.java": source })));
  });

  test.each(cases.map(([, hint], index) => [index, hint]))("source %i gets %s", (index, hint) => {
    const [first] = results[index].diagnostics;
    expect(first).toMatchObject({ severity: "error", path: "A.java", range: expect.anything() });
    expect(first.hint, first.message).toEqual(hint && expect.stringMatching(hint));
  });
});
