import { least } from "d3-array";
import { axisBottom } from "d3-axis";
import { type KeyboardEvent, type PointerEvent, type ReactNode, type Ref, useEffect, useRef, useState } from "react";
import type { RecordingStatus } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { PlotCanvas } from "../components/PlotCanvas.tsx";
import { PlotTooltip } from "../components/PlotTooltip.tsx";
import { TimeAxis } from "../components/TimeAxis.tsx";
import { formatCount } from "../format.ts";
import { useColourScheme } from "../shell/colour-scheme.ts";
import { labelsOf, type TimeScale } from "./axis.ts";
import type { ThreadLanes } from "./hooks.ts";
import { MARK_ROWS, MARKS, type Mark } from "./marks.ts";
import { paintRecording, ROW_HEIGHT } from "./paint.ts";

/** A mark this many pixels from the pointer is the one that is meant. */
const REACH = 6;
/** The share of the view that an arrow key crosses. */
const ARROW_STEP = 0.01;

interface TrackProps {
  ref: Ref<HTMLDivElement>;
  recording: RecordingStatus;
  x: TimeScale;
  width: number;
  marks: Mark[];
  threads: ThreadLanes | undefined;
}

interface Pointed {
  ticks: number;
  row: number;
  mark: Mark | undefined;
}

/** The rows of marks and threads on one axis, with the handle. */
export function Track({ ref, recording: { startTicks, end, now }, x, width, marks, threads }: TrackProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const handle = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Pointed>();
  const [dragging, setDragging] = useState(false);
  /** The program stops at its own last line before this, so keys count on from here, or they might never get past it. */
  const [aim, setAim] = useState<number>();
  const underWay = useApp((state) => state.journey !== undefined);
  const scheme = useColourScheme();
  const names = [...MARK_ROWS, ...(threads?.lanes.map(({ name }) => name) ?? [])];
  const height = names.length * ROW_HEIGHT;

  useEffect(() => {
    if (canvas.current) paintRecording(canvas.current, { marks, threads, x, width, height });
  }, [marks, threads, x, width, height, scheme]);

  const clamped = (ticks: number): number => Math.round(Math.min(Math.max(ticks, startTicks), end.ticks));

  function go(target: Mark | number | undefined): void {
    if (target === undefined) return;
    const ticks = typeof target === "number" ? clamped(target) : target.moment.ticks;
    setAim(ticks);
    if (typeof target !== "number") app().goTo(target.moment, { inProgram: target.inProgram });
    else if (ticks === end.ticks) app().goTo(end);
    else app().goTo({ ticks }, { inProgram: true });
  }

  function under({ clientX, clientY, currentTarget }: PointerEvent): Pointed {
    const box = currentTarget.getBoundingClientRect();
    const [at, row] = [clientX - box.left, Math.floor((clientY - box.top) / ROW_HEIGHT)];
    const distance = ({ moment }: Mark): number => Math.abs(x(moment.ticks) - at);
    const near = marks.filter((mark) => MARKS[mark.kind].row === row && distance(mark) <= REACH);
    return { ticks: clamped(x.invert(at)), row, mark: least(near, distance) };
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    handle.current?.focus({ preventScroll: true });
    setDragging(true);
    const { mark, ticks } = under(event);
    if (event.target !== handle.current) go(mark ?? ticks);
  }

  function onPointerMove(event: PointerEvent): void {
    const place = under(event);
    setPointed(place);
    const target = place.mark ?? place.ticks;
    if (dragging && (place.mark?.moment.ticks ?? place.ticks) !== aim) go(target);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = aim ?? now.ticks;
    const step = width * ARROW_STEP * (event.shiftKey ? 10 : 1);
    const earliest = Math.min(from, now.ticks);
    const targets: Record<string, Mark | number | undefined> = {
      ArrowLeft: Math.min(x.invert(x(earliest) - step), earliest - 1),
      ArrowRight: Math.max(x.invert(x(from) + step), from + 1),
      PageUp: marks.findLast(({ moment }) => moment.ticks < from),
      PageDown: marks.find(({ moment }) => moment.ticks > from),
      Home: startTicks,
      End: end.ticks,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    go(targets[event.key]);
  }

  // A step, or a journey from elsewhere, leaves the aim behind.
  const stepping = useApp(({ phase, journey }) => phase === "running" && !journey);
  useEffect(() => void (stepping && setAim(undefined)), [stepping]);

  const shown = (dragging || underWay) && aim !== undefined ? aim : now.ticks;
  const since = (ticks: number): string => `Tick ${(ticks - startTicks).toLocaleString("en")}`;
  const axis = x.copy().domain(x.domain().map((ticks) => ticks - startTicks));
  return (
    <div className="track">
      <ul className="track-names" aria-label="Rows">
        {names.map((name, row) => (
          <li key={row} className={row < MARK_ROWS.length ? "clip tone-muted" : "clip"} title={name}>
            {name}
          </li>
        ))}
        {Boolean(threads?.omitted) && <li className="tone-muted">and {threads?.omitted.toLocaleString("en")} more</li>}
      </ul>
      <div className="track-plot" ref={ref}>
        <div
          className="track-rows"
          style={{ minHeight: height }}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerLeave={() => setPointed(undefined)}
          onLostPointerCapture={() => setDragging(false)}
        >
          <PlotCanvas
            ref={canvas}
            size={{ width, height }}
            label={`${formatCount(marks.length, "mark")}, and when each thread ran`}
          />
          {shown < end.ticks && <div className="track-ahead" style={{ left: Math.max(x(shown), 0) }} />}
          <div
            ref={handle}
            role="slider"
            tabIndex={0}
            className="track-handle"
            style={{ left: x(shown) }}
            aria-label="Moment"
            aria-valuemin={0}
            aria-valuemax={end.ticks - startTicks}
            aria-valuenow={shown - startTicks}
            aria-valuetext={since(shown)}
            onKeyDown={onKeyDown}
            onBlur={() => setAim(undefined)}
          />
          {pointed && (
            <PlotTooltip
              part={x(pointed.ticks) / width}
              top={(Math.min(Math.max(pointed.row, 0), names.length - 1) + 2.4) * ROW_HEIGHT}
            >
              {pointed.mark && (
                <>
                  <strong>{pointed.mark.text()}</strong> {MARKS[pointed.mark.kind].title} ·{" "}
                </>
              )}
              {since(pointed.mark?.moment.ticks ?? pointed.ticks)}
            </PlotTooltip>
          )}
        </div>
        <TimeAxis
          axis={axisBottom(axis)
            .tickValues(labelsOf(axis, width))
            .tickFormat((ticks) => ticks.toLocaleString("en"))}
          width={width}
        >
          {width < 420
            ? "Ticks since main began"
            : "Ticks (calls and loop rounds) since main began, with long gaps shortened"}
        </TimeAxis>
      </div>
    </div>
  );
}
