import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.ts";
import { Ide } from "./ide.ts";

test("back from an exception to the write that caused it, and on to another browser", async ({
  warm: ide,
  browser,
}) => {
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
  await other.page.evaluate(() => window.vitrine.stepBack());
  await other.click("Step back");
  await other.expectAt("parcel = shelves[i];");
  await other.page.close();

  // The handle leads to the end, and a line of output back again.
  await page.getByRole("slider", { name: "Moment" }).press("End");
  await ide.expectAt("Left for tomorrow");
  await page.getByRole("tab", { name: "Classes" }).click();
  await ide.click("Go to this load");
  await ide.expectAt("new Parcel");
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

const LEDGER = `import java.nio.file.*;
import java.util.*;
public class Main {
    static final Deque<String> names = new ArrayDeque<>();
    static void add(String name) throws Exception {
        names.add(name);
        Files.write(Path.of("names.txt"), names);
    }
    public static void main(String[] args) throws Exception {
        long began = System.nanoTime();
        for (var in = new Scanner(System.in); in.hasNextLine(); ) {
            add(in.nextLine());
            System.out.println(names.size());
        }
    }
}`;

test("input and files go back too, looking changes nothing, and a file carries what no link can", async ({ warm }) => {
  const { page } = warm;
  const written = () => page.evaluate(async () => new TextDecoder().decode(await window.vitrine.readFile("names.txt")));
  const noise = new Uint8Array(createHash("shake256", { outputLength: 60_000 }).digest());
  await warm.open({ "Main.java": LEDGER, "noise.bin": noise });
  await page.evaluate(() => window.vitrine.debug().then(() => window.vitrine.resume()));
  await warm.enter("ada");
  await warm.expectOutput("ada", "1");
  await warm.enter("bob");
  await warm.expectOutput("ada", "1", "bob", "2");
  await page.getByRole("button", { name: "End input" }).click();
  await warm.expectStatus("Exited with status 0");

  await warm.toggleBreakpoint(7);
  await page.keyboard.press("Alt+Shift+F5");
  await warm.expectAt("Files.write");
  await expect.poll(written).toBe("ada\n");
  await warm.expectOutput("ada", "1", "bob", "Still to come", "2");

  const expression = page.getByRole("textbox", { name: "Expression" });
  await expression.fill("names.poll()");
  await expression.press("Enter");
  await expect(warm.variable('names.poll() = "ada"')).toBeVisible();
  await expect(warm.button("Keep its effects")).toBeVisible();
  expect(await page.evaluate(() => window.vitrine.evaluate("names"))).toBe("[ada, bob]");

  const here = await page.evaluate(() => window.vitrine.stepBackOut());
  expect(here.frames).toMatchObject([{ method: "main", line: 12 }]);
  await warm.click("Share");
  await expect(warm.dialog).toContainText("too large for a link");
  const download = page.waitForEvent("download");
  await warm.click("Download as a file");
  const shared = readFileSync(await (await download).path());
  await warm.click("Done");
  await warm.click("Stop");
  await warm.pick({ "Untitled.vitrine.zip": shared });
  await warm.expectStatus("Paused at Main.java:12");
  expect(await page.evaluate(() => window.vitrine.state())).toEqual(here);
  await warm.expectOutput("ada", "1", "bob");
  await expect(page.getByText("names-2.txt")).toHaveCount(0);
  await warm.click("Back to my workspace");
  await warm.expectSaved();
});

test("a link of version 1 from another image opens embedded, and says that its moment may differ", async ({
  page,
  url,
}) => {
  const fragment = readFileSync(new URL("shared/version-1.txt", import.meta.url), "utf8").trim();
  const ide = await Ide.visit(page, `${url}?embed${fragment}`);
  await expect(page.getByText(/shared from another runtime image .*the moment may differ/)).toBeVisible();
  await ide.expectStatus(/^Paused at /);
  await ide.click("Go to the start of the run");
  await ide.expectAt("String[] cities");
});
