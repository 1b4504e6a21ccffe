import { expect, test } from "./fixtures.ts";

test("a leak is watched, found and traced to its root, and the VM is pushed from the panels", async ({ warm: ide }) => {
  const { page } = ide;
  const view = (name: string) => page.getByRole("radio", { name }).click();
  const row = (table: string, name: RegExp) => page.getByRole("table", { name: table }).getByRole("row", { name });
  const map = page.getByRole("img", { name: /^Regions:/ });
  const regions = async (kind: string) =>
    Number((await map.getAttribute("aria-label"))?.match(`(\\d+) ${kind}`)?.[1] ?? 0);

  await ide.openSample("Leaking server");
  await ide.click("Run");
  await expect.poll(() => regions("old")).toBeGreaterThan(0);
  const old = await regions("old");
  await expect.poll(() => regions("old")).toBeGreaterThan(old);
  expect(await regions("humongous")).toBeGreaterThan(0);

  await view("Histogram");
  await row("histogram", /^Session /)
    .getByRole("button")
    .click();
  // The leak begins when the first visitors leave.
  const leak = ide.panel("Instances").getByRole("treeitem", { name: /^static Offers.listeners/ });
  await expect(async () => {
    await ide.click("Take a class histogram");
    await expect(row("histogram", /^Session [\d,]+ \+[\d,]+ /)).toBeVisible({ timeout: 500 });
    await leak.click({ timeout: 500 });
  }).toPass();
  const path = page.getByRole("list", { name: "Path from a GC root" });
  await expect(path.getByRole("listitem")).toContainText([
    "static Offers.listeners",
    "HashSet",
    ".map → HashMap",
    ".table → HashMap$Node[]",
    ".key → Session",
  ]);
  await path.getByRole("button", { name: "Offers.listeners" }).click();
  await expect(ide.editor).toHaveAccessibleName("Offers.java");
  await ide.click("Inspect this Session");
  await expect(ide.variable(/^user = "visitor\d+"/)).toBeVisible();
  await ide.expectAccessible();

  await ide.click("Collect garbage: full");
  await view("Collections");
  await expect(row("collections", /Full WhiteBox Initiated Full GC/)).toBeVisible();
  await view("Regions");
  await expect(map).toHaveAccessibleName(/^(?!.*(eden|survivor)).* old/);
  const download = page.waitForEvent("download");
  await ide.click("Download a heap dump");
  expect((await download).suggestedFilename()).toBe("heap.hprof");

  await page.getByRole("tab", { name: "Compiler" }).click();
  await ide.click("Find a method to compile");
  await ide.dialog.getByRole("combobox").fill("unsubscribe");
  await ide.dialog.getByRole("option", { name: /^Offers.unsubscribe/ }).click();
  await ide.click("Compile at level 4");
  await expect(row("compiled methods", /^Offers.unsubscribe.* 4 optimized/)).toBeVisible();
  await ide.click("Deoptimize");
  await expect(row("compiled methods", /^Offers.unsubscribe.* 0 interpreted/)).toBeVisible();

  await page.getByRole("tab", { name: "Console" }).click();
  await view("jcmd");
  const prompt = page.getByRole("textbox", { name: "Diagnostic command" });
  await prompt.fill("gc.heap_i");
  await page.getByRole("list", { name: "Completions" }).waitFor();
  await prompt.press("Tab");
  await prompt.press("Enter");
  await expect(page.getByRole("log")).toContainText(/GC.heap_info.*region size 256K/s);

  const scripted = await page.evaluate(async () => ({
    session: (await window.vitrine.histogram()).find(({ name }) => name === "Session"),
    holders: await window.vitrine.instances("Session"),
    controls: await window.vitrine.makeNotCompilable("Offers.unsubscribe"),
    refusal: await window.vitrine.diagnosticCommand("GC.walk").catch(({ message }) => message),
  }));
  expect(scripted.holders.reduce((sum, { count }) => sum + count, 0)).toBe(scripted.session?.count);
  expect(scripted).toMatchObject({ controls: { levels: [] }, refusal: expect.stringContaining("GC.walk") });
  await ide.click("Stop");
});
