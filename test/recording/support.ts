import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ProgramClient } from "../agents/support/sessions.ts";
import { compile, removeFolder, temporaryFolder } from "../harness/commands.ts";

const pathOf = (name) => fileURLToPath(new URL(`programs/${name}.java`, import.meta.url));

export const sourceOf = (name) => readFileSync(pathOf(name), "utf8");

export const compiled = (name, path = pathOf(name), release = 17) => compiledAll([path], release, `${name}.java`);

export async function compiledAll(sources, release, sourcePath = "") {
  const folder = temporaryFolder();
  await compile(sources, folder, release);
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".class"));
  const classes = files.map((file) => ({
    name: file.replace(".class", "").replaceAll("/", "."),
    bytes: new Uint8Array(readFileSync(join(folder, file))),
    sourcePath,
  }));
  removeFolder(folder);
  return classes;
}

/** Keeps what the page keeps. */
export class Traveller extends ProgramClient {
  files = new Map();
  /** Of the console, each with its ticks. */
  lines = [];
  recording;

  received(event) {
    super.received(event);
    for (const { path, content } of event.written ?? []) this.files.set(path, Buffer.from(content).toString());
    for (const path of event.deleted ?? []) this.files.delete(path);
    if (event.type === "forked") this.lines = this.lines.filter(({ ticks }) => ticks < event.ticks);
    if (event.type !== "update") return;
    this.recording = event.recording;
    for (const { text, ticks } of event.output)
      this.lines.push(...text.split(/(?<=\n)/).map((line, index) => ({ line, ticks: ticks[index] })));
  }

  get console() {
    const { inPast, now } = this.recording;
    return this.lines.flatMap(({ line, ticks }) => (inPast && ticks >= now.ticks ? [] : [line])).join("");
  }

  go(command) {
    this.send(command);
    return this.stands();
  }

  back(kind, more = {}) {
    return this.go({ type: "stepBack", kind, thread: this.pause.thread, ...more });
  }
}
