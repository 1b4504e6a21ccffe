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
  const box = { key, title, subject, slots, more, x: MARGIN, y: 0 };
  const least = widest([title], LONGEST.title) + 20;
  const texts = slots.map(({ points, value }) => (points ? "" : value.text));
  if (slots.length > 0 && slots.every(({ name, points }) => /^\[\d+\]$/.test(name) && !points)) {
    const cellWidth = widest([...texts, `${slots.length - 1}`], LONGEST.cell) + 14;
    const rest = more > 0 ? widest([`+${more.toLocaleString("en")}`], 20) + 14 : 0;
    return { ...box, cellWidth, width: Math.max(least, cellWidth * slots.length + rest + 2), height: 3 * ROW - 6 };
  }
  const width =
    widest(
      slots.map(({ name }) => name),
      LONGEST.name,
    ) +
    widest(texts, LONGEST.value) +
    34;
  return {
    ...box,
    width: Math.max(least, width, more > 0 ? 110 : 0),
    height: ROW * (1 + slots.length + Math.sign(more)) + 2,
  };
}

const slotMiddle = ({ y }: Box, index: number): number => y + ROW * (index + 1.5) + 1;

/** One that leads back leaves to the right all the same, and comes down on its target from above. */
function pathOf(from: Box, index: number, to: Box): string {
  const [x, y] = [from.x + from.width - 13, slotMiddle(from, index)];
  if (to.x > from.x) {
    const bend = Math.max((to.x - x) / 2, 30);
    return `M${x},${y} C${x + bend},${y} ${to.x - bend},${to.y + ROW / 2} ${to.x - 1},${to.y + ROW / 2}`;
  }
  const right = to.x + to.width;
  if (to.x === from.x) {
    const out = Math.max(right, from.x + from.width) + 38;
    return `M${x},${y} C${out},${y} ${out},${to.y + ROW / 2} ${right + 1},${to.y + ROW / 2}`;
  }
  const below = Math.max(from.y + from.height, to.y + to.height) + 16;
  const [turn, middle] = [from.x + from.width + 14, to.x + to.width / 2];
  return `M${x},${y} Q${turn},${y} ${turn},${y + 12} V${below - 10} q0,10 -10,10 H${middle + 10} q-10,0 -10,-10 V${to.y + to.height + 1}`;
}

/**
 * Frames stand in the first column, oldest at the top, so that a call adds a box and moves none. Each object stands
 * one column right of what first reaches it, as level with that arrow as there is room.
 */
export function layOut({ frames, statics, objects }: Diagram): Drawing {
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
  for (const root of roots) root.width = frameWidth;

  const placed = new Set<Box>();
  let x = MARGIN;
  for (let column = roots.map((box) => ({ box, level: 0 })); column.length > 0; ) {
    let free = MARGIN;
    const next: typeof column = [];
    for (const { box } of column) placed.add(box);
    for (const { box, level } of column) {
      Object.assign(box, { x, y: Math.max(free, level) });
      free = box.y + box.height + GAP.y;
      for (const [index, { value, points }] of box.slots.entries()) {
        const target = points && byId.get(value.objectId);
        if (!target || placed.has(target) || next.some((each) => each.box === target)) continue;
        // A chain keeps to one line, where it would else sink a little with each link.
        const first = box.slots.findIndex((slot) => slot.points) === index && "object" in box.subject;
        next.push({ box: target, level: first ? box.y : slotMiddle(box, index) - ROW / 2 });
      }
    }
    x += Math.max(...column.map(({ box }) => box.width)) + GAP.x;
    column = next;
  }

  const boxes = [...placed];
  const arrows = boxes.flatMap((box) =>
    box.slots.flatMap(({ value, points, changed }, index) => {
      const target = points && byId.get(value.objectId);
      return target
        ? [{ key: `${box.key} ${index}`, from: box.key, to: target.key, path: pathOf(box, index, target), changed }]
        : [];
    }),
  );
  return { boxes, arrows, width: x, height: Math.max(0, ...boxes.map(({ y, height }) => y + height)) + 24 };
}
