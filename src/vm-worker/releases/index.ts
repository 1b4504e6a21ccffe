import { readVersion } from "../../classfile/reader.ts";
import { type JavaRelease, releaseForClassFile } from "../host/java-release.ts";
import type { JImage } from "../host/jimage.ts";
import { java17 } from "./java17.ts";
import { java25 } from "./java25/index.ts";
import type { Release } from "./release.ts";

export const RELEASES: Readonly<Record<JavaRelease, Release>> = { 17: java17, 25: java25 };

/** A VM is of the release whose image its host has mounted. */
export function releaseOf(image: JImage): Release {
  const bytes = image.findResource("java.base", "java/lang/Object.class") as Uint8Array;
  return RELEASES[releaseForClassFile(readVersion(bytes).majorVersion)];
}
