import { expect, test } from "./fixtures.ts";

test("finds the schedule that sells a ticket twice, and replays it in the debugger", async ({ ide, page }) => {
  await ide.openSample("Last ticket");
  await ide.click("Find a failing schedule");
  await ide.click("Stop the search for a schedule");
  await expect(page.getByText(/^Stopped after \d+ schedules?$/)).toBeVisible();

  await ide.click("Find a failing schedule");
  await expect(page.getByRole("heading", { name: /^Uncaught exception in main.*sold twice/ })).toBeVisible();
  const schedule = page.getByRole("table", { name: "The failing schedule" });
  await expect(schedule.getByRole("columnheader")).toHaveText(["Line", "main", "ada", "bob"]);
  await expect(schedule.getByRole("row", { name: /is preempted before/ })).toHaveCount(1);

  await ide.button("Debug from the step that writes sold = 2").click();
  await expect(ide.status).toContainText("Paused at BoxOffice.java:13");
  await ide.click("Step out");
  await expect(ide.status).not.toContainText("BoxOffice.java:13");
  await ide.click("Restart");
  await expect(ide.status).toContainText("Paused at BoxOffice.java:13");

  const states = await page.evaluate(async () => {
    const { vitrine } = window;
    const first = await vitrine.debugSchedule();
    const soldBefore = await vitrine.evaluate("sold");
    const thrown = await vitrine.resume();
    return { first, soldBefore, thrown, soldAfter: await vitrine.evaluate("office.sold"), end: await vitrine.resume() };
  });
  expect(states.first.frames[0].method).toBe("sell");
  expect([states.soldBefore, states.thrown.frames[0].line, states.soldAfter]).toEqual(["0", 27, "2"]);
  expect(states.end).toMatchObject({ exitCode: 1, errorOutput: expect.stringContaining("sold twice") });
  await ide.expectAccessible();
});
