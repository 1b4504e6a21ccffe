import { DEFAULT_SETTINGS } from "../../src/profile/settings.ts";
import type { Profile } from "../../src/protocol/index.ts";

/**
 * A profile from a drawing of its tree: a line for each node, as `NAME CALLS SELF-TICKS`, and two spaces for each level.
 * The outermost lines are threads. Every method is of the class `C`, and a tick takes 1,000 ns.
 */
export function drawnProfile(drawing: string): Profile {
  const lines = drawing.split("\n").filter((line) => line.trim());
  const margin = lines[0].search(/\S/);
  const profile: Profile = {
    format: "vitrine-profile",
    version: 1,
    settings: DEFAULT_SETTINGS,
    methods: [],
    labels: [],
    tree: { parent: [], frame: [], calls: [], selfNs: [], totalNs: [], selfTicks: [], totalTicks: [] },
    markers: [],
    stopwatches: [],
    instrumented: [],
    skipped: [],
    unmatched: [],
  };
  const { methods, labels, tree } = profile;
  const path: number[] = [];
  for (const [node, line] of lines.entries()) {
    const [name, calls = 0, self = 0] = line.trim().split(" ");
    path.length = (line.search(/\S/) - margin) / 2;
    const costs = { calls: 0, selfNs: 0, totalNs: 0, selfTicks: 0, totalTicks: 0 };
    let frame =
      path.length === 0 ? -labels.push({ kind: "thread", name }) : methods.findIndex((m) => m.method === name);
    if (path.length > 0 && frame < 0)
      frame = methods.push({ class: "C", method: name, descriptor: "()V", library: false, ...costs }) - 1;
    for (const [column, value] of Object.entries({ ...costs, frame, parent: path.at(-1) ?? -1 })) {
      tree[column as keyof typeof tree].push(value);
    }
    path.push(node);

    const add = (column: keyof typeof costs, nodes: number[], value: number): void => {
      for (const at of nodes) tree[column][at] += value;
      for (const index of new Set(nodes.map((at) => tree.frame[at]))) if (index >= 0) methods[index][column] += value;
    };
    add("calls", [node], Number(calls));
    add("selfTicks", [node], Number(self));
    add("selfNs", [node], Number(self) * 1000);
    add("totalTicks", path, Number(self));
    add("totalNs", path, Number(self) * 1000);
  }
  return profile;
}
