import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findOnPath, isExecutable, run, runPackage, SetUpError } from "./commands.ts";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

/** The browser that the setting `VITRINE_CHROMIUM` names, else one on `PATH`, else Playwright's own, if it is there. */
export function findChromium(environment: NodeJS.ProcessEnv = process.env): string | undefined {
  const { VITRINE_CHROMIUM: setting, PATH = "" } = environment;
  if (setting) {
    const found = [setting, ...findOnPath(setting, PATH)].find(isExecutable);
    if (!found) throw new SetUpError(`VITRINE_CHROMIUM names ${setting}, which is not a program.`);
    return found;
  }
  return [...names.flatMap((name) => findOnPath(name, PATH)), chromium.executablePath()].find(isExecutable);
}

/** As `findChromium`, but first gets one where there is none: Playwright's download, else Debian's package. */
export async function ensureChromium(): Promise<string> {
  if (!findChromium()) await runPackage("@playwright/test/cli.js", ["install", "--no-shell", "chromium"]);
  if (!findChromium() && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    const environment = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    await run("apt-get", ["update", "-qq"], environment);
    await run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"], environment);
  }
  const found = findChromium();
  if (found) return found;
  throw new SetUpError("The page's tests need Chromium or Chrome. Install one, or set VITRINE_CHROMIUM to its path.");
}
