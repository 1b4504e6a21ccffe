// Sets up, runs every test, and ends with the line `N passed, N failed`.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureChromium } from "./chromium.ts";
import { runPackage, SetUpError, script } from "./commands.ts";
import { environmentWith } from "./jdk/toolchain.ts";
import { setUp } from "./set-up.ts";
import { type Counts, playwrightCounts, vitestCounts, withExitStatus } from "./test-counts.ts";

async function runVitest(report: string, environment: NodeJS.ProcessEnv): Promise<Counts> {
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${report}`];
  const status = await runPackage("vitest/vitest.mjs", ["run", ...reporters], environment);
  return withExitStatus(read(report, vitestCounts), status);
}

async function runPlaywright(report: string, environment: NodeJS.ProcessEnv): Promise<Counts> {
  const settings = { ...environment, VITRINE_CHROMIUM: await ensureChromium(), PLAYWRIGHT_JSON_OUTPUT_NAME: report };
  const status = await runPackage("@playwright/test/cli.js", ["test", "--reporter=list,json"], settings);
  return withExitStatus(read(report, playwrightCounts), status);
}

function read<Report>(path: string, count: (report: Report) => Counts): Counts | undefined {
  return existsSync(path) ? count(JSON.parse(readFileSync(path, "utf8"))) : undefined;
}

const reports = mkdtempSync(join(tmpdir(), "vitrine-reports-"));
const results: Counts[] = [];
await script(async () => {
  if (process.argv.length > 2) throw new SetUpError('To run some tests: "npm run build", then "npx vitest run NAME".');
  const environment = environmentWith(await setUp());
  // The page's tests often wait for one core's work, which leaves the other to Vitest.
  const runs = await Promise.allSettled([
    runVitest(join(reports, "vitest.json"), environment),
    runPlaywright(join(reports, "playwright.json"), environment),
  ]);
  for (const run of runs) {
    if (run.status === "rejected") throw run.reason;
    results.push(run.value);
  }
  return 0;
});
rmSync(reports, { recursive: true });
if (process.exitCode) results.push({ passed: 0, failed: 1 });

const total = (key: keyof Counts) => results.reduce((sum, counts) => sum + counts[key], 0);
console.log(`${total("passed")} passed, ${total("failed")} failed`);
process.exitCode = total("failed") === 0 ? 0 : 1;
