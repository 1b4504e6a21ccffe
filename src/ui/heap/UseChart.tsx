import { bisector, greatest, groups, least, max } from "d3-array";
import { axisBottom, axisLeft } from "d3-axis";
import { scaleLinear } from "d3-scale";
import { pointer, select } from "d3-selection";
import { area, curveStepAfter, line, stack } from "d3-shape";
import { zoomIdentity } from "d3-zoom";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useState } from "react";
import type { Collection, HeapStatus, SpaceUse } from "../../protocol/index.ts";
import { useSize } from "../components/hooks.ts";
import { PlotTooltip } from "../components/PlotTooltip.tsx";
import { useZoom, ZoomButtons } from "../components/zoom.tsx";
import { formatBytes, formatCount, formatDuration } from "../format.ts";
import { cyclesOf, type HeapHistory, type Sample, totalOf } from "./history.ts";
import { PAUSES, pauseOf, SPACE_NAMES, SPACES } from "./words.ts";

const MB = 2 ** 20;
/** The row above the plot in which collections are marked, and the width of a mark. */
const MARKS = { height: 14, width: 9 };
const TOOLTIP_HEIGHT = 32;

const nearest = bisector(({ atMs }: Sample) => atMs).center;
const stacked = stack<Sample, keyof SpaceUse>()
  .keys(SPACE_NAMES)
  .value(({ use }, space) => use[space] / MB);
const rankOf = (collection: Collection): number => Object.keys(PAUSES).indexOf(pauseOf(collection));

export function UseChart({ history, status }: { history: HeapHistory; status: HeapStatus }): ReactNode {
  const { samples, collections } = history;
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const { width, height } = useSize(plot);
  const zoom = useZoom(plot, 1, 1e4);
  const [pointedMs, setPointedMs] = useState<number>();
  const clip = useId();

  useEffect(() => {
    const extent: [[number, number], [number, number]] = [
      [0, 0],
      [width, height],
    ];
    zoom.behaviour.extent(extent).translateExtent(extent);
  }, [zoom.behaviour, width, height]);

  // What one has zoomed in on stays where it is while the run goes on.
  const [endMs, setEndMs] = useState(status.atMs);
  if (endMs !== status.atMs && (zoom.transform.k === 1 || status.atMs < endMs)) setEndMs(status.atMs);

  const whole = scaleLinear([0, Math.max(endMs, 1) / 1000], [0, width]);
  const seconds = zoom.transform.rescaleX(whole);
  const x = (atMs: number): number => seconds(atMs / 1000);
  const mostBytes = max(samples, ({ use }) => totalOf(use)) ?? 0;
  const y = scaleLinear([0, (mostBytes * 1.1) / MB], [height, MARKS.height]).nice(4);
  const layers = useMemo(() => stacked(samples), [samples]);
  const cycles = useMemo(() => cyclesOf(collections), [collections]);
  const marks = groups(
    collections.filter(({ startMs }) => x(startMs) >= 0 && x(startMs) <= width + 1),
    ({ startMs }) => Math.round(x(startMs) / MARKS.width),
  ).flatMap(([, near]) => greatest(near, rankOf) ?? []);

  const distanceTo = ({ startMs }: Collection): number => Math.abs(x(startMs) - x(pointedMs ?? 0));
  const pointedAt = least(
    marks.filter((mark) => distanceTo(mark) < MARKS.width / 2),
    distanceTo,
  );
  const sample = samples[nearest(samples, pointedMs ?? 0)];
  const cursor = x(pointedAt?.startMs ?? sample.atMs);

  /** The arrows go from collection to collection. */
  function onKeyDown({ key }: KeyboardEvent): void {
    const next =
      key === "ArrowLeft"
        ? collections.findLast(({ startMs }) => startMs < (pointedMs ?? Infinity))
        : key === "ArrowRight" && collections.find(({ startMs }) => startMs > (pointedMs ?? -1));
    if (!next || !plot) return;
    setPointedMs(next.startMs);
    zoom.behaviour.translateTo(select(plot), whole(next.startMs / 1000), 0);
  }

  const present = new Set(collections.map(pauseOf));
  const band = area<(typeof layers)[0][0]>(
    ({ data }) => x(data.atMs),
    ([low]) => y(low),
    ([, high]) => y(high),
  );
  const committed = line<Sample>(
    ({ atMs }) => x(atMs),
    ({ committedBytes }) => y(committedBytes / MB),
  ).curve(curveStepAfter);
  return (
    <figure className="heap-figure use-chart" aria-label="Heap use">
      <div className="heap-caption">
        <ul className="legend" aria-label="Collections">
          {Object.entries(PAUSES).map(
            ([kind, { title, sign }]) =>
              present.has(kind as keyof typeof PAUSES) && (
                <li key={kind}>
                  <span className={`pause ${kind}`}>{sign}</span> {title}
                </li>
              ),
          )}
          {cycles.length > 0 && (
            <li>
              <span className="swatch" style={{ background: "var(--cycle)" }}>
                &nbsp;
              </span>{" "}
              Marking
            </li>
          )}
          {y(samples[0].committedBytes / MB) >= MARKS.height && <li className="tone-muted">┄ Committed</li>}
        </ul>
        <span className="push" />
        <ZoomButtons zoom={zoom} step={2} onReset={() => zoom.moveTo(zoomIdentity)} />
      </div>
      <div className="plot" ref={setPlot}>
        <svg
          role="img"
          aria-label={`Heap use over the run, at most ${formatBytes(mostBytes)}. The arrow keys go through the collections.`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move its tooltip
          tabIndex={0}
          width={width}
          height={height}
          onKeyDown={onKeyDown}
          onPointerMove={(event) => setPointedMs(seconds.invert(pointer(event, plot)[0]) * 1000)}
          onPointerLeave={() => setPointedMs(undefined)}
          onBlur={() => setPointedMs(undefined)}
        >
          <clipPath id={clip}>
            <rect y={MARKS.height} width={width} height={Math.max(height - MARKS.height, 0)} />
          </clipPath>
          <g
            className="axis"
            ref={(g) => void (g && axisLeft(y).ticks(4).tickSize(-width).tickPadding(6)(select(g)))}
          />
          <g
            className="axis"
            transform={`translate(0,${height})`}
            ref={(g) => void (g && axisBottom(seconds).ticks(width / 90)(select(g)))}
          />
          <text transform={`translate(-36,${height / 2}) rotate(-90)`}>Used (MB)</text>
          <text x={width / 2} y={height + 31}>
            Time since the launch (s, without pauses)
          </text>
          <g clipPath={`url(#${clip})`}>
            {cycles.map(({ startMs, endMs = status.atMs }, index) => (
              <rect
                key={index}
                className="cycle"
                x={x(startMs)}
                width={Math.max(x(endMs) - x(startMs), 2)}
                height={height}
              />
            ))}
            {layers.map((layer) => (
              <path key={layer.key} d={band(layer) ?? ""} style={{ fill: `var(--${layer.key})` }} />
            ))}
            <path className="committed" d={committed(samples) ?? ""} />
            {pointedMs !== undefined && <line className="cursor" x1={cursor} x2={cursor} y2={height} />}
          </g>
          {marks.map((mark) => (
            <text key={mark.id} className={`pause ${pauseOf(mark)}`} x={x(mark.startMs)} y={MARKS.height - 3}>
              {PAUSES[pauseOf(mark)].sign}
            </text>
          ))}
        </svg>
        {pointedMs !== undefined && (
          <PlotTooltip part={cursor / width} top={MARKS.height + TOOLTIP_HEIGHT}>
            {pointedAt ? <CollectionText collection={pointedAt} /> : <SampleText sample={sample} />}
          </PlotTooltip>
        )}
      </div>
    </figure>
  );
}

function SampleText({ sample: { atMs, use } }: { sample: Sample }): ReactNode {
  const parts = SPACE_NAMES.toReversed().filter((space) => use[space] > 0);
  return (
    <>
      <strong>{formatBytes(totalOf(use))}</strong> at {formatDuration(atMs)}:{" "}
      {parts.map((space) => `${SPACES[space].title} ${formatBytes(use[space])}`).join(", ")}
    </>
  );
}

function CollectionText({ collection }: { collection: Collection }): ReactNode {
  const { cause, before, after, pauseMs, unloadedClasses } = collection;
  return (
    <>
      <strong>{PAUSES[pauseOf(collection)].title}</strong> ({cause}): {formatBytes(totalOf(before))} →{" "}
      {formatBytes(totalOf(after))} in {formatDuration(pauseMs)}
      {unloadedClasses > 0 && `, and ${formatCount(unloadedClasses, "class", "classes")} unloaded`}
    </>
  );
}
