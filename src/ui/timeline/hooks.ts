import { ascending, range } from "d3-array";
import { select } from "d3-selection";
import { useEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/shallow";
import type { RecordingStatus, ThreadLane } from "../../protocol/index.ts";
import { app } from "../app-store.ts";
import { useThrottled } from "../components/hooks.ts";
import { useZoom, type Zoom } from "../components/zoom.tsx";
import { fewOf, type TimeScale, timeScale } from "./axis.ts";
import { type Mark, marksOf } from "./marks.ts";

const MOST_LANES = 64;
const MARKS_INTERVAL_MS = 250;
/** Room for a sign or the handle at either end. */
const MARGIN = 8;

/** Not the JDK's events, threads or collections, which would give room to the very stretches that should lose it. */
function useLandmarks(marks: Mark[][], startTicks: number, endTicks: number): number[] {
  const whole = useMemo(() => [startTicks, endTicks], [startTicks, endTicks]);
  const threads = useThreadLanes(whole, false);
  return useMemo(() => {
    const lives = threads?.lanes.flatMap((lane) => [lane.startTicks, lane.endTicks ?? lane.startTicks]) ?? [];
    const own = marks.filter(([{ kind }]) => kind !== "event" && kind !== "collection").flatMap(fewOf);
    return [...own.map(({ moment }) => moment.ticks), ...lives].sort(ascending);
  }, [marks, threads]);
}

/** A drag moves the handle, so only a drag of the axis pans. */
export function useTimeScale(
  plot: HTMLDivElement | null,
  width: number,
  { startTicks, end, now }: RecordingStatus,
  marks: Mark[][],
): { x: TimeScale; edges: number[]; zoom: Zoom } {
  const zoom = useZoom(plot, 1, 1e8);
  const { behaviour, transform } = zoom;
  const endTicks = Math.max(end.ticks, startTicks + 1);
  const landmarks = useLandmarks(marks, startTicks, endTicks);
  const whole = useMemo(
    () => timeScale([startTicks, endTicks], landmarks, [MARGIN, Math.max(width - MARGIN, MARGIN + 1)]),
    [startTicks, endTicks, landmarks, width],
  );
  const x = useMemo(() => whole.copy().range(whole.range().map((at) => transform.applyX(at))), [whole, transform]);

  useEffect(() => {
    const extent: [[number, number], [number, number]] = [
      [0, 0],
      [width, 1],
    ];
    behaviour
      .extent(extent)
      .translateExtent(extent)
      .filter(({ type, ctrlKey, metaKey, target }) =>
        type === "wheel" ? ctrlKey || metaKey : type !== "dblclick" && target.closest(".time-axis") !== null,
      );
  }, [behaviour, width]);

  // A handle that has left the view is brought back.
  useEffect(() => {
    if (plot && (x(now.ticks) < 0 || x(now.ticks) > width)) behaviour.translateTo(select(plot), whole(now.ticks), 0);
  }, [now.ticks]);

  const edges = useMemo(() => {
    const ticksAt = (pixel: number): number => Math.min(Math.max(Math.round(x.invert(pixel)), startTicks), endTicks);
    return [...new Set(range(0, width + 2, 2).map(ticksAt))];
  }, [x, width]);
  const scaleBy = (factor: number): void =>
    void (plot && behaviour.scaleBy(select(plot), factor, [Math.min(Math.max(x(now.ticks), 0), width), 0]));
  return { x, edges, zoom: { ...zoom, scaleBy } };
}

export function useMarks(): Mark[][] {
  const select = useRef(
    useShallow(({ log, classHistory, framePops, eventLog, names, heap, recording }: ReturnType<typeof app>) => ({
      log,
      classHistory,
      framePops,
      eventLog,
      names,
      heap,
      recording,
    })),
  );
  const happenings = useThrottled(select.current, MARKS_INTERVAL_MS);
  return useMemo(() => marksOf(happenings), [happenings]);
}

export interface ThreadLanes {
  /** The ticks at which their columns begin and end. */
  edges: number[];
  lanes: ThreadLane[];
  omitted: number;
}

/** One question at a time, and then one about the latest stretch. */
export function useThreadLanes(edges: number[], showJdk: boolean): ThreadLanes | undefined {
  const [answer, setAnswer] = useState<ThreadLanes>();
  const [asked, setAsked] = useState<number[]>();
  const waiting = useRef(false);
  useEffect(() => {
    if (waiting.current || asked === edges || edges.length < 2) return;
    waiting.current = true;
    void app()
      .askLast("lanes", { edges, most: MOST_LANES })
      .then(
        (result) => setAnswer({ ...result, edges }),
        // The run has gone, and this panel goes with it.
        () => {},
      )
      .then(() => {
        waiting.current = false;
        setAsked(edges);
      });
  }, [edges, asked]);
  return useMemo(
    () => answer && { ...answer, lanes: answer.lanes.filter(({ system }) => showJdk || !system) },
    [answer, showJdk],
  );
}
