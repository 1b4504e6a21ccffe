import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { startServer } from "../src/cli/server.ts";
import { expect, SITE, test } from "./fixtures.ts";
import { Ide } from "./ide.ts";

async function expectMyWorkspace(ide: Ide) {
  await expect(ide.editor).toHaveAccessibleName("Mine.java");
  await expect(ide.editor).toHaveText("class Mine { /* é */ }");
  await ide.page.getByRole("tab", { name: "Breakpoints" }).click();
  await expect(ide.button("Mine.java:1")).toBeVisible();
  await ide.click("Run configuration");
  await expect(ide.dialog.getByLabel("Seed")).toHaveValue("42");
  await ide.click("Cancel");
}

test("the workspace survives a reload, and an export and import", async ({ ide }) => {
  await ide.createFile("Mine.java", "class Mine { /* é */ }");
  await ide.toggleBreakpoint(1);
  await ide.configure({ Seed: "42" });
  await ide.expectSaved();
  await ide.page.reload();
  await expectMyWorkspace(ide);

  const download = ide.page.waitForEvent("download");
  await ide.menu("Workspace", "Export workspace as zip");
  const zip = await readFile(await (await download).path());
  await ide.newWorkspace();
  await ide.pick({ "backup.zip": zip });
  await expectMyWorkspace(ide);
});

test("a second tab never silently overwrites the first", async ({ ide: first, context, url }) => {
  const second = await Ide.visit(await context.newPage(), url);
  await first.write("// first");
  await expect(second.page.getByRole("alert")).toContainText("Another tab has changed the workspace");
  await second.write("// second");
  await first.page.reload();
  await expect(first.editor).toHaveText("// first");

  await second.click("Keep this tab's");
  await first.click("Load the other tab's");
  await expect(first.editor).toHaveText("// second");
});

test("a full disk is reported, and nothing is lost", async ({ ide, context, url }) => {
  const browser = await context.newCDPSession(ide.page);
  const { origin } = new URL(url);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await ide.write("// mine");
  await expect(ide.page.getByRole("alert")).toContainText("storage is full");
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await ide.click("Try again");
  await ide.expectSaved();
  await ide.page.reload();
  await expect(ide.editor).toHaveText("// mine");
});

test("files are dropped, decoded, renamed and deleted", async ({ ide }) => {
  const dataTransfer = await ide.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["// caf", Uint8Array.of(0xe9, 0x80)], "Old.java"));
    return transfer;
  });
  await ide.editor.dispatchEvent("drop", { dataTransfer });
  await expect(ide.panel("Source")).toContainText("Old.java is not valid UTF-8, from line 1");
  await ide.click("Convert");
  await expect(ide.editor).toHaveText("// café€");

  await ide.file("Old.java").click({ button: "right" });
  await ide.page.getByRole("menuitem", { name: "Rename" }).click();
  await expect(ide.dialog.getByRole("textbox")).toBeFocused();
  await ide.page.keyboard.type("New\n");
  await ide.file("New.java").click();
  await ide.page.keyboard.press("Delete");
  await ide.click("Delete");
  await expect(ide.panel("Files")).toContainText("create one");

  await ide.pick({ "broken.zip": "no zip" });
  await expect(ide.panel("Notices")).toContainText("broken.zip is not a zip file");
});

test("files named on the command line open once", async ({ page }, testInfo) => {
  const source = testInfo.outputPath("Given.java");
  await writeFile(source, "class Given {}");
  const server = await startServer({ folder: SITE, files: [{ path: "Given.java", source }] });
  const ide = await Ide.visit(page, `${server.url}?open`);
  await expect(ide.editor).toHaveText("class Given {}");
  await ide.write("class Changed {}");
  await ide.expectSaved();
  await page.reload();
  await expect(ide.editor).toHaveText("class Changed {}");
  await server.close();
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the site pauses within 12 MB, asks nobody else, and works from its folder offline", async ({
    page,
    context,
  }) => {
    const server = await startServer({ folder: SITE, base: "/a/b/" });
    const requests: string[] = [];
    context.on("request", (request) => requests.push(request.url()));
    const ide = await Ide.visit(page, server.url);
    await ide.newWorkspace();
    await ide.writeMain('System.out.println(java.util.List.of(1, 2).stream().map(n -> n * 2).toList() + "!");');
    await ide.toggleBreakpoint(3);
    await ide.click("Debug");
    await ide.expectStatus("Paused at Main.java:3");
    const fetched = [...new Set(requests)].map((url) => url.slice(server.url.length) || "index.html");
    const sizes = await Promise.all(fetched.map(async (path) => gzipSync(await readFile(join(SITE, path))).length));
    const bytes = sizes.reduce((sum, size) => sum + size);
    console.log(`The first paused line took ${(bytes / 1e6).toFixed(1)} MB, in ${fetched.length} files.`);
    // The workers' requests are among them.
    expect(fetched).toContain("runtime/manifest.json");
    expect(bytes).toBeLessThanOrEqual(12e6);

    await ide.click("Stop");
    await expect(page.getByText("Works offline")).toBeVisible();
    await ide.expectSaved();
    await server.close();
    await context.setOffline(true);

    await page.reload();
    // Neither the boot nor javac reads this class, so it was never prefetched.
    await ide.writeMain('System.out.println(java.time.chrono.JapaneseEra.of(2) + " offline");');
    await ide.click("Run");
    await ide.expectOutput("Heisei offline");
    await ide.page.getByRole("button", { name: "Licences" }).click();
    await expect(ide.dialog.getByRole("textbox")).toHaveValue(/Classpath Exception/i);
    expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
  });
});
