// Records HotSpot's call counts for counts.test.ts again:
//
//     npx tsx test/profiler/record.ts

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile, removeFolder, run, temporaryFolder } from "../harness/commands.ts";
import { folder, recordingOf, scenarios, sourcesIn } from "./scenarios.ts";

const scratch = temporaryFolder();
try {
  await compile([...sourcesIn("counted"), join(folder, "CountCalls.java")], scratch);
  for (const scenario of scenarios) {
    const args = [scratch, scenario.main, scenario.root, String(scenario.spawned)];
    const { stdout, stderr, status } = await run(["java", "-cp", scratch, "CountCalls", ...args]);
    if (status !== 0) throw new Error(`${scenario.name} ended with status ${status}:\n${stderr}`);
    writeFileSync(recordingOf(scenario), stdout);
  }
} finally {
  removeFolder(scratch);
}
