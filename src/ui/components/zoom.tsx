import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomBehavior, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { ToolButton } from "./buttons.tsx";

export interface Zoom {
  behaviour: ZoomBehavior<HTMLDivElement, unknown>;
  transform: ZoomTransform;
  scaleBy(factor: number): void;
  moveTo(transform: ZoomTransform): void;
}

/** Dragging pans, and pinching or Ctrl with the wheel zooms. The wheel alone is left for scrolling. */
export function useZoom(element: HTMLDivElement | null, least: number, most: number): Zoom {
  const [transform, setTransform] = useState(zoomIdentity);
  const behaviour = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .scaleExtent([least, most])
        .clickDistance(4)
        .wheelDelta(({ deltaY }) => -Math.max(Math.min(deltaY, 25), -25) / 50)
        .filter(({ type, ctrlKey, metaKey, button }) =>
          type === "wheel" ? ctrlKey || metaKey : type !== "dblclick" && !button,
        )
        .on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => setTransform(event.transform)),
    [least, most],
  );
  useEffect(() => void (element && select(element).call(behaviour)), [element, behaviour]);
  return {
    behaviour,
    transform,
    scaleBy: (factor) => element && behaviour.scaleBy(select(element), factor),
    moveTo: (to) => element && behaviour.transform(select(element), to),
  };
}

interface ZoomButtonsProps {
  zoom: Zoom;
  step: number;
  /** What is shown. */
  whole?: string;
  onReset(): void;
}

export function ZoomButtons({ zoom, step, whole = "graph", onReset }: ZoomButtonsProps): ReactNode {
  const [least, most] = zoom.behaviour.scaleExtent();
  const { k } = zoom.transform;
  return (
    <div className="with-icon tight">
      <ToolButton icon={ZoomIn} label="Zoom in" disabled={k >= most} onClick={() => zoom.scaleBy(step)} />
      <ToolButton icon={ZoomOut} label="Zoom out" disabled={k <= least} onClick={() => zoom.scaleBy(1 / step)} />
      <ToolButton icon={Scan} label={`Show the whole ${whole}`} onClick={onReset} />
    </div>
  );
}
