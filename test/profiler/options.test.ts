import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import schema from "speedscope/dist/release/file-format-schema.json" with { type: "json" };
import { beforeAll, expect, test } from "vitest";
import { stressAgent } from "../../dist/node/vm.js";
import { exportProfile } from "../../src/profile/export.ts";
import { vitrine } from "../cli/command.ts";
import { sourcesIn } from "./scenarios.ts";
import { callsOf, javac, lineIn, pathsOf, rowOf, runnerIn, scratchFolder, shortName, writeSource } from "./support.ts";

const folder = scratchFolder();
const { profile } = runnerIn(folder);
const line = (text) =>
  lineIn(
    sourcesIn("options").find((path) => path.endsWith("Shop.java")),
    text,
  );

// Probes make `wide` too long for its jumps, and `huge` too long for a method.
const returns = (count) => "if (n == -1) return 1;\n".repeat(count);
const LARGE = `public class Large {
  static int leaf(int n) { return n + 1; }
  static int wide(int n) { for (int i = 0; i < 3; i++) { if (n > 0) { ${returns(3000)} n = leaf(n); } } return n; }
  static int huge(int n) { ${returns(6000)} return leaf(n); }
  public static void main(String[] args) { System.out.println(wide(0) + " " + wide(1) + " " + wide(-1) + " " + huge(1)); }
}`;

beforeAll(() => javac("-d", folder, ...sourcesIn("options"), writeSource(folder, "Large.java", LARGE)));

const order = (options) => profile("shop.Shop order", options);

test("getters, setters and empty methods get probes only on request, or as a root by name", () => {
  const items = (options) =>
    Object.keys(callsOf(order(options)))
      .filter((name) => /Item\.\w/.test(name))
      .sort();
  const plain = order("root=shop.Shop.order");
  expect(plain.skipped.map((each) => `${each.method} ${each.reason}`).sort()).toEqual([
    "getPrice getter",
    "notice empty",
    "setPrice setter",
  ]);
  expect(callsOf(plain)).not.toHaveProperty(["Shop$Item.getPrice"]);
  expect(items("root=shop.Shop.order,getters=on")).toEqual([
    "Shop$Item.doubled",
    "Shop$Item.getPrice",
    "Shop$Item.setPrice",
  ]);
  expect(items("root=shop.Shop$Item.*,empty=on")).toEqual(["Shop$Item.doubled", "Shop$Item.notice"]);
  expect(items("root=shop.Shop$Item.getPrice")).toEqual(["Shop$Item.getPrice"]);
});

test("roots by descriptor, class and package; one that matches nothing is reported", () => {
  const tops = (result) => pathsOf(result).filter((path) => path.split(" > ").length === 2);
  const one = order("root=shop.Shop.spin(J)I+shop.tax.*+shop.Shop.missing+nowhere.**");
  expect(tops(one)).toEqual(["main > Shop.spin 4", "main > Rates.apply 4"]);
  expect(one.unmatched).toEqual(["shop.Shop.missing", "nowhere.**"]);
  expect(one.run.log).toEqual([
    "The profiler found no code for shop.Shop.missing.",
    "The profiler found no code for nowhere.**.",
  ]);
  expect(tops(order("root=shop.*,exclude=shop.Shop"))).not.toContain("main > Rates.apply 4");
  expect(tops(order("root=shop.**,exclude=shop.Shop"))).toContain("main > Rates.apply 4");
});

test("excluded code is seen through, and its ticks go to the nearest counted caller", () => {
  const [all, some] = [order("root=shop.Shop.order"), order("root=shop.Shop.order,include=shop.tax.*")];
  expect(pathsOf(some)).toEqual([
    "main > Shop.order 4",
    "main > Shop.order > Rates.apply 4",
    "main > Shop.order > Rates.apply > Rates.round 4",
  ]);
  expect(rowOf(some, "Shop.order").selfTicks).toBe(
    rowOf(all, "Shop.order").totalTicks - rowOf(all, "Rates.apply").totalTicks,
  );
  const through = order("root=shop.Shop.main,exclude=shop.Shop");
  expect(pathsOf(through)).toContain("main > Shop.main > Rates.apply 4");
});

test("the JDK can be included", () => {
  const [lazy, total] = ["lazy", "total"].map((scheme) =>
    callsOf(profile("shop.Shop drain", `root=shop.Shop.drainFromBack,include=java.util.ArrayList,scheme=${scheme}`)),
  );
  expect(lazy).toMatchObject({ "ArrayList.remove": 5000, "ArrayList.fastRemove": 5000, "ArrayList.isEmpty": 5001 });
  expect(total).toEqual(lazy);
});

test("a marker is a root by itself, and under another root a subtree that is also summed apart", () => {
  const result = order("root=shop.Shop.order,marker=shop.Shop.query");
  const [marker] = result.markers;
  // Nine calls, and five loops of a hundred rounds, each in a call of its own.
  expect(marker).toMatchObject({ name: "shop.Shop.query", calls: 9, totalTicks: 9 + 5 * 101 });
  expect(marker.nodes.map((node) => result.tree.calls[node])).toEqual([1, 4]);
  expect(pathsOf(result)).toEqual(expect.arrayContaining(["main > Shop.query 1", "main > Shop.order > Shop.query 4"]));
});

test("without a root, lazy starts at main, and total wherever a thread meets included code", () => {
  const firsts = (scheme) =>
    pathsOf(profile("shop.Shop work", `scheme=${scheme}`)).filter((path) => path.split(" > ").length === 2);
  expect(firsts("lazy")).toEqual(["main > Shop.main 1"]);
  expect(firsts("total")).toEqual(["main > Shop.main 1", "Thread-0 > Shop.lambda$main$0 1"]);
});

test("a stopwatch runs from its first line through its last, outside the roots too, however the lines are left", () => {
  const point = `stopwatch:shop.Shop:${line("// first")}-${line("left-- > 0")}`;
  const failing = `stopwatch:shop.Shop:${line("// first")}-${line("// last")}`;
  const { stopwatches, unmatched } = profile(
    "shop.Shop timed",
    `root=shop.Shop.order,points=${point}+${failing}+reset:shop.Shop:2`,
  );
  // Twice three rounds, each with a call that makes ten.
  expect(stopwatches[0]).toMatchObject({ point, hits: 2, totalTicks: 2 * 3 * 12 });
  expect(stopwatches[1].hits).toBe(2);
  expect(stopwatches[1].totalTicks).toBeGreaterThan(2 * 3 * 12);
  expect(stopwatches[1].totalTicks).toBeLessThan(1000);
  expect(unmatched).toEqual(["reset:shop.Shop:2"]);
});

test("a snapshot point keeps the results so far, and a reset point forgets them", () => {
  const result = order(
    `root=shop.Shop.order,points=snapshot:shop.Shop:${line("// ordering")}+reset:shop.Shop:${line("// ordered")}`,
  );
  expect(result.snapshots.map(({ hit, profile }) => [hit, callsOf(profile)["Shop.order"]])).toEqual([
    [1, undefined],
    [2, 1],
    [3, 2],
  ]);
  expect(callsOf(result)["Shop.order"]).toBe(1);
});

test("jumps that probes put out of reach are widened, and a method that they would make too large is skipped", () => {
  const result = profile("Large", "root=Large.main");
  expect(result.run.output).toBe("0 4 -1 2\n");
  expect(pathsOf(result)).toEqual([
    "main > Large.main 1",
    "main > Large.main > Large.wide 3",
    "main > Large.main > Large.wide > Large.leaf 3",
    "main > Large.main > Large.leaf 1",
  ]);
  expect(rowOf(result, "Large.wide").selfTicks).toBe(3 + 9);
  expect(result.skipped).toEqual([{ class: "Large", method: "huge", descriptor: "(I)I", reason: "too large" }]);
  expect(result.instrumented.map(shortName)).not.toContain("Large.huge");
});

test("bulk copies count as ticks", () => {
  const result = profile("shop.Shop drain", "root=shop.Shop.drainFromFront+shop.Shop.drainFromBack");
  expect(rowOf(result, "Shop.drainFromFront").selfTicks).toBeGreaterThan(
    20 * rowOf(result, "Shop.drainFromBack").selfTicks,
  );
});

test.each(["timing=exact", "timing=sampled", "scheme=sample"])(
  "%s finds where the time goes, without other threads' turns",
  (how) => {
    const result = profile("shop.Shop work", `root=shop.Shop.work,${how}`);
    const ms = (name) => rowOf(result, `Shop.${name}`).totalNs / 1e6;
    // Under the virtual clock a tick is 50 ns.
    expect(Math.abs(ms("heavy") - 135)).toBeLessThan(12);
    expect(Math.abs(ms("light") - 15)).toBeLessThan(6);
    expect(ms("rest")).toBeCloseTo(500, -1);
    expect(Math.abs(ms("work") - 650)).toBeLessThan(12);
    expect(rowOf(result, "Shop.heavy").calls).toBe(how === "scheme=sample" ? 0 : 300);
    expect(result.instrumented.length === 0).toBe(how === "scheme=sample");
  },
);

test("classes that are swapped at every entry are counted all the same", () => {
  const stress = [stressAgent, "hotswap=2,tested=shop."];
  expect(pathsOf(profile("shop.Shop order", "root=shop.Shop.order", [stress]))).toEqual(
    pathsOf(order("root=shop.Shop.order")),
  );
});

test("a recursion 10,000 deep is kept whole, and every export of it is well formed", () => {
  const result = profile("shop.Shop deep", "root=shop.Shop.descend", [], { stackBytes: 4 << 20 });
  expect(rowOf(result, "Shop.descend")).toMatchObject({ calls: 10_001, selfTicks: 10_001, totalTicks: 10_001 });
  expect(result.tree.parent).toHaveLength(10_002);

  const speedscope = JSON.parse(exportProfile(result, "speedscope"));
  const validate = new Ajv({ strict: false }).compile(schema);
  expect([validate(speedscope), validate.errors]).toEqual([true, null]);
  const [{ events, endValue }] = speedscope.profiles;
  expect(events.map(({ type }) => type).join("")).toBe("O".repeat(10_001) + "C".repeat(10_001));
  expect(endValue).toBe(result.tree.totalNs[0]);

  const { traceEvents } = JSON.parse(exportProfile(result, "trace"));
  expect(traceEvents.at(-1)).toMatchObject({ ph: "E", name: "shop.Shop.descend", ts: endValue / 1000 });

  const weights = exportProfile(result, "collapsed")
    .trimEnd()
    .split("\n")
    .map((each) => Number(each.split(" ")[1]));
  expect(weights.reduce((sum, weight) => sum + weight)).toBe(endValue);
});

test("the command gives the same ticks on every run under the real clock, and other formats on request", async () => {
  const run = (options) =>
    vitrine(["run", `-agentlib:profile=${options}`, "-cp", ".", "shop.Shop", "order"], { cwd: folder });
  const [, , collapsed, table] = await Promise.all(
    ["file=one.json", "file=two.json,timing=sampled", "format=collapsed", ""].map(run),
  );
  const [one, two] = ["one.json", "two.json"].map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  expect(two.tree.selfTicks).toEqual(one.tree.selfTicks);
  expect(rowOf(one, "Shop.query")).toMatchObject({
    class: "shop.Shop",
    descriptor: "(I)I",
    calls: 9,
    line: line("int query"),
  });
  expect(collapsed.stderr).toMatch(/^(shop\.[^ \n]+ \d+\n)+$/);
  expect(table.stderr).toMatch(/^ +self ms +total ms +self ticks +calls {2}method\n/);
});

test("the command names a wrong option before the program starts", async () => {
  const outcome = await vitrine(["run", "-agentlib:profile=root=order", "-cp", folder, "shop.Shop", "order"]);
  expect(outcome).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining('"order" names no methods') });
});
