import { expect, test } from "./fixtures.ts";
import { Ide } from "./ide.ts";

test("back from an exception to the write that caused it, and on to another browser", async ({ ide, browser }) => {
  const { page } = ide;
  await ide.openSample("Vanished parcel");
  await ide.click("Debug");
  await expect(page.getByRole("status", { name: "Why it paused" })).toContainText("NullPointerException");
  await ide.variable(/^shelves =/).click();
  await ide.choose(ide.variable("[3] = null"), "Who last wrote this?");
  await ide.expectAt("shelves[i] = null;");
  await expect(ide.variable(/^parcel = .*Kyiv/)).toBeVisible();
  await ide.expectAccessible();

  const here = await page.evaluate(() => window.vitrine.state());
  expect(here.frames).toMatchObject([{ class: "Courier", variables: { i: "3" } }]);
  expect(here.output).toMatch(/The bike takes 600 g\n$/);
  await ide.click("Share");
  const link = await ide.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  await ide.click("Done");

  const other = await Ide.visit(await browser.newPage(), link);
  await other.expectAt("shelves[i] = null;");
  await expect(other.variable("i = 3")).toBeVisible();
  expect(await other.page.evaluate(() => window.vitrine.state())).toEqual(here);
  await other.click("Step back");
  await other.expectAt("parcel = shelves[i];");
  await other.page.close();

  // The handle leads to the end, and a line of output back again.
  await page.getByRole("slider", { name: "Moment" }).press("End");
  await ide.expectAt("Left for tomorrow");
  await page.getByRole("tab", { name: "Console" }).click();
  await ide.output.getByText("The bike takes 600 g").click();
  await ide.expectAt('System.out.println("The "');
  await expect(ide.output).toContainText(/450 g\s*Still to come\s*The bike takes 600 g/);

  // With the fault undone, the future is another.
  await ide.choose(ide.variable("i = 2"), "Set value");
  await expect(ide.dialog).toHaveAccessibleName("Start a new future?");
  await ide.click("Continue");
  await ide.submit({ "New value": "3" });
  const { exitCode, output } = await page.evaluate(() => window.vitrine.resume());
  expect(exitCode).toBe(0);
  expect(output).toMatch(/450 g\nThe bike takes 600 g\nLeft for tomorrow: Kyiv\n/);
});
