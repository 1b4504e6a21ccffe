import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../tools/scratch.ts";
import { compilePrograms } from "./support/javac.ts";
import { ProgramClient, settings } from "./support/sessions.ts";

const { classes } = compilePrograms(["Modes", "Confined"]);
const run = (client, mode, launch) =>
  client.launch({ mode: "run", mainClass: "Modes", classes, args: [mode], ...launch });

test("reads typed input and the workspace, and reports the files that changed", async () => {
  const client = run(new ProgramClient(), "echo", { files: [{ path: "data/in.txt", content: "é" }] });
  const { written } = await client.next("files");
  expect(written).toEqual([{ path: "out.txt", content: new TextEncoder().encode("é!") }]);
  expect(await client.next("update")).toMatchObject({ waitingForInput: true });
  client.send({ type: "input", text: "one\ntwö\n" });
  client.send({ type: "endOfInput" });
  expect(await client.stands()).toEqual({ type: "exited", status: 3, written: [], deleted: ["data/in.txt"] });
  expect(client.text("stdout")).toBe("<one>\n<twö>\n");
});

test("sees none of the host's files or variables, and only its workspace outlives it", async () => {
  const secret = join(scratchFolder({ "host.txt": "the host's" }), "host.txt");
  const client = run(new ProgramClient(), secret, { mainClass: "Confined" });
  expect(await client.stands()).toMatchObject({ status: 0, written: [{ path: "inside.txt" }] });
  expect(client.text("stdout")).toBe(
    `${"NoSuchFileException\n".repeat(3)}FileSystemException\ndone\ndone\n[HOME, LANG]\n`,
  );
});

test("drops what a slow page cannot take, and counts it exactly", async () => {
  const client = new ProgramClient();
  client.acknowledges = false;
  await run(client, "flood").stands();
  const updates = client.all("update");
  expect(updates).toHaveLength(2);
  const { lines, characters } = updates[1].dropped;
  expect(lines).toBeGreaterThan(3000);
  expect(client.text("stdout").length + characters).toBe(5_000_000);
  expect(client.text("stdout").split("\n").length - 1 + lines).toBe(5000);
});

test("keeps a VM that booted ahead, unless the launch's settings differ", async () => {
  const boots = (client) => client.all("progress").filter(({ phase }) => phase === "boot").length;
  const same = new ProgramClient();
  await same.next("ready");
  await run(same, "settings").stands();
  expect([boots(same), same.text("stdout")]).toEqual([1, "null false\n"]);

  const other = new ProgramClient();
  await other.next("ready");
  await run(other, "settings", { settings: { ...settings, vmOptions: ["-ea", "-Dgreeting=hi"] } }).stands();
  expect([boots(other), other.text("stdout")]).toEqual([2, "hi true\n"]);
});

test("names an unknown option at the launch, and not before", async () => {
  const bad = { ...settings, vmOptions: ["-Xnonsense"] };
  const client = new ProgramClient(bad);
  await client.next("ready");
  expect((await run(client, "settings", { settings: bad }).next("failed")).message).toContain("-Xnonsense");
});

test("says so where the main class is missing", async () => {
  const client = run(new ProgramClient(), "settings", { mainClass: "Absent", mode: "debug" });
  expect(await client.stands()).toMatchObject({ type: "exited", status: 1 });
  expect(client.text("stderr")).toContain("Could not find or load main class Absent");
});
