import { type FileWithPath, fromEvent } from "file-selector";
import type { IncomingFile } from "../workspace/incoming.ts";

/** The files of a drop or of a file input, folders included. */
export async function filesOfEvent(event: Event): Promise<IncomingFile[]> {
  const files = (await fromEvent(event)) as FileWithPath[];
  return files.map((file) => ({ path: file.path ?? file.name, blob: file }));
}

export function pickFiles(what: "files" | "folder", onPicked: (files: IncomingFile[]) => void): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: what === "folder" });
  input.addEventListener("change", async (event) => onPicked(await filesOfEvent(event)));
  input.click();
}
