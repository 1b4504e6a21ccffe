import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compile, removeFolder, run, temporaryFolder, VITRINE } from "../harness/commands.ts";

const source = join(import.meta.dirname, "programs/Beans.java");
const classes = temporaryFolder();
afterAll(() => removeFolder(classes));

test("the beans agree with Runtime, Thread and the diagnostic commands", async () => {
  await compile([source], classes);
  const outcome = await run([...VITRINE, "run", "-Xmx64m", "--clock=virtual", "-cp", classes, "Beans"]);
  const facts = Array.from(readFileSync(source, "utf8").matchAll(/ (?:check|same)\("(.*?)"/g), ([, fact]) => fact);
  expect(facts.length).toBeGreaterThan(30);
  expect({ ...outcome, stdout: outcome.stdout.trim().split("\n").sort() }).toEqual({
    stdout: facts.map((fact) => `${fact}: true`).sort(),
    stderr: "",
    status: 0,
  });
});
