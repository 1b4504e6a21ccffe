import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import type { FileSystem } from "../../vm-worker/host/file-system.ts";
import { ImageError, imageFileSystem } from "../../vm-worker/host/image-file-system.ts";
import type { ImageManifest } from "../../vm-worker/host/image-manifest.ts";
import { DEFAULT_RELEASE, type JavaRelease, withoutImage } from "../../vm-worker/host/java-release.ts";
import { imageFolder } from "../installation.ts";

export function hasImage(release: JavaRelease): boolean {
  return existsSync(join(imageFolder(release), "manifest.json"));
}

export function readManifest(release = DEFAULT_RELEASE): ImageManifest {
  if (release !== DEFAULT_RELEASE && !hasImage(release)) throw new ImageError(withoutImage(release));
  const path = join(imageFolder(release), "manifest.json");
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (cause) {
    throw new ImageError(`The class library's image is missing or damaged (${path}). Run "npm run build".`, { cause });
  }
}

export function openImage(release = DEFAULT_RELEASE): FileSystem {
  const folder = imageFolder(release);
  // An output buffer that holds a whole chunk saves zlib from joining parts.
  const readChunk = (name: string) => inflateSync(readFileSync(join(folder, name)), { chunkSize: 257 * 1024 });
  return imageFileSystem(readManifest(release), readChunk);
}
