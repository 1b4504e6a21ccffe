import { expect, test } from "./fixtures.ts";
import type { Ide } from "./ide.ts";

const BUSY = ["Exception", "ExceptionCatch", "MethodEntry", "MethodExit", "SingleStep"];

async function countOf(ide: Ide, event: string) {
  const text = await ide.panel("Event counts").getByRole("listitem", { name: event, exact: true }).innerText();
  return Number(/[\d,]*$/.exec(text)?.[0].replaceAll(",", ""));
}

/** Those of BUSY whose counts on the page rise while the program goes once round its loop. */
async function risingEvents(ide: Ide, round: number) {
  const counts = () => ide.page.evaluate(async () => (await vitrine.events()).counts);
  const before = await counts();
  expect(await ide.page.evaluate((line) => vitrine.input(line), `${round}x`)).toMatchObject({
    status: "waitingForInput",
    output: expect.stringContaining(`${round}x`),
  });
  const after = await counts();
  for (const event of BUSY) await expect.poll(() => countOf(ide, event), { intervals: [50] }).toBe(after[event]);
  return BUSY.filter((event) => after[event] > before[event]);
}

test("stress levels switch exactly their events in a running program, which pauses at stress3", async ({
  warm: ide,
}) => {
  const { page } = ide;
  const level = (name: string) =>
    page.getByRole("radiogroup", { name: "Stress level" }).getByRole("radio", { name }).click();
  await ide.writeMain(
    "var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));",
    "while (true) {",
    "    try { Integer.parseInt(in.readLine()); } catch (Exception e) { System.out.println(e); }",
    "}",
  );
  await ide.click("Run");
  await ide.expectStatus("Waiting for input");
  let round = 0;
  for (const [name, count] of [
    ["0", 1],
    ["1", 2],
    ["2", 4],
    ["3", 5],
    ["1", 2],
    ["off", 0],
  ] as const) {
    await level(name);
    expect(await risingEvents(ide, round++), `at level ${name}`).toEqual(BUSY.slice(0, count));
    const ticked = ide.panel("Event counts").getByRole("checkbox", { checked: true });
    await expect(ticked).toHaveCount((await page.evaluate(() => vitrine.events())).enabled.length);
  }
  await page.getByRole("checkbox", { name: "MethodExit" }).check();
  expect(await risingEvents(ide, round++)).toEqual(["MethodExit"]);

  await ide.writeMain("for (long i = 0; ; i++) {}");
  await ide.click("Run");
  await level("3");
  await page.getByText(/earlier events dropped/).waitFor();
  await ide.click("Pause");
  await ide.expectStatus("Paused at Main.java:3");
  await expect(page.getByRole("table", { name: "events" }).getByRole("row").last()).toContainText(
    /SingleStep.*Main.main:3/,
  );
  await expect(ide.panel("Stress verdict")).toContainText("passed");
});

test("a HotSwap mode redefines a running program's class, and a thread dump is printed", async ({ warm: ide }) => {
  await ide.openSample("Twin primes");
  await ide.click("Run");
  await ide.page.getByRole("combobox", { name: "HotSwap stress" }).selectOption("2");
  await expect(ide.page.getByRole("radio", { name: "2", exact: true })).toBeChecked();
  await expect(ide.panel("Stress verdict")).toContainText(/passed.*hotswap=2 · [1-9][\d,]+ redefinitions/);
  await ide.click("Pause");
  await ide.click("Thread dump");
  await expect.poll(async () => (await ide.page.evaluate(() => vitrine.pause())).errorOutput).toContain("Primes.main");
});

test("flagged frames of one recursion report their value and their exception", async ({ warm: ide }) => {
  await ide.openSample("Unwinding");
  await ide.click("Debug");
  await ide.frame("n=2").getByRole("button", { name: "Watch its pop" }).click();
  await ide.frame("n=5").getByRole("button", { name: "Watch its pop" }).click();
  await ide.page.getByRole("checkbox", { name: "Pause when it pops: power at depth 2" }).click();
  await expect(ide.page.getByRole("checkbox", { checked: true })).toBeVisible();
  await ide.click("Resume");
  await expect(ide.page.getByRole("table", { name: "frame pops" }).getByRole("row")).toHaveText([
    /Outcome/,
    /Unwinding.power.*main.*5.*returned 1000000[\d.]+ [µm]?s/,
    /Unwinding.power.*main.*2.*threw .*ArithmeticException/,
  ]);
  await ide.expectStatus(/^Paused at Unwinding.java/);
  await ide.click("Resume");
  await ide.expectStatus("Exited with status 0");
});

test("a class is found on the timeline, with its thread and cause, and the boot's are marked", async ({
  warm: ide,
}) => {
  const { page } = ide;
  const timeline = page.getByRole("figure", { name: "Class timeline" });
  const filter = page.getByRole("searchbox", { name: "Filter classes" });
  await ide.openSample("Class loading");
  await ide.click("Run");
  await ide.expectStatus("Exited with status 0");
  await filter.fill("Plugin");
  await expect(page.getByRole("row")).toHaveText([/Loader/, /sandbox/, /app/]);

  await filter.fill("Square");
  await ide.click("Loading$Square");
  const tooltip = timeline.getByRole("tooltip");
  await expect(tooltip).toContainText("Loading$Square load on worker");
  await expect(ide.panel("Selected class")).toContainText("Loading.lambda$main$0:36");

  // The tooltip stands just above its span. Without a selection, the pointer alone finds it there.
  const [tip, plot] = [await tooltip.boundingBox(), await timeline.getByRole("img").boundingBox()];
  await ide.click("Close the details");
  await expect(tooltip).toBeHidden();
  await page.mouse.move(plot.x + (plot.width * (tip.x - plot.x)) / (plot.width - tip.width), tip.y + tip.height + 7);
  await expect(tooltip).toContainText("Loading$Square");

  const jdk = page.getByRole("switch", { name: "Show the classes of the JDK" });
  await jdk.click();
  await filter.fill("java.lang.ThreadGroup");
  await ide.click("java.lang.ThreadGroup");
  await expect(tooltip).toContainText("in the boot");
  await jdk.click();
});

test("a new agent loads at the start, and Stop ends one that loops", async ({ warm: ide }) => {
  await ide.page.getByRole("tab", { name: "Events" }).click();
  await ide.click("Agents");
  await ide.click("New agent");
  await expect(ide.editor).toHaveAccessibleName("agent.ts");
  await ide.page.getByRole("tab", { name: "Console" }).click();
  await ide.click("Run");
  await ide.expectOutput("main enters main", "Hello, world");

  await ide.write('export default { name: "stuck", onLoad(env) { env.on("VMDeath", () => { for (;;); }); } };');
  await ide.click("Run");
  await ide.expectStatus("Running");
  await ide.click("Stop");
  await ide.expectStatus("Stopped");
});
