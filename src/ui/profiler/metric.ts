import type { Costs } from "../../protocol/index.ts";

/** One of the two clocks. */
export interface Metric {
  title: string;
  unit: string;
  self: Extract<keyof Costs, `self${string}`>;
  total: Extract<keyof Costs, `total${string}`>;
  format(value: number): string;
}

const figures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" });

function formatNanoseconds(ns: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(Number(Math.abs(ns).toPrecision(3)), 1)) / 3), 3);
  return ns === 0 ? "0" : `${figures.format(ns / 1000 ** step)} ${["ns", "µs", "ms", "s"][step]}`;
}

/** Exact where it is whole, as all counts are but averages. */
export function formatNumber(value: number): string {
  return Math.abs(value) < 100 ? figures.format(value) : Math.round(value).toLocaleString("en");
}

/** `1.23M`. */
export function formatBrief(value: number): string {
  return Math.abs(value) < 10_000 ? formatNumber(value) : compact.format(value);
}

export function formatShare(part: number, whole: number): string {
  return `${(whole > 0 ? (part / whole) * 100 : 0).toFixed(1)}%`;
}

export const METRICS = {
  time: { title: "Time", unit: "ns", self: "selfNs", total: "totalNs", format: formatNanoseconds },
  ticks: { title: "Ticks", unit: "ticks", self: "selfTicks", total: "totalTicks", format: formatNumber },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;

/** A value that stands alone, with its unit. */
export function formatCost(value: number, metric: Metric): string {
  return metric === METRICS.ticks ? `${formatBrief(value)} ticks` : metric.format(value);
}
