import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures.ts";

test("the example in docs/automation.md passes", async ({ page, url }) => {
  const manual = readFileSync(join(import.meta.dirname, "../docs/automation.md"), "utf8");
  const [, example] = /```js\nimport .*\n([\s\S]*?)```/.exec(manual) ?? [];
  const bodies = [];
  new Function("test", "expect", example.replace("http://localhost:8417/", url))(
    (_, body) => bodies.push(body),
    expect,
  );
  expect(bodies).toHaveLength(1);
  await bodies[0]({ page });
});

const ECHO = `public class Echo {
    public static void main(String[] args) throws Exception {
        String line = new java.util.Scanner(System.in).nextLine();
        System.err.print(twice(line));
        while (args.length > 0) {}
    }
    static String twice(String text) {
        return text + text;
    }
}`;

test("a script types input, steps, flags a frame and limits a run", async ({ warm: { page } }) => {
  const seen = await page.evaluate(async (source) => {
    await vitrine.open({ "Echo.java": source });
    await vitrine.setBreakpoint({ file: "Echo.java", line: 4 });
    const states = [await vitrine.debug(), await vitrine.input("é"), await vitrine.stepInto()];
    await vitrine.watchFrame(0);
    states.push(await vitrine.stepOut(), await vitrine.stepOver(), await vitrine.resume());
    const pops = await vitrine.framePops();
    states.push(await vitrine.run({ stdin: "a", args: ["loop"], maxTicks: 5_000_000 }), await vitrine.stop());
    return { states, pops };
  }, ECHO);
  expect(seen.states).toMatchObject([
    { status: "waitingForInput" },
    { status: "paused", frames: [{ line: 4, variables: { line: "é" } }] },
    { status: "paused", frames: [{ method: "twice", variables: { text: "é" } }, { method: "main" }] },
    { status: "paused", frames: [{ line: 4 }] },
    { status: "paused", frames: [{ line: 5 }], errorOutput: "éé" },
    { status: "exited", exitCode: 0, output: "" },
    { status: "limit", frames: [{ line: 5 }], errorOutput: "aa" },
    { status: "exited" },
  ]);
  expect(seen.pops).toMatchObject([{ method: "twice", byException: false, value: '"éé"' }]);
});

test("a script's mistakes are rejected with their cause", async ({ warm: { page } }) => {
  const messages = await page.evaluate(async (source) => {
    const why = (call) => call.then(JSON.stringify, ({ message }) => message);
    await vitrine.open({ "A.java": "class A { int x = y; }" });
    const early = [
      await why(vitrine.run()),
      await why(vitrine.stepOver()),
      await why(vitrine.setBreakpoint({ file: "B.java", line: 1 })),
      await why(vitrine.setBreakpoint({ file: "A.java", line: 1, when: "x" })),
      await why(vitrine.setEvents(["Nothing"])),
    ];
    await vitrine.open({ "Echo.java": source });
    await vitrine.debug();
    return [...early, await why(vitrine.watchFrame(9)), await why(vitrine.loadAgent({ source: "throw Error('no')" }))];
  }, ECHO);
  expect(messages).toEqual(
    [
      /^A.java:1: cannot find symbol/,
      /not paused/,
      /no source file B.java/,
      /no option "when"/,
      /"Nothing"/,
      /frame/i,
      /agent.js.*no/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("a script breaks on a condition, evaluates, watches and changes a frame", async ({ warm: ide }) => {
  await ide.write(`public class Main {
    static int fib(int n) {
        if (n < 2) return n;
        return fib(n - 1) + fib(n - 2);
    }
    public static void main(String[] args) throws Exception {
        java.nio.file.Files.write(java.nio.file.Path.of("out"), new byte[] {(byte) fib(6)});
    }
}`);
  const seen = await ide.page.evaluate(async () => {
    const refusal = (call) => call.catch(({ message }) => message);
    await vitrine.setBreakpoint({ file: "Main.java", line: 3, condition: "n == 5" });
    await vitrine.setBreakpoint({ file: "Main.java", line: 7, log: "{args.length} arguments" });
    await vitrine.setWatches(["n + 1"]);
    const { frames } = await vitrine.debug();
    const answers = [await vitrine.evaluate("fib(n) + 1"), await refusal(vitrine.evaluate("1 / (n - 5)"))];
    await vitrine.setVariable("n", "3");
    const watches = await vitrine.watches();
    await vitrine.stepOut();
    const { returned } = await vitrine.pauseDetails();
    await vitrine.forceReturn("n * 7");
    await vitrine.resume();
    const slip = await refusal(vitrine.addBreakpoint({ kind: "field", className: "Main" }));
    const [written] = await vitrine.readFile("out");
    return { top: frames[0].variables, answers, watches, returned, written, slip, log: await vitrine.breakpointLog() };
  });
  expect(seen).toEqual({
    top: { n: "5" },
    answers: ["6", expect.stringContaining("ArithmeticException")],
    watches: [{ expression: "n + 1", value: "4" }],
    returned: "2",
    written: 42,
    slip: expect.stringContaining("fieldName"),
    log: "0 arguments\n",
  });
});
