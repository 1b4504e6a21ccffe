import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.ts";
import type { Ide } from "./ide.ts";

const source = (name: string) => readFileSync(new URL(`../src/ui/samples/spelling/${name}`, import.meta.url), "utf8");
const lineOf = (name: string, code: string) =>
  source(name)
    .split("\n")
    .findIndex((line) => line.includes(code)) + 1;

const choose = (ide: Ide, name: string) => ide.page.getByRole("radio", { name, exact: true }).click();

async function nextPage(ide: Ide) {
  await ide.page.evaluate(() => window.vitrine.resume());
}

test("a sample's hot method is found from a root, fixed by HotSwap, and the gain shows", async ({ warm: ide }) => {
  const { page } = ide;
  const panel = page.getByRole("tabpanel", { name: "Profiler" });
  const graph = page.getByRole("listbox", { name: "Call graph" });
  const box = (name: RegExp) => graph.getByRole("option", { name });
  await ide.openSample("Slow spell check");
  await ide.click("Remove the root Checker.check");
  await page.evaluate(
    async (line) => {
      await window.vitrine.setBreakpoint({ file: "Spelling.java", line });
      await window.vitrine.debug();
    },
    lineOf("Spelling.java", "typist.type(page)"),
  );

  await test.step("the lazy graph grows from a root that is picked in the editor", async () => {
    await ide.file("Checker.java").click();
    await ide.editor.getByText("text.split").click({ button: "right" });
    await page.getByRole("menuitem", { name: "Profile from this method" }).click();
    await expect(box(/^Checker/)).toHaveAccessibleName("Checker.check: root, pending");

    await nextPage(ide);
    await expect(box(/^Dictionary.contains: instrumented, 200 calls/)).toBeVisible();
    await expect(box(/^Report.addMistake: pending/)).toBeVisible();
    await expect(box(/^Suggester.suggest: placeholder/)).toBeVisible();
    await expect(box(/^Report.words: skipped: getter/)).toBeVisible();
    await expect(box(/^Suggester.swap/)).toHaveCount(0);
    await nextPage(ide);
    await nextPage(ide);
    await expect(box(/^Suggester.suggest: instrumented, 1 call/)).toBeVisible();
    await expect(box(/^Suggester.swap: instrumented, 3 calls/)).toBeVisible();
    await ide.expectAccessible();
  });

  await test.step("the keyboard walks it, to a method's bytecode before and after", async () => {
    await graph.focus();
    await page.keyboard.press("Home");
    await page.keyboard.press("Space");
    await ide.click("Bytecode before and after");
    await expect(ide.dialog.getByRole("listbox", { name: "Before" }).getByRole("option").first()).toHaveText(
      /0 new Report/,
    );
    await expect(ide.dialog.getByRole("listbox", { name: "After" }).getByRole("option").first()).toHaveText(/^\+/);
    await page.keyboard.press("Escape");
    await choose(ide, "Classes");
    await expect(box(/^Suggester: class of 2 methods, 4 calls/)).toBeVisible();
  });

  await test.step("the hot method comes first, and leads to its source", async () => {
    await choose(ide, "Ticks");
    await choose(ide, "Inverted tree");
    await expect(panel.getByRole("treeitem").first()).toHaveText(/^Dictionary.contains\(String\) share 9\d/);
    await page.emulateMedia({ colorScheme: "dark" });
    await ide.expectAccessible();
    await page.emulateMedia({ colorScheme: null });
    await choose(ide, "Hot methods");
    await panel.getByRole("row").nth(1).getByRole("button", { name: "Dictionary.contains" }).click();
    await ide.click("Source");
    await expect(ide.editor).toHaveAccessibleName("Dictionary.java");
    await expect(ide.panel("Source").getByTitle("Dictionary.contains: 603 calls")).toHaveText("603×");
  });

  await test.step("after the fix, a page costs a small part of what it did", async () => {
    await ide.click("Save a snapshot");
    await ide.write(source("Dictionary.java").replace(/\/\/ Try: (.*)\n.*/, "$1"));
    await ide.click("HotSwap: apply the edits");
    await expect(page.getByRole("tab", { name: "HotSwap" })).toHaveText("HotSwap 1");
    await ide.click("Reset the results");
    await nextPage(ide);
    await choose(ide, "Compare");
    await expect(panel.getByRole("note", { name: "Overall change" })).toHaveText(/^\d\d+(\.\d)?× less/);
    await expect(panel.getByRole("row").nth(1)).toHaveText(/^Dictionary.contains.*\d\d+(\.\d)?× less/);
  });

  await test.step("the instrumentation comes off while the program goes on", async () => {
    await panel.getByRole("button", { name: "Stop profiling" }).click();
    const results = () => page.evaluate(() => window.vitrine.profileResults());
    const before = await results();
    await nextPage(ide);
    expect((await results()).methods).toEqual(before.methods);
    await ide.click("Stop");
  });
});

const DEEP = `public class Deep {
    static int down(int n) { return n == 0 ? bottom() : 1 + down(n - 1); }
    static int bottom() { int sum = 0; for (int i = 0; i < 50_000; i++) sum += i & 1; return sum; }
    public static void main(String[] args) { System.out.println(down(9_999)); }
}`;

test("a recursion 10,000 deep draws, and its snapshot is exported and opened again", async ({ warm: ide }) => {
  const { page } = ide;
  const { output } = await page.evaluate(async (text) => {
    await window.vitrine.open({ "Deep.java": text });
    await window.vitrine.setProfiler({ roots: ["Deep.down"] });
    return window.vitrine.profile();
  }, DEEP);
  expect(output).toBe("34999\n");

  const flames = page.getByRole("figure", { name: "Flame graph" });
  await choose(ide, "Ticks");
  await choose(ide, "Flame graph");
  await flames.getByRole("application").press("End");
  await expect(flames.getByRole("status")).toHaveText(/^Deep.bottom\(\) 50K ticks .* depth 10,002$/);
  const paintedRows = () =>
    flames.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const column = canvas.getContext("2d")?.getImageData(canvas.width / 2, 0, 1, canvas.height).data ?? [];
      return column.filter((alpha, i) => i % 4 === 3 && alpha > 0).length / canvas.height;
    });
  await expect.poll(paintedRows).toBeGreaterThan(0.8);
  await page.getByRole("checkbox", { name: "Fold recursion" }).check();
  await expect(flames.getByRole("application")).toHaveAccessibleName(/^4 rows/);
  await page.getByRole("checkbox", { name: "Fold recursion" }).uncheck();

  const download = page.waitForEvent("download");
  await ide.menu("Export", "Vitrine snapshot");
  const file = Buffer.concat(await (await (await download).createReadStream()).toArray());
  for (const [name, buffer] of Object.entries({ "cut.json": file.subarray(0, 5000), "deep.json": file })) {
    const chooser = page.waitForEvent("filechooser");
    await ide.click("Open a snapshot");
    await (await chooser).setFiles({ name, mimeType: "", buffer });
    await expect(page.getByText("cut.json is cut short or damaged.").first()).toBeVisible();
  }
  await expect(ide.button("deep")).toHaveAttribute("aria-pressed", "true");
  await expect(flames.getByRole("application")).toHaveAccessibleName(/^10,003 rows/);
});
