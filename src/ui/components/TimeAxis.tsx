import type { Axis } from "d3-axis";
import type { NumberValue } from "d3-scale";
import { select } from "d3-selection";
import type { ReactNode } from "react";

interface TimeAxisProps {
  axis: Axis<NumberValue>;
  width: number;
  /** Its caption. */
  children: string;
}

export function TimeAxis({ axis, width, children }: TimeAxisProps): ReactNode {
  return (
    <svg className="time-axis" width={width} height={32} aria-hidden="true">
      <g className="axis" ref={(g) => void (g && axis.tickSizeOuter(0)(select(g)))} />
      <text x={width / 2} y={29}>
        {children}
      </text>
    </svg>
  );
}
