import { expect, test } from "./fixtures.ts";

test("a whole session needs no pointer", async ({ ide }) => {
  const { keyboard } = ide.page;
  await keyboard.press("ControlOrMeta+K");
  await keyboard.type("queens\n");
  await expect(ide.editor).toHaveAccessibleName("Queens.java");

  await keyboard.press("Alt+2");
  await expect(ide.editor).toBeFocused();
  for (let line = 1; line < 12; line++) await keyboard.press("ArrowDown");
  await keyboard.press("F9");
  await keyboard.press("F5");
  await ide.expectStatus("Paused at Queens.java:12");
  await keyboard.press("F11");
  await ide.expectStatus("Paused at Queens.java:19");
  await keyboard.press("F8");
  await ide.expectStatus("Paused at Queens.java:22");

  await keyboard.press("Alt+5");
  await expect(ide.panel("Variables").getByRole("tree")).toBeFocused();
  await keyboard.press("ArrowRight");
  await expect(ide.variable("[0] = 0")).toBeVisible();
  await keyboard.press("Alt+4");
  await expect(ide.panel("Threads and stack").getByRole("tree")).toBeFocused();
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect(ide.variable("size = 6")).toBeVisible();
  await keyboard.press("Shift+F5");
  await ide.expectStatus("Stopped");
});

test("a table sorts, filters and exports", async ({ warm: ide }) => {
  await ide.openSample("Puzzlers");
  await ide.page.getByRole("tab", { name: "Breakpoints" }).click();
  await ide.page.getByRole("searchbox", { name: "Filter breakpoints" }).fill("return");
  await ide.click("Code");
  await expect(ide.page.getByRole("row")).toHaveText([/Code/, /return hours/, /return result/]);
  const download = ide.page.waitForEvent("download");
  await ide.click("Export breakpoints as CSV");
  const csv = Buffer.concat(await (await (await download).createReadStream()).toArray()).toString();
  expect(csv).toMatch(
    /^Enabled,Place,Code,Hits,Options\nyes,Puzzlers.java:\d+,return hours.*\nyes,.*return result;,,\n$/,
  );
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ warm: ide }) => {
    const { page } = ide;
    await page.emulateMedia({ colorScheme });
    await ide.writeMain("int x = missing;");
    await ide.click("Run");
    await ide.expectStatus("1 compile error");
    await ide.expectAccessible();

    await ide.writeMain('var list = java.util.List.of("a", 1);', "new Error().printStackTrace();", "list = null;");
    await ide.toggleBreakpoint(5);
    await ide.click("Debug");
    await ide.variable(/^list =/).click();
    await page.getByRole("button", { name: /heap$/ }).click();
    await expect(page.getByRole("img", { name: /^Heap use/ })).toBeVisible();
    await ide.expectAccessible();

    await ide
      .frame(/^main\(/)
      .getByRole("button", { name: "Watch its pop" })
      .click();
    await page.getByRole("table", { name: "frame pops" }).waitFor();
    await ide.expectAccessible();
    await page.getByRole("tab", { name: "Classes" }).click();
    await page.getByRole("table").getByRole("button", { name: "Main" }).click();
    await ide.expectAccessible();
    await page.getByRole("radio", { name: "3" }).click();
    await ide.click("Step over");
    await page.getByRole("table", { name: "events" }).waitFor();
    await ide.expectAccessible();

    for (const opener of colorScheme === "light" ? ["Command palette", "Agents"] : ["Run configuration"]) {
      await ide.click(opener);
      await ide.expectAccessible();
      await page.keyboard.press("Escape");
    }
  });
}
