import { sum } from "d3-array";
import type { Profile } from "../../protocol/index.ts";
import type { Change, Comparison, MethodChange } from "../automation/api.ts";
import { methodKey } from "./methods.ts";
import { formatNumber, type Metric } from "./metric.ts";
import { wholeCost } from "./tree.ts";

/** How often the outermost methods were called. Two profiles of one loop seldom hold the same number of rounds. */
export function rootCalls({ tree: { parent, calls } }: Profile): number {
  return sum(calls, (count, node) => (parent[node] >= 0 && parent[parent[node]] < 0 ? count : 0));
}

export function compareProfiles(before: Profile, after: Profile, metric: Metric, perRootCall: boolean): Comparison {
  const whole = none();
  const methods = new Map<string, MethodChange>();
  for (const [side, profile] of [["before", before] as const, ["after", after] as const]) {
    const rounds = perRootCall ? Math.max(rootCalls(profile), 1) : 1;
    whole[side] = wholeCost(profile, metric) / rounds;
    for (const row of profile.methods) {
      const name = { class: row.class, method: row.method, descriptor: row.descriptor };
      const change = methods.get(methodKey(name)) ?? { ...name, calls: none(), self: none(), total: none() };
      methods.set(methodKey(name), change);
      change.calls[side] = row.calls / rounds;
      change.self[side] = row[metric.self] / rounds;
      change.total[side] = row[metric.total] / rounds;
    }
  }
  return { whole, methods: [...methods.values()].sort((a, b) => Math.abs(delta(b.self)) - Math.abs(delta(a.self))) };
}

const none = (): Change => ({ before: 0, after: 0 });

export const delta = ({ before, after }: Change): number => after - before;

/** `12× less`, `8% more`. */
export function describeChange({ before, after }: Change): string {
  if (before === after) return "the same";
  if (before === 0) return "new";
  if (after === 0) return "gone";
  const direction = after < before ? "less" : "more";
  const factor = Math.max(before / after, after / before);
  if (factor >= 2) return `${formatNumber(factor)}× ${direction}`;
  return `${formatNumber(Number(((Math.abs(after - before) / before) * 100).toPrecision(2)))}% ${direction}`;
}
