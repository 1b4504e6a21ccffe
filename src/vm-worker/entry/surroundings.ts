import type { FailedEvent, ProgressEvent } from "../../protocol/index.ts";
import type { FileSystem } from "../host/file-system.ts";
import type { ImageManifest } from "../host/image-manifest.ts";

export type ImageUse = keyof ImageManifest["prefetch"];

/** What a session needs of the worker that it runs in. Tests give it Node's. */
export interface Surroundings<Event> {
  post(event: Event): void;
  loadImage(url: string, use: ImageUse, onProgress: (event: ProgressEvent) => void): Promise<FileSystem>;
  /** Calls back at once, but after the messages that are waiting. */
  yieldThen(callback: () => void): void;
}

export function failedEvent(error: unknown): FailedEvent {
  if (!(error instanceof Error)) return { type: "failed", message: String(error) };
  return { type: "failed", message: error.message, detail: error.stack };
}
