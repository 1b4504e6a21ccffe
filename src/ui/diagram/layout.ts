import { group, sort } from "d3-array";
import type { Diagram, Frame, Value, Variable } from "../../protocol/index.ts";
import { withoutPackage } from "../format.ts";

/** In pixels. diagram.css draws with the same heights, in a font of this width. */
const CHARACTER = 7.2;
const ROW = 22;
const GAP = { x: 48, y: 14 };
const MARGIN = 14;
const LONGEST = { name: 18, value: 24, cell: 10, title: 30 };

export interface Slot {
  name: string;
  value: Value;
  changed: boolean;
  /** It holds an arrow, and no text. */
  points: boolean;
}

export interface Box {
  key: string;
  title: string;
  subject: { frame: Frame } | { object: Value } | { className: string };
  slots: Slot[];
  /** The children that are left out. */
  more: number;
  /** An array or list without arrows lies in one line of cells, each this wide. */
  cellWidth?: number;
  /** The frames stand in column 0. */
  column: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Arrow {
  key: string;
  /** The keys of its boxes. */
  from: string;
  to: string;
  path: string;
  changed: boolean;
}

export interface Drawing {
  boxes: Box[];
  arrows: Arrow[];
  width: number;
  height: number;
}

const widest = (texts: string[], most: number): number =>
  Math.ceil(Math.min(Math.max(1, ...texts.map(({ length }) => length)), most) * CHARACTER);

function measured(key: string, title: string, subject: Box["subject"], slots: Slot[], more = 0): Box {
  const box = { key, title, subject, slots, more, column: 0, x: MARGIN, y: 0 };
  const least = widest([title], LONGEST.title) + 20;
  const texts = slots.map(({ points, value }) => (points ? "" : value.text));
  if (slots.length > 0 && slots.every(({ name, points }) => /^\[\d+\]$/.test(name) && !points)) {
    const cellWidth = widest([...texts, `${slots.length - 1}`], LONGEST.cell) + 14;
    const rest = more > 0 ? widest([`+${more.toLocaleString("en")}`], 20) + 14 : 0;
    return { ...box, cellWidth, width: Math.max(least, cellWidth * slots.length + rest + 2), height: 3 * ROW - 6 };
  }
  // Room for `null`, so that a link that is cut does not change the size of its box.
  const width =
    widest(
      slots.map(({ name }) => name),
      LONGEST.name,
    ) +
    widest([...texts, "null"], LONGEST.value) +
    34;
  return {
    ...box,
    width: Math.max(least, width, more > 0 ? 110 : 0),
    height: ROW * (1 + slots.length + Math.sign(more)) + 2,
  };
}

const slotMiddle = ({ y }: Box, index: number): number => y + ROW * (index + 1.5) + 1;

/** An arrow that passes a column, or leads back, keeps clear of the boxes between where it can. */
function pathOf(from: Box, index: number, to: Box): string {
  const [x, y] = [from.x + from.width - 13, slotMiddle(from, index)];
  const passes = to.column > from.column + 1;
  if (passes) {
    const [end, side] = y < to.y ? [to.y - 1, -1] : [to.y + to.height + 1, 1];
    const turn = end + side * Math.max(side * (y - end), 30);
    return `M${x},${y} C${x + 50},${turn} ${to.x + 16},${turn} ${to.x + 16},${end}`;
  }
  if (to.x > from.x) {
    const bend = Math.max((to.x - x) / 2, 30);
    return `M${x},${y} C${x + bend},${y} ${to.x - bend},${to.y + ROW / 2} ${to.x - 1},${to.y + ROW / 2}`;
  }
  const right = to.x + to.width;
  if (to.x === from.x) {
    const out = Math.max(right, from.x + from.width) + 38;
    return `M${x},${y} C${out},${y} ${out},${to.y + ROW / 2} ${right + 1},${to.y + ROW / 2}`;
  }
  const above = Math.min(from.y, to.y) - 12;
  const [turn, end] = [from.x + from.width + 12, to.x + to.width - 20];
  return `M${x},${y} Q${turn},${y} ${turn},${y - 12} V${above + 8} q0,-8 -8,-8 H${end + 4} q-4,0 -4,4 V${to.y - 1}`;
}

/** Puts what each variable reaches in the columns after it, nearest first, as level with its arrow as there is room. */
function arrange(roots: Box[], targetOf: (slot: Slot) => Box | undefined): void {
  const free: number[] = [];
  const put = (box: Box, column: number, level: number): Box => {
    Object.assign(box, { column, y: Math.max(level, free[column] ?? MARGIN) });
    free[column] = box.y + box.height + GAP.y;
    return box;
  };
  for (const root of roots) {
    for (const [index, slot] of root.slots.entries()) {
      const first = targetOf(slot);
      const queue = first?.column === 0 ? [put(first, 1, slotMiddle(root, index) - 1.5 * ROW)] : [];
      for (const box of queue) {
        for (const target of box.slots.map(targetOf))
          if (target?.column === 0) queue.push(put(target, box.column + 1, box.y));
      }
    }
  }
}

/** Gives the boxes their earlier places, if each had one and still fits it. */
function keepPlaces(boxes: Box[], earlier: Drawing | undefined): boolean {
  const places = boxes.flatMap(
    ({ key, height }) => earlier?.boxes.find((old) => old.key === key && old.height >= height) ?? [],
  );
  if (places.length < boxes.length) return false;
  for (const [i, { column, y }] of places.entries()) Object.assign(boxes[i], { column, y });
  return true;
}

/**
 * Frames stand in the first column, oldest at the top, so that a call adds a box and moves none. Objects stay where
 * they were in the `earlier` drawing until a new one comes, so that a step moves the arrows and not the boxes.
 */
export function layOut({ frames, statics, objects }: Diagram, earlier?: Drawing): Drawing {
  const ids = new Set(objects.map(({ value }) => value.objectId));
  const slotsOf = (variables: Variable[]): Slot[] =>
    variables.map(({ name, value, changed = false }) => ({
      name,
      value,
      changed,
      points: value.objectId !== undefined && ids.has(value.objectId),
    }));
  const byId = new Map(
    objects.map(({ value, variables, total }) => [
      value.objectId,
      measured(`object ${value.objectId}`, value.type, { object: value }, slotsOf(variables), total - variables.length),
    ]),
  );
  const roots = [
    ...statics.map(({ className, variables }) =>
      measured(`class ${className}`, `static ${withoutPackage(className)}`, { className }, slotsOf(variables)),
    ),
    ...frames
      .toReversed()
      .map(({ frame, variables }, i) =>
        measured(
          `frame ${i}`,
          `${frame.methodName}${frame.line ? `:${frame.line}` : ""}`,
          { frame },
          slotsOf(variables),
        ),
      ),
  ];
  const frameWidth = Math.max(...roots.map(({ width }) => width));
  let y = MARGIN;
  for (const root of roots) {
    Object.assign(root, { y, width: frameWidth });
    y += root.height + GAP.y;
  }
  const targetOf = ({ value }: Slot): Box | undefined => byId.get(value.objectId);
  if (!keepPlaces([...byId.values()], earlier)) arrange(roots, targetOf);

  const boxes = [...roots, ...[...byId.values()].filter(({ column }) => column > 0)];
  let x = MARGIN;
  for (const [, column] of sort(
    group(boxes, (box) => box.column),
    ([index]) => index,
  )) {
    for (const box of column) box.x = x;
    x += Math.max(...column.map(({ width }) => width)) + GAP.x;
  }
  const arrows = boxes.flatMap((box) =>
    box.slots.flatMap((slot, index) => {
      const target = targetOf(slot);
      const { changed } = slot;
      return target
        ? [{ key: `${box.key} ${index}`, from: box.key, to: target.key, path: pathOf(box, index, target), changed }]
        : [];
    }),
  );
  return { boxes, arrows, width: x, height: Math.max(0, ...boxes.map((box) => box.y + box.height)) + 24 };
}
