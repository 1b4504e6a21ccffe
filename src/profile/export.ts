// Writes a profile in our own format, or in another tool's.

import type { Profile } from "../protocol/index.ts";

export const FORMATS = ["json", "speedscope", "collapsed", "trace"] as const;

export type Format = (typeof FORMATS)[number];

/** `shop.Cart.total`, or a label's name. */
export function frameName({ methods, labels }: Profile, frame: number): string {
  return frame < 0 ? labels[~frame].name : `${methods[frame].class}.${methods[frame].method}`;
}

interface Span {
  readonly type: "O" | "C";
  readonly node: number;
  readonly atNs: number;
}

/** Each thread's node, with its tree laid out in time: a node opens, its callees follow one another, and it closes. */
function timelines({ tree }: Profile): { thread: number; spans: Span[] }[] {
  const result: { thread: number; spans: Span[] }[] = [];
  const open: number[] = [];
  let spans: Span[] = [];
  let atNs = 0;
  const closeDownTo = (parent: number): void => {
    while (open.length > 0 && open.at(-1) !== parent) {
      const node = open.pop() as number;
      atNs += tree.selfNs[node];
      spans.push({ type: "C", node, atNs });
    }
  };
  tree.parent.forEach((parent, node) => {
    closeDownTo(parent);
    if (parent >= 0) {
      open.push(node);
      spans.push({ type: "O", node, atNs });
    } else {
      spans = [];
      atNs = 0;
      result.push({ thread: node, spans });
    }
  });
  closeDownTo(-1);
  return result;
}

function speedscope(profile: Profile): unknown {
  const { methods, labels, tree } = profile;
  const indexOf = (frame: number): number => (frame < 0 ? methods.length + ~frame : frame);
  const frames = [
    ...methods.map(({ sourceFile, line }, frame) => ({ name: frameName(profile, frame), file: sourceFile, line })),
    ...labels.map(({ name }) => ({ name })),
  ];
  return {
    $schema: "https://www.speedscope.app/file-format-schema.json",
    exporter: "vitrine",
    shared: { frames },
    profiles: timelines(profile).map(({ thread, spans }) => ({
      type: "evented",
      name: frameName(profile, tree.frame[thread]),
      unit: "nanoseconds",
      startValue: 0,
      endValue: spans.at(-1)?.atNs ?? 0,
      events: spans.map(({ type, node, atNs }) => ({ type, frame: indexOf(tree.frame[node]), at: atNs })),
    })),
  };
}

function trace(profile: Profile): unknown {
  const { tree } = profile;
  const traceEvents = timelines(profile).flatMap(({ thread, spans }, index) => {
    const place = { pid: 1, tid: index + 1 };
    return [
      { name: "thread_name", ph: "M", ...place, ts: 0, args: { name: frameName(profile, tree.frame[thread]) } },
      ...spans.map(({ type, node, atNs }) => ({
        name: frameName(profile, tree.frame[node]),
        cat: "java",
        ph: type === "O" ? "B" : "E",
        ...place,
        ts: atNs / 1000,
        args: { calls: tree.calls[node], ticks: tree.totalTicks[node] },
      })),
    ];
  });
  return { traceEvents, displayTimeUnit: "ns" };
}

/** Each line repeats its whole stack, so what lies deeper than this counts for the frame at this depth. */
const DEEPEST_STACK = 1024;

/** A line for each distinct stack, with its own nanoseconds. Threads are not told apart. */
function collapsed(profile: Profile): string {
  const { tree } = profile;
  const stacks: string[] = [];
  const depths: number[] = [];
  const weights = new Map<string, number>();
  tree.parent.forEach((parent, node) => {
    // The format has no escaping, and a servlet's path may hold anything.
    const name = frameName(profile, tree.frame[node]).replace(/[;\s]/g, "_");
    const depth = parent < 0 ? 0 : depths[parent] + 1;
    depths.push(depth);
    const stack = depth <= 1 ? name : depth > DEEPEST_STACK ? stacks[parent] : `${stacks[parent]};${name}`;
    stacks.push(stack);
    if (parent >= 0 && tree.selfNs[node] > 0) weights.set(stack, (weights.get(stack) ?? 0) + tree.selfNs[node]);
  });
  return Array.from(weights, ([stack, weight]) => `${stack} ${weight}\n`).join("");
}

export function exportProfile(profile: Profile, format: Format): string {
  if (format === "collapsed") return collapsed(profile);
  return `${JSON.stringify(format === "json" ? profile : format === "trace" ? trace(profile) : speedscope(profile))}\n`;
}
