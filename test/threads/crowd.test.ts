import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tools/scratch.ts";
import { compile, run, VITRINE } from "../harness/commands.ts";

test("threads work up to the limit, and one more is HotSpot's OutOfMemoryError, which the program survives", async () => {
  const classes = scratchFolder();
  await compile([join(import.meta.dirname, "Crowd.java")], classes);
  expect(await run([...VITRINE, "run", "-cp", classes, "Crowd"])).toEqual({
    stdout: `unable to create native thread: possibly out of memory or process/resource limits reached
32768
true
room again
`,
    stderr: "",
    status: 0,
  });
});
