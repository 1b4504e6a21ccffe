// Prints what HotLoop prints in the page, under a breakpoint whose condition is false. Arguments: its file and the line.

import "../../src/ui/automation/api.ts";
import { readFileSync } from "node:fs";
import { withPage } from "../browser.ts";

const [path, line] = process.argv.slice(2);

const { output } = await withPage((page) =>
  page.evaluate(
    async ({ source, line }) => {
      await window.vitrine.open({ "HotLoop.java": source });
      await window.vitrine.setBreakpoint({ file: "HotLoop.java", line, condition: "i < 0" });
      return window.vitrine.debug();
    },
    { source: readFileSync(path, "utf8"), line: Number(line) },
  ),
);
console.log(output);
