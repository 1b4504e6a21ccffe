import { bisector, max } from "d3-array";
import { axisBottom, axisLeft } from "d3-axis";
import { scaleLinear } from "d3-scale";
import { pointer, select } from "d3-selection";
import { area, line } from "d3-shape";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { RotateCcw, ZoomIn } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import type { Counters } from "../../protocol/index.ts";
import { useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { formatBytes, formatCount } from "../format.ts";

const WIDTH = 420;
const HEIGHT = 140;
const MARGIN = { left: 48, top: 8, right: 16, bottom: 38 };
const EXTENT: [[number, number], [number, number]] = [
  [0, 0],
  [WIDTH, HEIGHT],
];

const megabytes = ({ heapUsedBytes }: Counters): number => heapUsedBytes / 2 ** 20;
const nearest = bisector(({ ticks }: Counters) => ticks).center;

/** The heap over the run. Its axis is the VM's own ticks, which stand still while the program is paused. */
export function HeapChart(): ReactNode {
  const history = useApp((state) => state.history);
  const latest = useApp((state) => state.counters);
  const [transform, setTransform] = useState(zoomIdentity);
  const [pointed, setPointed] = useState<number>();
  const plot = useRef<SVGRectElement>(null);
  const clip = useId();
  const zoomer = useMemo(
    () =>
      zoom<SVGRectElement, unknown>()
        .scaleExtent([1, 200])
        .extent(EXTENT)
        .translateExtent(EXTENT)
        .on("zoom", (event: D3ZoomEvent<SVGRectElement, unknown>) => setTransform(event.transform)),
    [],
  );
  useEffect(() => {
    if (plot.current) select(plot.current).call(zoomer);
  }, [zoomer]);

  const samples = !latest || history.at(-1)?.ticks === latest.ticks ? history : [...history, latest];
  const [first, last] = [samples.at(0)?.ticks ?? 0, samples.at(-1)?.ticks ?? 0];
  const x = transform.rescaleX(scaleLinear([first < last ? first : 0, last], [0, WIDTH]));
  const y = scaleLinear([0, (max(samples, megabytes) ?? 1) * 1.1], [HEIGHT, 0]).nice(4);
  const xOf = ({ ticks }: Counters): number => x(ticks);
  const yOf = (sample: Counters): number => y(megabytes(sample));
  const shown = pointed === undefined ? undefined : samples.at(pointed);
  const dot = shown ?? samples.at(-1);

  function zoomBy(factor: number): void {
    if (plot.current) zoomer.scaleBy(select(plot.current), factor, dot && [xOf(dot), 0]);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!move || !plot.current) return;
    const index = Math.min(Math.max((pointed ?? samples.length) + move, 0), samples.length - 1);
    setPointed(index);
    zoomer.translateTo(select(plot.current), transform.invertX(xOf(samples[index])), 0);
  }

  return (
    <figure tabIndex={-1} className="heap-chart" onKeyDown={onKeyDown}>
      <figcaption>
        <strong>Heap use</strong>
        <span className="tone-muted">{latest && formatCount(latest.collections, "collection")}</span>
        <ToolButton icon={ZoomIn} label="Zoom in" className="push" onClick={() => zoomBy(2)} />
        <ToolButton
          icon={RotateCcw}
          label="Show the whole run"
          disabled={transform.k === 1}
          onClick={() => zoomBy(0)}
        />
      </figcaption>
      <svg
        role="img"
        aria-label={`Heap use over the run, at most ${formatBytes(max(samples, (s) => s.heapUsedBytes) ?? 0)}`}
        width={MARGIN.left + WIDTH + MARGIN.right}
        height={MARGIN.top + HEIGHT + MARGIN.bottom}
      >
        <g transform={`translate(${MARGIN.left},${MARGIN.top})`}>
          <clipPath id={clip}>
            <rect x={-4} width={WIDTH + 8} height={HEIGHT} />
          </clipPath>
          <g
            className="axis"
            ref={(g) => void (g && axisLeft(y).ticks(4).tickSize(-WIDTH).tickPadding(6)(select(g)))}
          />
          <g
            className="axis"
            transform={`translate(0,${HEIGHT})`}
            ref={(g) => void (g && axisBottom(x).ticks(5, "~s")(select(g)))}
          />
          <text transform={`translate(-36,${HEIGHT / 2}) rotate(-90)`}>Used (MB)</text>
          <text x={WIDTH / 2} y={HEIGHT + 34}>
            Work done (ticks: calls and loop rounds)
          </text>
          <g clipPath={`url(#${clip})`}>
            <path className="area" d={area(xOf, HEIGHT, yOf)(samples) ?? ""} />
            <path className="line" d={line(xOf, yOf)(samples) ?? ""} />
            {dot && <circle cx={xOf(dot)} cy={yOf(dot)} r={3.5} />}
          </g>
          <rect
            ref={plot}
            className="plot"
            width={WIDTH}
            height={HEIGHT}
            onPointerMove={(event) => setPointed(nearest(samples, x.invert(pointer(event)[0])))}
            onPointerLeave={() => setPointed(undefined)}
          />
        </g>
      </svg>
      {shown && (
        <div
          role="tooltip"
          className="tooltip"
          style={{ left: Math.min(Math.max(MARGIN.left + xOf(shown), 130), 350), top: MARGIN.top + yOf(shown) + 24 }}
        >
          {formatBytes(shown.heapUsedBytes)} at tick {shown.ticks.toLocaleString("en")}, after{" "}
          {formatCount(shown.collections, "collection")}
        </div>
      )}
    </figure>
  );
}
