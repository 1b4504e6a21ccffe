import type { ExploreCommand, ExploreEvent } from "../../protocol/index.ts";
import { search } from "../exploring/search.ts";
import { readFile } from "../host/files.ts";
import { WORKSPACE } from "./memory-host.ts";
import { Program } from "./program.ts";
import { failedEvent, type Surroundings } from "./surroundings.ts";

/** Searches without a break: the page stops it by ending the worker. */
export async function explore(command: ExploreCommand, { post, loadImage }: Surroundings<ExploreEvent>): Promise<void> {
  const { imageUrl, launch, input = "", settings } = command;
  try {
    const image = await loadImage(imageUrl, "run", post);
    post({ type: "progress", phase: "boot" });
    // The files and options are those of a run, so that a run repeats what is found.
    const { watching, agents, ...unwatched } = launch.settings;
    const program = new Program(image, unwatched);
    program.addFiles(launch);
    const { host, options } = program.vm;
    const { stdin, mainClass, args } = launch;
    const bytes = stdin === undefined ? new TextEncoder().encode(input) : readFile(host.files, `${WORKSPACE}/${stdin}`);
    const subject = { host, options, launch: { mode: "class", name: mainClass, args }, input: () => bytes } as const;
    post({
      type: "explored",
      result: search(subject, settings, (progress) => post({ type: "searching", ...progress })),
    });
  } catch (error) {
    post(failedEvent(error));
  }
}
