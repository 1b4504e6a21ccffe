import * as v from "valibot";
import type { JavaRelease } from "../../protocol/index.ts";

export const RELEASES: readonly JavaRelease[] = [17, 25];

/** A program runs on it unless it needs more. */
export const DEFAULT_RELEASE: JavaRelease = 17;

export const releaseSchema = v.picklist(RELEASES);

/** A folder of the site that each release has, such as `runtime` and `runtime-25`. */
export const folderFor = (name: string, release: JavaRelease): string =>
  release === DEFAULT_RELEASE ? name : `${name}-${release}`;
