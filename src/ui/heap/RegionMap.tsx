import { rollup } from "d3-array";
import { pointer } from "d3-selection";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { HeapRegion, HeapStatus } from "../../protocol/index.ts";
import { useSize } from "../components/hooks.ts";
import { PlotCanvas } from "../components/PlotCanvas.tsx";
import { PlotTooltip } from "../components/PlotTooltip.tsx";
import { formatBytes, formatCount } from "../format.ts";
import { useColourScheme } from "../shell/colour-scheme.ts";
import { cornerOf, drawnRegions, gridFor, indexAt, paintRegions } from "./region-grid.ts";
import { PHASES, SPACE_NAMES, SPACES } from "./words.ts";

const NONE: HeapRegion[] = [];

export function RegionMap({ status, regions = NONE }: { status: HeapStatus; regions?: HeapRegion[] }): ReactNode {
  const { regionBytes, maxBytes, committedBytes, use, phase } = status;
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const [pointed, setPointed] = useState<number>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(plot);
  const scheme = useColourScheme();
  const committed = committedBytes / regionBytes;
  const drawn = useMemo(() => drawnRegions(regions, committed), [regions, committed]);
  const grid = useMemo(() => gridFor(drawn.length, width, height), [drawn.length, width, height]);

  useEffect(() => {
    const scene = { regions: drawn.map((index) => regions[index]), regionBytes, grid, width, height };
    if (canvas.current) paintRegions(canvas.current, scene);
  }, [regions, drawn, regionBytes, grid, width, height, scheme]);

  const counts = rollup(
    regions,
    ({ length }) => length,
    ({ kind }) => (kind === "continued" ? "humongous" : kind),
  );
  const [left, top] = cornerOf(grid, pointed ?? 0);
  return (
    <figure className="heap-figure" aria-label="Regions">
      <div className="heap-caption">
        <ul className="legend" aria-label="Spaces">
          {SPACE_NAMES.toReversed().map((space) => (
            <li key={space} title={SPACES[space].meaning}>
              <b className="swatch" style={{ background: `var(--${space})` }} aria-hidden>
                {SPACES[space].letter}
              </b>{" "}
              {SPACES[space].title} <span className="tone-muted">{formatBytes(use[space]).replace(" bytes", "")}</span>
            </li>
          ))}
        </ul>
      </div>
      <div className="plot" ref={setPlot}>
        <PlotCanvas
          ref={canvas}
          size={{ width, height }}
          label={`Regions: ${Array.from(counts, ([kind, count]) => `${count} ${kind}`).join(", ")}`}
          onPointerMove={(event) => setPointed(indexAt(grid, ...pointer(event, plot)))}
          onPointerLeave={() => setPointed(undefined)}
        />
        {pointed !== undefined && pointed in drawn && (
          <PlotTooltip part={(left + grid.cell / 2) / width} top={top}>
            <RegionText regions={regions} index={drawn[pointed]} regionBytes={regionBytes} />
          </PlotTooltip>
        )}
      </div>
      <figcaption className="heap-caption tone-muted">
        <span className="clip" title={drawn.length < regions.length ? "The others are free" : undefined}>
          {drawn.length < regions.length && `${drawn.length.toLocaleString("en")} of `}
          {formatCount(maxBytes / regionBytes, "region")}, {formatBytes(regionBytes)} each
        </span>
        <span className="phase-steps push">
          {phase === "idle" ? "No cycle" : "Cycle"}
          {Object.entries(PHASES).map(([step, { title, meaning }]) => (
            <span
              key={step}
              className={step === phase ? "tag cycle" : "tag"}
              aria-current={step === phase}
              title={meaning}
            >
              {title}
            </span>
          ))}
        </span>
      </figcaption>
    </figure>
  );
}

interface RegionTextProps {
  regions: HeapRegion[];
  index: number;
  regionBytes: number;
}

function RegionText({ regions, index, regionBytes }: RegionTextProps): ReactNode {
  const { kind, usedBytes } = regions[index];
  const title = <strong>Region {index}</strong>;
  if (kind === "free") return <>{title} is free</>;
  if (kind !== "humongous" && kind !== "continued") {
    return (
      <>
        {title} {SPACES[kind].title}, {formatBytes(usedBytes)} used ({Math.round((usedBytes / regionBytes) * 100)}%)
      </>
    );
  }
  const first = regions.findLastIndex((region, at) => at <= index && region.kind === "humongous");
  let last = index;
  while (regions[last + 1]?.kind === "continued") last++;
  return (
    <>
      {title} One humongous object of {formatBytes((last - first) * regionBytes + regions[last].usedBytes)}, in{" "}
      {formatCount(last - first + 1, "region")}
    </>
  );
}
