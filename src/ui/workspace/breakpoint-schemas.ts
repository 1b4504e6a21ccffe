import * as v from "valibot";

const from = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));

export const settingsEntries = {
  enabled: v.boolean(),
  thread: v.optional(v.string()),
  condition: v.optional(v.string()),
  hitCount: v.optional(v.object({ when: v.picklist(["equal", "multiple", "atLeast"]), count: from(1) })),
  log: v.optional(v.string()),
  suspend: v.optional(v.picklist(["all", "thread"])),
};

export const lineBreakpointSchema = v.object({
  path: v.string(),
  line: from(1),
  lambda: v.optional(from(0)),
  ...settingsEntries,
});

const inClass = { className: v.string(), ...settingsEntries };
const flag = v.boolean();

export const otherBreakpointSchemas = {
  instruction: v.object({
    kind: v.literal("instruction"),
    methodName: v.string(),
    descriptor: v.string(),
    bci: from(0),
    ...inClass,
  }),
  method: v.object({ kind: v.literal("method"), methodName: v.string(), entry: flag, exit: flag, ...inClass }),
  field: v.object({ kind: v.literal("field"), fieldName: v.string(), access: flag, modification: flag, ...inClass }),
  class: v.object({ kind: v.literal("class"), ...inClass }),
  exception: v.object({ kind: v.literal("exception"), caught: flag, uncaught: flag, ...inClass }),
};

export const stepFiltersSchema = v.object({ jdk: v.boolean(), classes: v.array(v.string()) });
