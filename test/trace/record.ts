// Records HotSpot's side of the trace tests again. It needs a JDK 17 on PATH, and `cc`.
//
//     npx tsx test/trace/record.ts

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileNativeAgent } from "../../tools/native-agent.ts";
import { compile, removeFolder, run, temporaryFolder } from "../harness/commands.ts";
import { byThread, folder, recordingOf, scenarios, sources } from "./scenarios.ts";

const scratch = temporaryFolder();
try {
  const agent = compileNativeAgent(join(folder, "hotspot-trace.c"), scratch);
  await compile(sources, scratch);
  for (const scenario of scenarios) {
    const requests = Object.entries(scenario.requests).map(([name, items]) => `${name}=+${items.join("+")}+`);
    const options = ["-Xint", `-agentpath:${agent}=${requests.join(",")}`];
    const { stdout, stderr, status } = await run(["java", ...options, "-cp", scratch, `traced.${scenario.name}`]);
    if (status !== 0) throw new Error(`${scenario.name} ended with status ${status}:\n${stderr}`);
    writeFileSync(recordingOf(scenario), byThread(stdout, scenario));
  }
} finally {
  removeFolder(scratch);
}
