import type { ReactNode } from "react";

interface PlotTooltipProps {
  /** How far across the plot it points, from 0 to 1. */
  part: number;
  /** It stands above this many pixels from the plot's top. */
  top: number;
  children: ReactNode;
}

export function PlotTooltip({ part, top, children }: PlotTooltipProps): ReactNode {
  // Shifted by the same share of its own width, it never leaves the plot.
  const share = `${Math.min(Math.max(part, 0), 1) * 100}%`;
  return (
    <div role="tooltip" className="tooltip in-plot" style={{ left: share, top: top - 4, translate: `-${share} -100%` }}>
      {children}
    </div>
  );
}
