// What users of other debuggers complain of most.
import { expect, test } from "vitest";
import { allStops, at, debug, goTo, placeOf } from "./support/debugging.ts";
import { compilePrograms, lineOf } from "./support/javac.ts";

const { classes } = compilePrograms(["Complaints"]);
const line = (text, more) => at("Complaints", text, more);

async function pausedAt(text) {
  const client = debug("Complaints", classes, [line(text)]);
  await client.stands();
  return client;
}

async function childrenOf(client, { children }, params) {
  const { variables } = await client.ask("children", { ref: children.ref, ...params });
  return variables.map(({ name, value }) => `${name}: ${value.text}`);
}

test("a breakpoint in a lambda hits in that lambda of its line, and in no other", async () => {
  const choices = [0, 1, 2, 3].map((lambda) => line("// lambdas", { only: { lambda, of: 3 } }));
  const stops = await allStops(debug("Complaints", classes, choices));
  const seen = stops.map(({ breakpoints, frame }) => `${breakpoints} ${frame.arguments.at(-1).name}`);
  expect(seen).toEqual(["0 args", "1 a", "2 b", "2 b", "3 c", "1 a", "2 b", "2 b", "3 c"]);
});

test("a step into a stream ends in the user's lambda, each time", async () => {
  const client = await pausedAt("// stream");
  const frames = [];
  while (frames.length < 4) frames.push((await client.step("into")).frame);
  expect(frames.map(({ library }) => library)).toEqual([false, false, false, false]);
  expect(frames.slice(2)).toMatchObject([
    { line: lineOf("Complaints", "// mapped"), arguments: [{ name: "n", text: "1" }] },
    { line: lineOf("Complaints", "// mapped"), arguments: [{ name: "n", text: "2" }] },
  ]);
});

test("an ArrayList and a HashMap show their content, and their internals only when asked", async () => {
  const client = await pausedAt("// result");
  const { numbers, groups } = await client.variables();
  expect([numbers.text, groups.text]).toEqual(["[1, 2]", '{"small"=[1, 2]}']);
  expect(await childrenOf(client, numbers)).toEqual(["[0]: 1", "[1]: 2"]);
  expect(await childrenOf(client, groups)).toEqual(['"small": [1, 2]']);
  expect(await childrenOf(client, { children: numbers.rawChildren })).toContain("size: 2");
});

test("toString is called only when asked, and one that never ends does no harm", async () => {
  const client = await pausedAt("// result");
  const { hostile, hostiles } = await client.variables();
  await childrenOf(client, hostiles);
  await client.ask("diagram", { maxFrames: 9, maxObjects: 99, maxChildren: 9 });
  expect(await client.evaluate('"" + hostile', { readOnly: true })).toContain("without running Java");
  expect([hostile.text, await client.evaluate("Hostile.calls")]).toEqual([
    "Hostile{next=Hostile{next=Hostile{…}}}",
    "0",
  ]);
  expect(await client.ask("callToString", hostile)).toMatchObject({ error: "Threw StackOverflowError" });
  expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
});

test("a million elements, a cycle and a stack 10,000 deep come in small pages", async () => {
  const client = await pausedAt("// bottom");
  const { million, linked } = await client.variables();
  expect(await childrenOf(client, million, { start: 999_999 })).toEqual(["[999999]: 999999"]);
  expect(await childrenOf(client, linked, { start: 49_999 })).toEqual(["[49999]: 7"]);
  const { frames, total } = await client.ask("frames", { start: 9999, count: 100 });
  expect([total, frames.map((frame) => frame.arguments[0].text)]).toEqual([10_002, ["9999", "10000", "[]"]]);
  const diagram = await client.ask("diagram", { maxFrames: 3, maxObjects: 50, maxChildren: 10 });
  expect(diagram.omitted).toEqual({ frames: 9999, objects: false });
  expect(diagram.objects.map(({ total, variables }) => [total, variables.length])).toEqual([
    [1_000_000, 10],
    [50_000, 10],
  ]);
  const { hostile } = await client.variables({ depth: 10_001 });
  const [next] = (await client.ask("children", hostile.children)).variables;
  expect(next.value.objectId).toBe(hostile.objectId);
  expect(
    Math.max(...client.events.map((event) => (event.type === "reply" ? JSON.stringify(event).length : 0))),
  ).toBeLessThan(20_000);
});

test("a step out or over shows what the call returned", async () => {
  const client = await pausedAt("// square");
  const returned = ({ returned: { className, methodName, value } }) => `${className}.${methodName} ${value.text}`;
  expect(returned(await client.step("out"))).toBe("Complaints.square 25");
  expect(returned(await client.step("over"))).toBe("java.util.List.add true");
  expect(returned(await client.step("over"))).toBe("java.util.List.size 3");
});

test("a simple condition in a hot loop is judged without javac, and runs no Java", async () => {
  const ticksWith = async (more) => {
    const client = await pausedAt("// after");
    const stop = await goTo(client, "Complaints", "// hot", more);
    expect([placeOf(stop), await client.evaluate("i")]).toEqual([
      `Complaints.main:${lineOf("Complaints", "// hot")}`,
      "99999",
    ]);
    expect(client.all("compileExpression")).toEqual([]);
    return client.all("update").at(-1).counters.ticks;
  };
  const counted = await ticksWith({ hitCount: { when: "equal", count: 100_000 } });
  expect(await ticksWith({ condition: "numbers.size() == 3 && i >= 99_999L" })).toBe(counted);
});
