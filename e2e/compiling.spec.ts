import type { Frame } from "../src/ui/automation/api.ts";
import { expect, test } from "./fixtures.ts";

const program = (turns: number) => `public class Main {
    static int times(int n) {
        int sum = 0;
        for (int i = 0; i < ${turns}; i++) sum += n;
        return sum;
    }

    public static void main(String[] args) {
        int shown = 0;
        for (int n = 1; ; n = n % 1000 + 1) {
            int factor = times(n) / n;
            if (factor != shown) System.out.println(shown = factor);
        }
    }
}
`;

test("a hot loop pauses in an inlined frame, whose method is swapped and compiled again", async ({ warm: ide }) => {
  const { page } = ide;
  const panel = page.getByRole("tabpanel", { name: "Compiler" });
  const row = (table: string, text: RegExp) =>
    panel.getByRole("table", { name: table }).getByRole("row", { name: text });
  const inlined = panel.getByRole("tree", { name: "Inlining" }).getByRole("treeitem", { name: /^inlined Main.times/ });
  const code = panel.getByRole("combobox", { name: "Compilation" });
  await ide.write(program(40));
  await ide.click("Run");
  await page.getByRole("tab", { name: "Compiler" }).click();
  const optimized = row("compiled methods", /^Main.main.* 4 optimized loop/);
  await optimized.waitFor();
  // The rows change places as their levels rise.
  await expect(async () => {
    await optimized.getByRole("button").click();
    await expect(inlined).toBeVisible({ timeout: 2000 });
  }).toPass();

  // Where a pause falls is a matter of chance, and most turns are the inner loop's.
  let frames: Frame[] = [];
  await expect(async () => {
    if (frames.length > 0) await ide.click("Resume");
    ({ frames } = await page.evaluate(() => window.vitrine.pause()));
    expect(Number(frames[0].variables.i)).toBeGreaterThan(0);
    await expect(ide.frame(/^times\(/)).toContainText("inlined", { timeout: 2000 });
  }).toPass({ intervals: [0] });
  const { n, i, sum } = frames[0].variables;
  expect(frames).toMatchObject([
    { method: "times", line: 4, variables: { sum: `${Number(n) * Number(i)}` } },
    { method: "main", line: 11, variables: { n, shown: "40" } },
  ]);
  await expect(ide.frame(/^main\(/)).toContainText("compiled");
  await expect(ide.variable(`sum = ${sum}`)).toBeVisible();

  const before = Number(await code.inputValue());
  await page.evaluate((text) => window.vitrine.hotSwap({ "Main.java": text }), program(50));
  await ide.click("Resume");
  await panel.getByRole("radio", { name: /^Deoptimizations/ }).click();
  await expect(row("deoptimizations", /Main.main.* 4 optimized loop Main was redefined/).first()).toBeVisible();
  await expect.poll(async () => Number(await code.inputValue())).toBeGreaterThan(before);
  await expect(code.getByRole("option", { selected: true })).toHaveText(/level 4, optimized, loop .* \(in use\)/);
  await expect(inlined).toBeVisible();
  await ide.expectAccessible();

  await expect
    .poll(async () => (await page.evaluate(() => window.vitrine.compiler())).methods.flatMap(({ calls }) => calls))
    .toContainEqual(expect.objectContaining({ class: "Main", method: "times", inlined: true }));
  await page.getByRole("tab", { name: "Console" }).click();
  await ide.expectOutput("40", "50");
  await ide.click("Stop");
});
