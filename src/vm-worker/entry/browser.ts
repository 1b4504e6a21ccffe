import { inflate } from "pako";
import type { ProgressEvent } from "../../protocol/index.ts";
import type { FileSystem } from "../host/file-system.ts";
import { ImageError, imageFileSystem } from "../host/image-file-system.ts";
import type { ImageManifest } from "../host/image-manifest.ts";
import type { ImageUse, Surroundings } from "./surroundings.ts";

export function browserSurroundings<Event>(): Surroundings<Event> {
  // A timer would do as well, but browsers hold nested ones back by 4 ms.
  const channel = new MessageChannel();
  const waiting: (() => void)[] = [];
  channel.port1.onmessage = () => waiting.shift()?.();
  return {
    post: (event) => self.postMessage(event),
    loadImage,
    yieldThen(callback) {
      waiting.push(callback);
      channel.port2.postMessage(undefined);
    },
  };
}

async function loadImage(url: string, use: ImageUse, onProgress: (event: ProgressEvent) => void): Promise<FileSystem> {
  const urlOf = (name: string): string => new URL(name, url.endsWith("/") ? url : `${url}/`).href;
  // Chunks are named by their content, so only the manifest can be stale.
  const manifest: ImageManifest = await download(urlOf("manifest.json"), "no-cache", (response) => response.json());
  const wanted = manifest.chunks.slice(0, manifest.prefetch[use]);
  const total = wanted.reduce((sum, { compressedSize }) => sum + compressedSize, 0);
  const fetched = new Map<string, ArrayBuffer>();
  let done = 0;
  onProgress({ type: "progress", phase: "download", bytes: { done, total } });
  await Promise.all(
    wanted.map(async ({ name, compressedSize }) => {
      fetched.set(name, await download(urlOf(name), "force-cache", (response) => response.arrayBuffer()));
      done += compressedSize;
      onProgress({ type: "progress", phase: "download", bytes: { done, total } });
    }),
  );
  return imageFileSystem(manifest, (name) => {
    const compressed = fetched.get(name) ?? downloadNow(urlOf(name));
    fetched.delete(name);
    return inflate(new Uint8Array(compressed));
  });
}

async function download<T>(url: string, cache: RequestCache, read: (response: Response) => Promise<T>): Promise<T> {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return await read(response);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new ImageError(`Could not download the class library from ${url}: ${reason}`, { cause });
  }
}

/** The whole VM stalls, so that when a chunk arrives never changes what the program does. */
function downloadNow(url: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
  return request.response;
}
