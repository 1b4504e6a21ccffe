import * as v from "valibot";
import { releaseSchema } from "../workspace/releases.ts";

export const whole = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));
const words = v.optional(v.array(v.string()));
export const placeSchema = v.strictObject({ file: v.string(), line: whole(1) });
export const launchSchema = v.strictObject({
  main: v.optional(v.string()),
  release: v.optional(releaseSchema),
  tests: words,
  args: words,
  vmOptions: words,
  seed: v.optional(whole(0)),
  stdin: v.optional(v.string()),
  maxTicks: v.optional(whole(1)),
});

/** Arguments come from other people's JavaScript, where a slip should be named and not ignored. */
export function checked<T>(what: string, schema: v.GenericSchema<unknown, T>, value: unknown): T {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  if (issue.expected === "never") throw new Error(`${what} has no option "${path}".`);
  throw new Error(`${what}${path ? `, at "${path}"` : ""}: ${issue.message}.`);
}
