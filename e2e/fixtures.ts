import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { startServer } from "../src/cli/server.ts";
import { Ide } from "./ide.ts";

export const SITE = join(import.meta.dirname, "../dist/page");

/** Fails the test on an uncaught error in the page. */
async function watched(ide: Ide, use: (ide: Ide) => Promise<void>) {
  const errors: Error[] = [];
  const record = (error: Error) => errors.push(error);
  ide.page.on("pageerror", record);
  await use(ide);
  ide.page.off("pageerror", record);
  expect(errors).toEqual([]);
}

export const test = base.extend<{ ide: Ide; warm: Ide }, { url: string; sharedPage: { ide?: Ide } }>({
  url: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer({ folder: SITE, base: "/some/folder/" });
      await use(server.url);
      await server.close();
    },
    { scope: "worker" },
  ],

  /** A first visit. */
  ide: async ({ page, url }, use) => watched(await Ide.visit(page, url), use),

  sharedPage: [
    async ({ browser }, use) => {
      await use({});
      for (const context of browser.contexts()) await context.close();
    },
    { scope: "worker" },
  ],

  /** A new workspace in a page that tests share, so that javac warms up once and not in each of them. */
  warm: async ({ sharedPage, browser, url }, use) => {
    sharedPage.ide ??= await Ide.visit(await browser.newPage(), url);
    await sharedPage.ide.newWorkspace();
    await watched(sharedPage.ide, use);
  },
});

export { expect };
