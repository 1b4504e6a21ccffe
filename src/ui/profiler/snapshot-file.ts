import * as v from "valibot";
import type { Profile } from "../../protocol/index.ts";
import type { FileContent } from "../workspace/format.ts";
import { baseName } from "../workspace/paths.ts";
import { decodeText } from "../workspace/text.ts";
import { SKIP_REASONS } from "./methods.ts";
import { settingsSchema } from "./settings.ts";

const VERSION = 1;

export const isSnapshot = (path: string): boolean => /(^|[./])profile\.json$/.test(path);

export const snapshotName = (path: string): string => baseName(path).replace(/(\.profile)?\.json$/i, "");

export const snapshotPath = (name: string): string => `profiles/${name}.profile.json`;

const amount = v.pipe(v.number(), v.minValue(0));
const index = v.pipe(v.number(), v.integer());
const name = { class: v.string(), method: v.string(), descriptor: v.string() };
const totals = { totalNs: amount, totalTicks: amount };
const amounts = v.array(amount);

const profileSchema: v.GenericSchema<unknown, Profile> = v.object({
  format: v.literal("vitrine-profile"),
  version: v.literal(VERSION),
  settings: settingsSchema,
  methods: v.array(
    v.object({
      ...name,
      ...totals,
      calls: amount,
      selfNs: amount,
      selfTicks: amount,
      library: v.boolean(),
      sourceFile: v.optional(v.string()),
      line: v.optional(index),
    }),
  ),
  labels: v.array(v.object({ kind: v.picklist(["thread", "servlet", "rest"]), name: v.string() })),
  tree: v.object({
    parent: v.array(index),
    frame: v.array(index),
    calls: amounts,
    selfNs: amounts,
    totalNs: amounts,
    selfTicks: amounts,
    totalTicks: amounts,
  }),
  markers: v.array(v.object({ ...totals, name: v.string(), calls: amount, method: index, nodes: v.array(index) })),
  stopwatches: v.array(v.object({ ...totals, point: v.string(), hits: amount })),
  instrumented: v.array(v.object(name)),
  skipped: v.array(
    v.object({ ...name, reason: v.picklist(Object.keys(SKIP_REASONS) as (keyof typeof SKIP_REASONS)[]) }),
  ),
  unmatched: v.array(v.string()),
  snapshots: v.optional(v.array(v.object({ point: v.string(), hit: index, profile: v.lazy(() => profileSchema) }))),
});

/** Reads what the page saves and `-agentlib:profile` writes. Throws a message for the user. */
export function readSnapshot(fileName: string, content: FileContent): Profile {
  const foreign = `${fileName} is not a Vitrine profile. The page opens its own snapshots, and files of format=json.`;
  const text = typeof content === "string" ? content : (decodeText(content) ?? "");
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new Error(text.includes('"vitrine-profile"') ? `${fileName} is cut short or damaged.` : foreign, { cause });
  }
  if (!v.is(v.object({ format: v.literal("vitrine-profile") }), value)) throw new Error(foreign);
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), value)) {
    throw new Error(`A newer Vitrine wrote ${fileName} (format ${value.version}; this one reads up to ${VERSION}).`);
  }

  const result = v.safeParse(profileSchema, value, { abortEarly: true });
  if (!result.success) {
    throw new Error(`${fileName} is damaged at "${v.getDotPath(result.issues[0])}": ${result.issues[0].message}.`);
  }
  const profile = result.output;
  const fault = [profile, ...(profile.snapshots ?? []).map((taken) => taken.profile)].map(faultOf).find(Boolean);
  if (fault) throw new Error(`${fileName} is damaged: ${fault}.`);
  return profile;
}

function faultOf({ tree, methods, labels, markers }: Profile): string | undefined {
  const { parent, frame } = tree;
  if (Object.values(tree).some(({ length }) => length !== parent.length)) return "its tree's columns differ in length";
  if (parent.some((above, node) => above < -1 || above >= node)) return "a node of its tree comes before its parent";
  const unlisted = frame.some((at) => at >= methods.length || ~at >= labels.length);
  return unlisted || markers.some(({ method }) => !methods[method])
    ? "it names a method that it does not list"
    : undefined;
}
