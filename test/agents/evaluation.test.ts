import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { at, debug, goTo } from "./support/debugging.ts";
import { compilePrograms } from "./support/javac.ts";
import { JavacClient, settings } from "./support/sessions.ts";

const { classes } = compilePrograms(["Scopes", "Stops"]);
const bare = compilePrograms(["Scopes"], "-g:none").classes;
// By the real clock, a slow machine would cut an evaluation off.
const virtual = { ...settings, vmOptions: ["--clock=virtual", "-Xmx32m"] };
const javac = new JavacClient();

async function paused(mainClass, breakpoint, launch = {}) {
  const client = debug(mainClass, classes, [breakpoint], { settings: virtual, ...launch });
  client.javac = javac;
  await client.stands();
  return client;
}

/** In the program itself, which must survive them. */
async function expectValues(client, table, params) {
  const seen = [];
  for (const [expression] of table)
    seen.push([expression, await client.evaluate(expression, { keepEffects: true, ...params })]);
  expect(seen).toEqual(table);
}

test("any expression means what it would in the frame's own code", async () => {
  const client = await paused("Scopes", at("Scopes", "// method"));
  await expectValues(client, [
    ["twice(count) + secret", "48"],
    ["items.stream().filter(item -> item.price > count).map(Item::name).toList()", '["cake"]'],
    ["Stream.of(1, 2).map(this::twice).map(n -> new Pair(n, pair.right)).map(Pair::left).toList()", "[2, 4]"],
    ["T other = sorted.get(0); first.compareTo(other) + weight.doubleValue()", "1.5"],
    ['totals.get("b") + max(1, 2)', "4"],
    ["family + greet() + super.greet()", '"treechildancestor"'],
    ["pick(count) + pick(text) + pick(boxed)", '"longobjectobject"'],
    ["OWNER.get() + new Inner().depth + Fragile.READY + Scopes.this.name", '"main27shop"'],
    ["((ArrayList<Item>) items).elementData.length", "2"],
    ["switch (items.get(1).size) { case SMALL -> 's'; case LARGE -> 'l'; }", "'l'"],
    ["class A { int f() { return twice(4); } } class B extends A {} new B().f()", "8"],
    ["int sum = 0; for (int[] row : grid) for (int cell : row) sum += cell; return sum;", "10"],
    ["CompletableFuture.supplyAsync(() -> count).get()", "3"],
    ["CompletableFuture.supplyAsync(() -> letter).get()", "'x'"],
    ["items.forEach(item -> count += item.price)", undefined],
    ["text = String.valueOf(++letter)", '"y"'],
    ["step = n -> n * 10; step.applyAsInt(count)", "110"],
    ["nothing + 1", "cannot find symbol\n  symbol:   variable nothing"],
    ["count +", "illegal start of expression"],
    ["count = 0.5", "incompatible types: possible lossy conversion from double to int"],
    ['boxed = 7L; throw new Exception("late");', 'Threw Exception: "late"'],
  ]);
  for (let round = 0; round < 2; round++)
    expect(await client.evaluate("items.forEach(item -> count += item.price); count")).toBe("19");
  expect(await client.evaluate("pair", { asText: true })).toBe('"Pair[left=1, right=2]"');

  await goTo(client, "Scopes", "// lambda");
  await expectValues(client, [
    ['entry.getValue() < items.get(0).price && entry.getKey().startsWith("a")', "true"],
    ["name", "name needs an instance of Scopes, and this frame has none"],
  ]);

  await goTo(client, "Scopes", "// anonymous");
  await expectValues(client, [
    ["label + depth + name", '"label2shop"'],
    ["label.toUpperCase() + twice(Inner.this.depth) + getName() + name", '"LABEL4workershop"'],
  ]);
  await client.resume();
  expect(client.text("stdout")).toBe("11 y y 7 10 {a=1, b=2}\nlabel2shop\n1 false\n");
});

test("an evaluation that loops, blocks or exhausts memory is cut off, and the program goes on", async () => {
  const client = await paused("Scopes", at("Scopes", "// static"));
  const cutOff = (reason) => `The evaluation was cut off: ${reason}.`;
  await expectValues(client, [
    ["LOCK.lock(); try { while (true); } finally { LOCK.unlock(); }", cutOff("it ran for too long")],
    ["synchronized (scopes) { scopes.wait(); }", cutOff("it waited for another thread, or for input")],
    ["System.in.read()", cutOff("it waited for another thread, or for input")],
    [
      "for (;;) try { synchronized (LOCK) { Thread.currentThread().join(); } } catch (Throwable t) {}",
      cutOff("it waited for another thread, or for input"),
    ],
    [
      "var all = new ArrayList<long[]>(); for (;;) all.add(new long[9999]);",
      'Threw OutOfMemoryError: "Java heap space"',
    ],
    ["Thread.holdsLock(LOCK) + scopes.sorted.get(0)", '"falsepear"'],
  ]);
  client.send({
    type: "request",
    id: -1,
    query: "evaluate",
    params: { ...client.pause, depth: 0, expression: "for (;;);" },
  });
  expect(await client.resume()).toMatchObject({ type: "exited", status: 0 });
  expect(client.all("reply").at(-1)).toMatchObject({ id: -1, result: { error: "The evaluation was cancelled." } });
  expect(client.text("stdout")).toContain("1 false\n");
});

test("a JAR's frames without source or tables, and the JDK's, can be evaluated in", async () => {
  const jar = zipSync(Object.fromEntries(bare.map(({ name, bytes }) => [`${name}.class`, bytes])));
  const entry = { kind: "method", className: "Scopes", methodName: "inspect", entry: true };
  const client = await paused("Scopes", entry, {
    classes: [],
    files: [{ path: "app.jar", content: jar }],
    settings: { ...virtual, jars: ["app.jar"] },
  });
  await expectValues(client, [
    ["twice(arg1.intValue()) + arg0.toString() + new Item(name, 1, Size.SMALL).name", '"2pearshop"'],
  ]);
  client.send({ type: "setBreakpoints", breakpoints: [{ ...entry, id: 2, className: "TreeMap", methodName: "put" }] });
  await client.resume();
  await expectValues(client, [
    ['size + " " + getFirstEntry() + " " + new Entry<K, V>(key, value, null).color', '"0 null true"'],
    ["Scopes.created + RegularEnumSet.class.getSimpleName()", '"0RegularEnumSet"'],
  ]);
});

test("threads that wait can be evaluated in, and a lock of a paused thread is named", async () => {
  const client = await paused("Stops", at("Stops", "// printed"), { args: ["deadlock"], settings });
  const { frames } = await client.ask("frames");
  const depth = frames.findIndex(({ library }) => !library);
  await expectValues(
    client,
    [
      ['both.getCount() + lock.toString().replaceAll(".*\\\\[", " [")', '"0 [Locked by thread locker]"'],
      ["Thread.sleep(99_000)", "The evaluation was cut off: it would have waited for more than 10 seconds."],
      ["lock.lock()", 'The evaluation was cut off: it waited for a lock that the paused thread "locker" holds.'],
      ["price(1)", 'The evaluation was cut off: it waited for a lock that the paused thread "main" holds.'],
    ],
    { depth, keepEffects: false },
  );
});

test("javac compiles a condition once, and the values for a variable, a return and a throw", async () => {
  const condition = "names.stream().anyMatch(name::equals) && i > 500";
  const loop = await paused("Stops", at("Stops", "// round", { condition }), { args: ["loop", "999"] });
  expect([await loop.evaluate("i"), loop.all("compileExpression").length]).toEqual(["501", 1]);

  const client = await paused("Stops", at("Stops", "// price"), { args: ["frames"] });
  const set = (name, expression) => client.ask("setVariable", { depth: 3, target: { name }, expression });
  expect(await set("sizes", "List.of(8)")).toMatchObject({ error: expect.stringContaining("incompatible types") });
  await set("sizes", "List.of(8L)");
  await client.ask("throwException", { expression: 'new IllegalStateException("no " + count)' });
  expect(await client.stands()).toMatchObject({ reason: "frame", frame: { methodName: "frames" } });
  await client.ask("forceReturn");
  expect((await client.stands()).frame).toMatchObject({ methodName: "main" });

  const again = await paused("Stops", at("Stops", "// price"), { args: ["frames"] });
  await again.ask("setVariable", { depth: 3, target: { name: "sizes" }, expression: "List.of(8L)" });
  await again.ask("forceReturn", { expression: "Math.abs(-count)" });
  await again.stands();
  await again.resume();
  expect(again.text("stdout")).toBe("price 2\n2 8 0 false false\n0 false\n");
});

test("a condition that needs a lock lets its owner run, and no thread's hit is lost meanwhile", async () => {
  const logged = at("Stops", "// contended", { condition: "count(0) >= 0", log: "{round}" });
  const uncaught = { kind: "exception", className: "", uncaught: true };
  const client = debug("Stops", classes, [logged, uncaught], { settings: virtual, args: ["contend"] });
  client.javac = javac;
  expect(await client.stands()).toMatchObject({
    description: 'Uncaught NullPointerException: Cannot invoke "String.length()" because "nothing" is null',
  });
  const rounds = client.text("debugger").trim().split("\n").map(Number);
  expect(rounds.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 40 }, (_, index) => index >> 1));
});
