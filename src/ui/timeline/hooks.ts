import { type ScaleLinear, scaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { useEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/shallow";
import type { RecordingStatus, ThreadLane } from "../../protocol/index.ts";
import { app } from "../app-store.ts";
import { useThrottled } from "../components/hooks.ts";
import { useZoom, type Zoom } from "../components/zoom.tsx";
import { type Mark, marksIn, type Stretch } from "./marks.ts";

const MOST_LANES = 64;
const MARKS_INTERVAL_MS = 250;
/** Room for a sign or the handle at either end. */
const MARGIN = 8;

/** Ticks since `main` began are the axis's, and the VM's own are the scale's. */
export type TimeScale = ScaleLinear<number, number>;

/** A drag moves the handle, so only a drag of the axis pans. */
export function useTimeScale(
  plot: HTMLDivElement | null,
  width: number,
  { startTicks, end, now }: RecordingStatus,
): { x: TimeScale; stretch: Stretch; zoom: Zoom } {
  const zoom = useZoom(plot, 1, 1e8);
  const { behaviour, transform } = zoom;
  const endTicks = Math.max(end.ticks, startTicks + 1);
  const whole = scaleLinear([startTicks, endTicks], [MARGIN, Math.max(width - MARGIN, MARGIN + 1)]);
  const x = transform.rescaleX(whole);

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

  const fromTicks = Math.max(Math.floor(x.invert(0)), startTicks);
  const toTicks = Math.max(Math.min(Math.ceil(x.invert(width)), endTicks), fromTicks + 1);
  const columns = Math.max(Math.min(Math.ceil(width / 2), toTicks - fromTicks), 1);
  const stretch = useMemo(() => ({ fromTicks, toTicks, columns }), [fromTicks, toTicks, columns]);
  const scaleBy = (factor: number): void =>
    void (plot && behaviour.scaleBy(select(plot), factor, [Math.min(Math.max(x(now.ticks), 0), width), 0]));
  return { x, stretch, zoom: { ...zoom, scaleBy } };
}

export function useMarks(stretch: Stretch): Mark[] {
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
  // While the program runs, the stretch grows with each update. A flood of output is not read that often.
  const pace = app().phase === "running" ? undefined : stretch;
  return useMemo(() => marksIn(happenings, stretch), [happenings, pace]);
}

export interface ThreadLanes {
  stretch: Stretch;
  lanes: ThreadLane[];
  omitted: number;
}

/** One question at a time, and then one about the latest stretch. */
export function useThreadLanes(stretch: Stretch, showJdk: boolean): ThreadLanes | undefined {
  const [answer, setAnswer] = useState<ThreadLanes>();
  const [asked, setAsked] = useState<Stretch>();
  const waiting = useRef(false);
  useEffect(() => {
    if (waiting.current || asked === stretch) return;
    waiting.current = true;
    void app()
      .askLast("lanes", { ...stretch, most: MOST_LANES })
      .then(
        (result) => setAnswer({ ...result, stretch }),
        // The run has gone, and this panel goes with it.
        () => {},
      )
      .then(() => {
        waiting.current = false;
        setAsked(stretch);
      });
  }, [stretch, asked]);
  return useMemo(
    () => answer && { ...answer, lanes: answer.lanes.filter(({ system }) => showJdk || !system) },
    [answer, showJdk],
  );
}
