import { rollup } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { formatCount } from "../../format.ts";
import type { CallGraph } from "./model.ts";
import { LOOKS, lookOf } from "./states.ts";

export function Legend({ graph }: { graph: CallGraph }): ReactNode {
  const counts = useMemo(() => rollup(graph.nodes, ({ length }) => length, lookOf), [graph]);
  return (
    <figcaption className="caption">
      <span role="status" aria-label="Revealed" aria-live="off">
        {formatCount(graph.nodes.length, "method")}
      </span>
      <ul className="legend" aria-label="Legend">
        {Object.entries(LOOKS).map(([look, { icon: Icon, meaning }]) => (
          <li key={look} className={`with-icon ${look}`} title={meaning}>
            <Icon aria-hidden /> {look}{" "}
            <strong>{(counts.get(look as keyof typeof LOOKS) ?? 0).toLocaleString("en")}</strong>
          </li>
        ))}
      </ul>
    </figcaption>
  );
}
