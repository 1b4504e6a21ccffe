import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { startServer } from "../src/cli/server.ts";
import { ensureChromium } from "../tools/chromium.ts";
import { root } from "../tools/paths.ts";
import { setUp } from "../tools/set-up.ts";

/** Builds the page if need be, and opens it in headless Chromium. `window.vitrine` is there when `use` is called. */
export async function withPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  await setUp(["image", "samples", "sources", "page"]);
  const browser = await chromium.launch({ executablePath: await ensureChromium() });
  const server = await startServer({ folder: join(root, "dist/page") });
  try {
    // A service worker would copy the whole site in the middle of a measurement.
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
    // tsx wraps named functions in this helper, which those sent to the page would miss.
    await page.addInitScript("globalThis.__name = (f) => f");
    await page.goto(server.url);
    await page.waitForFunction("window.vitrine");
    return await use(page);
  } finally {
    await browser.close();
    await server.close();
  }
}
