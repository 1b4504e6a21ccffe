/**
 * What a link or a shared file holds: an exported workspace's zip, with `.vitrine/share.json` in it.
 *
 * What one release wrote must open in every later one: add optional keys, or raise the version and migrate here.
 */
import * as v from "valibot";
import { zipWorkspace } from "../workspace/archive.ts";
import type { Workspace } from "../workspace/format.ts";
import { editableText } from "../workspace/text.ts";
import { loadMoment, MOMENT_FOLDER, momentSchema, type SharedMoment, storeMoment, withoutJUnit } from "./moment.ts";

const VERSION = 1;
const DETAILS_PATH = ".vitrine/share.json";

/** The bottom panels that are worth opening for somebody else. */
export const SHARED_TABS = [
  "timeline",
  "diagram",
  "events",
  "classes",
  "profiler",
  "heap",
  "compiler",
  "races",
] as const;

const detailsSchema = v.object({
  /** `id` is a hash of the image's content and of Vitrine's version. */
  image: v.object({ id: v.string(), javaVersion: v.string() }),
  /** Those that the sender had loaded. They are only offered. */
  agents: v.array(v.object({ path: v.string(), options: v.string() })),
  tab: v.fallback(v.optional(v.picklist(SHARED_TABS)), undefined),
  moment: v.optional(momentSchema),
});

export type Share = Omit<v.InferOutput<typeof detailsSchema>, "moment"> & {
  workspace: Workspace;
  moment?: SharedMoment;
};
export type RuntimeImage = Share["image"];

/** Without `compress`, the zip is for a link, which compresses it as a whole. */
export function zipShare(
  { workspace, moment, ...rest }: Share,
  { compress }: { compress: boolean },
): Promise<Uint8Array> {
  const files = withoutJUnit(workspace.files);
  const details = { ...rest, moment: moment && storeMoment(moment, files) };
  files.set(DETAILS_PATH, JSON.stringify({ format: "vitrine-share", version: VERSION, ...details }));
  return zipWorkspace({ files, manifest: { ...workspace.manifest, edited: false, agents: undefined } }, { compress });
}

/** The share in an unpacked zip. A plain export has none. */
export function shareIn({ files: all, manifest }: Workspace): Share | undefined {
  const content = all.get(DETAILS_PATH);
  if (content === undefined) return undefined;
  const files = new Map([...all].filter(([path]) => path !== DETAILS_PATH && !path.startsWith(MOMENT_FOLDER)));
  const { moment, ...details } = parseDetails(editableText(content) ?? "");
  return { ...details, workspace: { files, manifest }, moment: moment && loadMoment(moment, all) };
}

function parseDetails(text: string): v.InferOutput<typeof detailsSchema> {
  const versioned = v.looseObject({ format: v.literal("vitrine-share"), version: v.number() });
  const json = v.safeParse(v.pipe(v.string(), v.parseJson(), versioned), text);
  if (json.success && json.output.version > VERSION) {
    throw new Error(`A newer Vitrine shared this (format ${json.output.version}; this one reads up to ${VERSION}).`);
  }
  const result = json.success ? v.safeParse(detailsSchema, json.output) : json;
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`${DETAILS_PATH} is damaged at "${v.getDotPath(issue) ?? "the top"}": ${issue.message}.`);
}
