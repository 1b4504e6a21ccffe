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
      await why(vitrine.setBreakpoint({ file: "A.java", line: 1, condition: "x" })),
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
      /no option "condition"/,
      /"Nothing"/,
      /frame/i,
      /agent.js.*no/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});
