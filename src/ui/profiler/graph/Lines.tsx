import type { ReactNode } from "react";
import { pathOf, type Scene } from "./scene.ts";

/** Past this many, lines hide more than they show. Each box then keeps the call that revealed it. */
const MAX_LINKS = 60;

interface LinesProps {
  scene: Scene;
  /** By box, whether it is in view. */
  shown: boolean[];
  cursor: number;
  /** Draws every call, however many. */
  all: boolean;
}

export function Lines({ scene: { boxes, links }, shown, cursor, all }: LinesProps): ReactNode {
  const near = links.filter(({ from, to }) => shown[from] || shown[to]);
  const paths = (holds: (from: number, to: number) => boolean): string =>
    near.map(({ from, to }) => (holds(from, to) ? pathOf(boxes[from], boxes[to]) : "")).join("");
  return (
    <svg aria-hidden="true">
      {(all || links.length <= MAX_LINKS) && (
        <path className="other" d={paths((from, to) => boxes[to].parent !== from)} />
      )}
      <path d={paths((from, to) => boxes[to].parent === from)} />
      <path className="own" d={paths((from, to) => from === cursor || to === cursor)} />
    </svg>
  );
}
