/**
 * The stored form of a shared moment. Its files lie under `.vitrine/moment/`: `recording`, then in `0/` those that the
 * launch had, and in `1/` and so on the code of each HotSwap. A file that equals the workspace's is left out.
 */
import * as v from "valibot";
import { JUNIT } from "../../project/folders.ts";
import { launchSchema, whole } from "../automation/arguments.ts";
import type { Replay } from "../store/launch.ts";
import type { FileContent, Files } from "../workspace/format.ts";
import { newWorkspace, parseManifest, WATCH_NOTHING } from "../workspace/manifest.ts";
import { sameContent, toBytes } from "../workspace/text.ts";

export const MOMENT_FOLDER = ".vitrine/moment/";
const RECORDING_PATH = `${MOMENT_FOLDER}recording`;

export interface SharedMoment extends Replay {
  /** The one that was selected. */
  frame: { thread: number; depth: number } | undefined;
}

const texts = v.array(v.string());
const changeSchema = v.object({
  name: v.string(),
  sourcePath: v.optional(v.string()),
  kind: v.picklist(["redefined", "unloaded", "new", "removed"]),
  changed: texts,
  added: texts,
  removed: texts,
  notes: texts,
});

export const momentSchema = v.object({
  /** A workspace's manifest, with the settings of the launch. */
  settings: v.unknown(),
  overrides: launchSchema,
  /** The launch's files. */
  paths: texts,
  swaps: v.array(v.object({ paths: texts, changes: v.array(changeSchema) })),
  frame: v.optional(v.object({ thread: v.number(), depth: whole(0) })),
});

type StoredMoment = v.InferOutput<typeof momentSchema>;

/** Each site has those JARs itself. */
export const withoutJUnit = (files: Files): Map<string, FileContent> =>
  new Map([...files].filter(([path]) => !path.startsWith(JUNIT)));

/** `zipped` holds the workspace's files, and gets the moment's. */
export function storeMoment(moment: SharedMoment, zipped: Map<string, FileContent>): StoredMoment {
  const { files, run, watching, profiling, overrides, swaps, frame, recording } = moment;
  zipped.set(RECORDING_PATH, recording);
  function store(all: Files, number: number): string[] {
    const version = withoutJUnit(all);
    for (const [path, content] of version) {
      const present = zipped.get(path);
      if (present === undefined || !sameContent(present, content)) zipped.set(versionPath(number, path), content);
    }
    return [...version.keys()];
  }
  return {
    settings: { ...newWorkspace("", new Map()).manifest, run, watching, profiling },
    overrides,
    paths: store(files, 0),
    swaps: swaps.map(({ code, changes }, i) => ({ paths: store(code, i + 1), changes })),
    frame,
  };
}

export function loadMoment({ settings, overrides, paths, swaps, frame }: StoredMoment, zipped: Files): SharedMoment {
  const recording = zipped.get(RECORDING_PATH);
  if (recording === undefined) throw new Error(`${RECORDING_PATH} is missing.`);
  const load = (listed: string[], number: number): Files =>
    new Map(
      listed.flatMap((path) => {
        const content = zipped.get(versionPath(number, path)) ?? zipped.get(path);
        return content === undefined ? [] : [[path, content]];
      }),
    );
  const { run, watching = WATCH_NOTHING, profiling } = parseManifest(settings);
  return {
    files: load(paths, 0),
    run,
    watching,
    profiling,
    overrides,
    swaps: swaps.map((swap, i) => ({ code: load(swap.paths, i + 1), changes: swap.changes })),
    frame,
    recording: toBytes(recording),
  };
}

const versionPath = (number: number, path: string): string => `${MOMENT_FOLDER}${number}/${path}`;
