import * as v from "valibot";
import type { StepFilters, Watching } from "../../protocol/index.ts";
import { EVENT_NAMES, HOTSWAP_MODES } from "../events/catalog.ts";
import { settingsSchema } from "../profiler/settings.ts";
import { lineBreakpointSchema, otherBreakpointSchemas, stepFiltersSchema } from "./breakpoint-schemas.ts";
import type { Files, Manifest, Workspace } from "./format.ts";
import { isTestSource, leftOutOf } from "./layouts.ts";
import { isCode, isSource } from "./paths.ts";
import { releaseSchema } from "./releases.ts";

const VERSION = 1;

export const WATCH_NOTHING: Watching = { events: [], logLibrary: false };
export const DEFAULT_STEP_FILTERS: StepFilters = { jdk: true, classes: [] };

const manifestSchema: v.GenericSchema<unknown, Manifest> = v.object({
  format: v.literal("vitrine-workspace"),
  version: v.literal(VERSION),
  name: v.string(),
  edited: v.boolean(),
  breakpoints: v.array(lineBreakpointSchema),
  otherBreakpoints: v.optional(v.array(v.variant("kind", Object.values(otherBreakpointSchemas)))),
  watches: v.optional(v.array(v.string())),
  stepFilters: v.optional(stepFiltersSchema),
  run: v.object({
    release: v.optional(releaseSchema),
    mainClass: v.optional(v.string()),
    arguments: v.string(),
    vmOptions: v.string(),
    seed: v.optional(v.pipe(v.number(), v.integer())),
    classPath: v.optional(v.string()),
    stdin: v.optional(v.string()),
  }),
  need: v.optional(
    v.object({
      release: releaseSchema,
      reason: v.string(),
      place: v.optional(v.object({ path: v.string(), code: v.string() })),
    }),
  ),
  view: v.object({ open: v.array(v.string()), active: v.optional(v.string()) }),
  watching: v.optional(
    v.object({
      events: v.array(v.picklist(EVENT_NAMES)),
      logLibrary: v.boolean(),
      stress: v.optional(
        v.object({
          level: v.picklist([0, 1, 2, 3]),
          hotswap: v.picklist(HOTSWAP_MODES.map(({ mode }) => mode)),
          tested: v.string(),
        }),
      ),
    }),
  ),
  agents: v.optional(v.array(v.object({ path: v.string(), options: v.string() }))),
  profiling: v.optional(settingsSchema),
});

export function parseManifest(value: unknown): Manifest {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), value)) {
    throw new Error(`A newer Vitrine wrote this workspace (format ${value.version}; this one reads up to ${VERSION}).`);
  }
  const result = v.safeParse(manifestSchema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`The workspace's settings are damaged at "${v.getDotPath(issue) ?? "the top"}": ${issue.message}.`);
}

export function newWorkspace(name: string, files: Files): Workspace {
  const active = fileToShow(files);
  return {
    files,
    manifest: {
      format: "vitrine-workspace",
      version: VERSION,
      name,
      edited: false,
      breakpoints: [],
      run: { arguments: "", vmOptions: "" },
      view: { open: active === undefined ? [] : [active], active },
    },
  };
}

/** The file that a user most likely wants to see first. */
export function fileToShow(files: Files): string | undefined {
  const paths = [...files.keys()];
  const leftOut = leftOutOf(paths, undefined);
  const sources = paths.filter((path) => isSource(path) && !leftOut(path));
  sources.sort((a, b) => Number(isTestSource(a)) - Number(isTestSource(b)));
  const hasMain = (path: string): boolean => {
    const content = files.get(path);
    return typeof content === "string" && /\bvoid\s+main\s*\(/.test(content);
  };
  return sources.find(hasMain) ?? sources.at(0) ?? paths.find(isCode) ?? paths.at(0);
}
