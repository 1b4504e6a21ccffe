// Prints the milliseconds of each HotSwap in the page, from the edit of a file to the program that runs it.

import "../src/ui/automation/api.ts";
import { readFileSync } from "node:fs";
import { withPage } from "./browser.ts";

const SWAPS = 4;
/** Long enough for a spare VM to have booted, which the page starts soon after a launch. */
const SETTLE_MS = 4000;

const MAIN = `public class Main {
    public static void main(String[] args) throws Exception {
        for (var in = new java.util.Scanner(System.in); in.hasNextLine(); in.nextLine()) {
            new SalesReport().call();
            System.out.println(SalesReport.version());
        }
    }
}
`;

const text = readFileSync(process.argv[2], "utf8");
const edited = (version: number): string => text.replace(/}\s*$/, `static int version() { return ${version}; }\n}\n`);

const times = await withPage(async (page) => {
  await page.evaluate(
    async (files) => {
      await window.vitrine.open(files);
      await window.vitrine.run({ main: "Main" });
      await window.vitrine.input("");
    },
    { "Main.java": MAIN, "SalesReport.java": edited(0) },
  );
  await page.waitForTimeout(SETTLE_MS);
  const all: number[] = [];
  for (let version = 1; version <= SWAPS; version++) {
    const { ms, output } = await page.evaluate(async (source) => {
      const start = performance.now();
      await window.vitrine.hotSwap({ "SalesReport.java": source });
      return { ms: performance.now() - start, output: (await window.vitrine.input("")).output };
    }, edited(version));
    if (!output.endsWith(`${version}\n`)) throw new Error(`Version ${version} printed ${output}`);
    all.push(ms);
  }
  return all;
});
console.log(JSON.stringify(times));
