import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/chromium.ts";

export default defineConfig({
  testDir: "e2e",
  // A page keeps two cores busy by itself: one for the program's VM, one for javac's.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findChromium() },
    // Only the offline test has a use for a copy of the whole site.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    actionTimeout: 60_000,
  },
});
