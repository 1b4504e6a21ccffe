import { max, min } from "d3-array";
import { axisBottom } from "d3-axis";
import { scaleLinear } from "d3-scale";
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { ChevronLeft, ChevronRight, RotateCcw, ZoomIn, ZoomOut } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { app } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { useSize } from "../components/hooks.ts";
import { PlotCanvas } from "../components/PlotCanvas.tsx";
import { PlotTooltip } from "../components/PlotTooltip.tsx";
import { Segments } from "../components/Segments.tsx";
import { TimeAxis } from "../components/TimeAxis.tsx";
import { formatCount, formatDuration } from "../format.ts";
import { useColourScheme } from "../shell/colour-scheme.ts";
import { type ClassHistory, launchTime, type Span } from "./history.ts";
import { nameOfSpan } from "./labels.ts";
import { findSpan, type Grouping, layOut, type Placed, spanAt } from "./lanes.ts";
import { ACTIVITIES, paintTimeline } from "./paint.ts";

const GROUPINGS: { value: Grouping; text: string }[] = [
  { value: "thread", text: "Threads" },
  { value: "loader", text: "Loaders" },
];

interface TimelineProps {
  history: ClassHistory;
  showJdk: boolean;
  selectedClass: number | undefined;
}

export function Timeline({ history, showJdk, selectedClass }: TimelineProps): ReactNode {
  const [grouping, setGrouping] = useState<Grouping>("thread");
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const [transform, setTransform] = useState(zoomIdentity);
  const [pointed, setPointed] = useState<Placed>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(plot);
  const scheme = useColourScheme();

  // The JDK itself looks in vain for many a class, so a failure counts as the user's only outside its packages.
  const spans = useMemo(
    () =>
      showJdk
        ? history.spans
        : history.spans.filter((s) => !(s.class?.library ?? /^(javax?|jdk|sun)\./.test(nameOfSpan(s)))),
    [history.spans, showJdk],
  );
  const layout = useMemo(() => layOut(spans, grouping, height), [spans, grouping, height]);
  const launch = launchTime(history);
  const start = Math.min(showJdk ? 0 : (launch ?? 0), min(spans, (span) => span.startMs) ?? Infinity);
  const end = Math.max(max(spans, (span) => span.endMs) ?? 0, start + 1);
  const whole = scaleLinear([start, end + (end - start) / 5], [0, width]);
  const x = transform.rescaleX(whole);
  const selected = findSpan(layout, (span) => span.activity === "load" && span.class?.id === selectedClass);

  const zoomer = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .scaleExtent([1, 1e6])
        .on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => setTransform(event.transform)),
    [],
  );
  useEffect(() => {
    const extent: [[number, number], [number, number]] = [
      [0, 0],
      [width, height],
    ];
    if (plot) select(plot).call(zoomer.extent(extent).translateExtent(extent));
  }, [plot, zoomer, width, height]);

  // A newly selected class that is out of view, or too small to see, is brought to the middle.
  const target = width > 0 ? selected?.span : undefined;
  useEffect(() => {
    if (!plot || !target) return;
    const [left, right] = [x(target.startMs), x(target.endMs)];
    if (left >= 0 && right <= width && right - left >= 24) return;
    const length = Math.max(whole(target.endMs) - whole(target.startMs), 1e-3);
    zoomer.scaleTo(select(plot), width / 5 / length);
    zoomer.translateTo(select(plot), whole(target.startMs) + length / 2, 0);
  }, [target, showJdk]);

  useEffect(() => {
    if (canvas.current)
      paintTimeline(canvas.current, { layout, phases: history.phases, x, width, height, selectedClass });
  }, [layout, history.phases, transform, start, end, width, height, selectedClass, scheme]);

  function under(event: MouseEvent): Placed | undefined {
    const [left, top] = pointer(event, plot);
    return spanAt(layout, x.invert(left), top, x.invert(3) - x.invert(0));
  }

  const zoomBy = (factor: number): void => void (plot && zoomer.scaleBy(select(plot), factor));
  const panBy = (part: number): void =>
    void (plot && zoomer.translateBy(select(plot), (-part * width) / transform.k, 0));
  const shown = pointed ?? selected;
  const inView = (atMs: number): boolean => x(atMs) >= 0 && x(atMs) <= width;
  const zoomed = transform.k > 1;

  return (
    <figure className="timeline" aria-label="Class timeline">
      <div className="strip">
        <Segments<Grouping> label="Lanes" value={grouping} options={GROUPINGS} onChange={setGrouping} />
        <Legend spans={spans} />
        <div className="with-icon tight push">
          <ToolButton icon={ChevronLeft} label="Earlier" disabled={!zoomed} onClick={() => panBy(-0.4)} />
          <ToolButton icon={ChevronRight} label="Later" disabled={!zoomed} onClick={() => panBy(0.4)} />
          <ToolButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(2)} />
          <ToolButton icon={ZoomOut} label="Zoom out" disabled={!zoomed} onClick={() => zoomBy(0.5)} />
          <ToolButton icon={RotateCcw} label="Show the whole timeline" disabled={!zoomed} onClick={() => zoomBy(0)} />
        </div>
      </div>
      <div className="phases">
        {launch !== undefined && x(launch) > 150 && (
          <strong style={{ left: Math.min(x(launch), width) / 2 }}>Boot</strong>
        )}
        {history.phases
          // These two stand before their line, and need room there.
          .filter(({ name, atMs }) => inView(atMs) && (x(atMs) > 32 || (name !== "VMInit" && name !== "VMDeath")))
          .map(({ name, atMs }) => (
            <span key={name} className={name} style={{ left: x(atMs) }}>
              {name}
            </span>
          ))}
      </div>
      <div className="plot" ref={setPlot}>
        <PlotCanvas
          ref={canvas}
          size={{ width, height }}
          label={`${formatCount(spans.length, "class event")} in the lanes ${layout.lanes.map(({ name }) => name).join(", ")}`}
          onPointerMove={(event) => setPointed(under(event))}
          onPointerLeave={() => setPointed(undefined)}
          onClick={(event) => app().selectClass(under(event)?.span.class?.id)}
        />
        {shown && x(shown.span.endMs) >= 0 && x(shown.span.startMs) <= width && (
          <SpanTooltip
            span={shown.span}
            launch={launch}
            part={(x(shown.span.startMs) + x(shown.span.endMs)) / 2 / width}
            top={shown.y}
          />
        )}
      </div>
      <TimeAxis axis={axisBottom(x).ticks(width / 90)} width={width}>
        Time since the VM started (ms, without pauses)
      </TimeAxis>
    </figure>
  );
}

function Legend({ spans }: { spans: Span[] }): ReactNode {
  const present = useMemo(() => new Set<string>(spans.map(({ activity }) => activity)), [spans]);
  return (
    <ul className="legend" aria-label="Legend">
      {Object.entries(ACTIVITIES)
        .filter(([activity]) => present.has(activity))
        .map(([activity, { title, sign, colour }]) => (
          <li key={activity} style={{ color: `var(${colour})` }}>
            {sign} {title}
          </li>
        ))}
    </ul>
  );
}

interface SpanTooltipProps {
  span: Span;
  launch: number | undefined;
  part: number;
  top: number;
}

function SpanTooltip({ span, launch = Infinity, part, top }: SpanTooltipProps): ReactNode {
  const { activity, startMs, endMs, thread } = span;
  return (
    <PlotTooltip part={part} top={top}>
      <strong>{nameOfSpan(span)}</strong> {ACTIVITIES[activity].title} on {thread.name}, at {formatDuration(startMs)}
      {endMs > startMs && ` for ${formatDuration(endMs - startMs)}`}
      {startMs < launch && ", in the boot"}
    </PlotTooltip>
  );
}
