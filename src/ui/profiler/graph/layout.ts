export interface Link {
  from: number;
  to: number;
}

/** In columns and rows. A row need not be whole. */
export interface Position {
  column: number;
  row: number;
  /** The box from which this one is first reached; -1 in the first column. */
  parent: number;
}

/**
 * Puts each box in the column of its distance from the starts, as near to its first caller as the others allow. That
 * takes linear time, and boxes keep their order as the graph grows. What no start reaches begins a tree of its own.
 */
export function layOut(count: number, links: Link[], starts: number[]): Position[] {
  const callees = Array.from({ length: count }, (): number[] => []);
  const called = new Set<number>();
  for (const { from, to } of links) {
    callees[from].push(to);
    called.add(to);
  }

  const positions: Position[] = new Array(count);
  const children = new Map<number, number[]>([[-1, []]]);
  function reach(seeds: number[]): void {
    const queue: number[] = [];
    const add = (box: number, parent: number): void => {
      if (positions[box]) return;
      positions[box] = { column: parent < 0 ? 0 : positions[parent].column + 1, row: 0, parent };
      children.get(parent)?.push(box);
      children.set(box, []);
      queue.push(box);
    };
    for (const seed of seeds) add(seed, -1);
    for (const box of queue) for (const callee of callees[box]) add(callee, box);
  }
  const all = [...callees.keys()];
  reach(starts);
  reach(all.filter((box) => !called.has(box)));
  for (const box of all) reach([box]);

  for (let callers = [-1]; callers.length > 0; ) {
    const families = callers.map((caller) => ({ row: positions[caller]?.row ?? 0, boxes: children.get(caller) ?? [] }));
    const rows = spread(families.flatMap(({ row, boxes }) => boxes.map(() => row)));
    callers = families.flatMap(({ boxes }) => boxes);
    for (const [i, box] of callers.entries()) positions[box].row = rows[i];
  }
  return positions;
}

/** Rows at least 1 apart, in the same order, and least far from those wanted: neighbours that collide move as one. */
function spread(wanted: number[]): number[] {
  const runs: { top: number; size: number }[] = [];
  for (const row of wanted) {
    let run = { top: row, size: 1 };
    for (let above = runs.at(-1); above && above.top + above.size > run.top; above = runs.at(-1)) {
      const size = above.size + run.size;
      run = { top: (above.top * above.size + (run.top - above.size) * run.size) / size, size };
      runs.pop();
    }
    runs.push(run);
  }
  return runs.flatMap(({ top, size }) => Array.from({ length: size }, (_, i) => top + i));
}
