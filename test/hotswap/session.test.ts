// HotSwap as the page's two workers do it, with the debugger.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { movedLines, replacement } from "../../src/ui/workspace/edits.ts";
import { JavacClient, ProgramClient, settings } from "../agents/support/sessions.ts";
import { compile, removeFolder, temporaryFolder } from "../harness/commands.ts";

const javac = new JavacClient();
const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

/** A program whose one source is `Main.java`. Breakpoints are given by the text of their lines. */
async function start(first, marks, others = {}) {
  let source = first;
  const lineOf = (text) => source.split("\n").findIndex((line) => line.includes(text)) + 1;
  const breakpointsAt = (texts) => texts.map((text, id) => ({ id, path: "Main.java", line: lineOf(text) }));
  async function build() {
    const { classes, diagnostics } = await javac.compile({ "Main.java": source, ...others });
    expect(diagnostics).toEqual([]);
    return classes;
  }
  const files = Object.entries(others).map(([path, content]) => ({ path, content }));
  const own = { ...settings, jars: Object.keys(others) };
  const program = new ProgramClient(own);
  program.javac = javac;
  program.launch({
    mainClass: "Main",
    classes: await build(),
    files,
    settings: own,
    breakpoints: breakpointsAt(marks),
  });
  async function swap(next, texts = [], dropped = []) {
    const moved = { "Main.java": movedLines(replacement(source, next)) };
    source = next;
    const sources = [{ path: "Main.java", content: source }];
    program.send({
      type: "hotSwap",
      classes: await build(),
      sources,
      dropped,
      breakpoints: breakpointsAt(texts),
      movedLines: moved,
    });
    return (await program.next("hotSwapped")).outcome;
  }
  return { program, swap, lineOf };
}

const LOOP = `public class Main {
    int total;
    void add(int n) {
        total += n;
    }
    public static void main(String[] args) {
        Main main = new Main();
        for (int i = 0; i < 3; i++) {
            System.out.print("");
            main.add(i); // call
        }
        Runnable late = new Runnable() { public void run() { System.out.println("old " + main.total); } };
        late.run();
    }
}
`;

const EDITED = LOOP.replace("int total;", 'int total;\n    String note;\n    static String unit = "m".repeat(2);')
  .replace("total += n;", "note = unit;\n        total += 10 * n;")
  .replace('            System.out.print("");\n', "")
  .replace(
    "Runnable late",
    'new Runnable() { public void run() { System.out.println("inserted"); } }.run();\n        Runnable late',
  )
  .replace('"old "', '"edited "');

test("in a pause, the debugger shows the new members, and follows old code to its new lines", async () => {
  const { program, swap, lineOf } = await start(LOOP, ["// call"]);
  await program.stands();
  const outcome = await swap(EDITED, ["// call", "total += 10"]);
  expect(outcome.changes).toMatchObject([
    { name: "Main$2", kind: "new" },
    { name: "Main$1", kind: "unloaded", changed: ["run()"] },
    { name: "Main", changed: ["add(int)", "main(String[])"], added: ["note", "unit", "static initializer"] },
  ]);
  expect(outcome.obsoleteFrames).toMatchObject([{ methodName: "main", height: 1, version: 1, removed: false }]);
  expect((await program.ask("frames")).frames).toMatchObject([{ obsolete: true, line: lineOf("// call") }]);
  expect(await program.evaluate("unit", { readOnly: true })).toBe('"mm"');
  expect((await program.variables()).main.text).toBe("Main{total=0, note=null}");

  expect((await program.resume()).frame).toMatchObject({ methodName: "add", line: lineOf("total += 10") });
  expect(await program.evaluate("java.util.List.of(note, unit).toString()")).toBe('"[mm, mm]"');
  expect((await program.resume()).frame).toMatchObject({ obsolete: true, line: lineOf("// call") });
  expect((await program.variables()).i.text).toBe("1");

  program.send({ type: "setBreakpoints", breakpoints: [] });
  await program.resume();
  expect(program.text("stdout") + program.text("stderr")).toBe("edited 30\n");
});

test("going back makes the first frames current again, and an obsolete frame restarts in the new code", async () => {
  const { program, swap, lineOf } = await start(LOOP, ["// call"]);
  await program.stands();
  await swap(EDITED, ["// call"]);
  expect((await swap(LOOP, ["// call"])).obsoleteFrames).toEqual([]);
  expect((await program.resume()).frame).toMatchObject({ line: lineOf("// call") });
  await swap(EDITED);
  await program.ask("dropFrame", { restart: true });
  expect((await program.stands()).frame.obsolete).toBeFalsy();
  expect(program.all("update").findLast((update) => update.obsoleteFrames).obsoleteFrames).toEqual([]);
  await program.resume();
  expect(program.text("stdout") + program.text("stderr")).toBe("inserted\nedited 30\n");
});

test("a class file outranks a JAR's class, and a source until that changes", async () => {
  const greeter = (word) => `class Greeter { static String greet() { return "${word}"; } }`;
  const main = (word) => `public class Main {
    static String word() { return "${word}"; }
    public static void main(String[] args) {
        while (true) {
            System.out.println(Greeter.greet() + " " + word()); // print
        }
    }
}`;
  async function built(name, text) {
    writeFileSync(join(folder, "Main.java"), text);
    await compile([join(folder, "Main.java")], join(folder, name));
    return (className) => new Uint8Array(readFileSync(join(folder, name, `${className}.class`)));
  }
  await built("jar", greeter("hello"));
  execFileSync("jar", ["cf", "lib.jar", "-C", "jar", "Greeter.class"], { cwd: folder });
  const elsewhere = await built("dropped", `${main("dropped")}\n${greeter("bye")}`);
  const dropped = [elsewhere("Greeter"), elsewhere("Main")];

  const { program, swap } = await start(main("source"), ["// print"], {
    "lib.jar": new Uint8Array(readFileSync(join(folder, "lib.jar"))),
  });
  await program.stands();
  await program.resume();
  for (const word of ["source", "source", "edited"]) {
    await swap(main(word), ["// print"], dropped);
    await program.resume();
  }
  await swap(main("edited"), ["// print"]);
  await program.resume();
  expect(program.text("stdout")).toBe("hello source\nbye dropped\nbye dropped\nbye edited\nhello edited\n");
});

test("a swap that comes before the main class is loaded is applied to it", async () => {
  const printing = (word) =>
    `public class Main {\n  public static void main(String[] args) { System.out.print("${word}"); }\n}`;
  const [{ classes }, next] = [
    await javac.compile({ "Main.java": printing("old") }),
    await javac.compile({ "Main.java": printing("new") }),
  ];
  const program = new ProgramClient().launch({ mode: "run", mainClass: "Main", classes });
  program.send({ type: "hotSwap", classes: next.classes, sources: [], dropped: [], breakpoints: [], movedLines: {} });
  await program.next("hotSwapped");
  await program.stands();
  expect(program.text("stdout")).toBe("new");
});
