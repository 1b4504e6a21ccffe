import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import type { Launch, PausedEvent, ProgramCommand, ProgramEvent, RecordingStatus } from "../../src/protocol/index.ts";
import { root } from "../../tools/paths.ts";

const built: typeof import("../../src/vm-worker/entry/sessions.ts") = await import(
  pathToFileURL(join(root, "dist/node/sessions.js")).href
);

const readImage = (name: string): Buffer => readFileSync(join(root, "public/runtime", name));

/** The page's worker under Node, with Measure as its program. */
export class Session {
  output = "";
  recording: RecordingStatus | undefined;
  private onStop: (event: PausedEvent | undefined) => void = () => {};
  private readonly worker = new built.ProgramSession({
    loadImage: async () =>
      built.imageFileSystem(JSON.parse(String(readImage("manifest.json"))), (name) => inflateSync(readImage(name))),
    yieldThen: (callback) => void setImmediate(callback),
    post: (event) => this.received(event),
  });

  /** Runs the workload to its end. `source` is the file for javac. */
  async measure(mode: Launch["mode"], folder: string, source: string, workload: string, millis: number): Promise<void> {
    const classes = readdirSync(folder).map((file) => ({
      name: basename(file, ".class"),
      bytes: new Uint8Array(readFileSync(join(folder, file))),
      sourcePath: "",
    }));
    const files = [{ path: basename(source), content: readFileSync(source, "utf8") }];
    const vmOptions = [`-Dmillis=${millis}`, "-Dmean=true", `-Dsource=${files[0].path}`, "-Doutput=/tmp"];
    const settings = { jars: [], vmOptions };
    this.worker.handle({ type: "boot", imageUrl: "", settings });
    const launch = { mode, settings, mainClass: "Measure", args: [workload, "3"], classes, files, breakpoints: [] };
    if (await this.go({ type: "launch", launch })) await this.go({ type: "resume" });
  }

  /** Resolves when the program has paused or, with nothing, when it has ended. */
  go(command: ProgramCommand): Promise<PausedEvent | undefined> {
    return new Promise((resolve) => {
      this.onStop = resolve;
      this.worker.handle(command);
    });
  }

  private received(event: ProgramEvent): void {
    if (event.type === "failed") throw new Error(event.detail ?? event.message);
    if (event.type === "paused") this.onStop(event);
    if (event.type === "exited") this.onStop(undefined);
    if (event.type !== "update") return;
    this.output += event.output.map(({ text }) => text).join("");
    this.recording = event.recording;
    setImmediate(() => this.worker.handle({ type: "acknowledge" }));
  }
}
