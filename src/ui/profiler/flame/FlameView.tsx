import { max } from "d3-array";
import { axisTop } from "d3-axis";
import { scaleLinear } from "d3-scale";
import { pointer, select } from "d3-selection";
import { zoomIdentity } from "d3-zoom";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { app, useApp } from "../../app-store.ts";
import { useSize } from "../../components/hooks.ts";
import { useZoom, ZoomButtons } from "../../components/zoom.tsx";
import { formatCount } from "../../format.ts";
import { useColourScheme } from "../../shell/colour-scheme.ts";
import { MethodLink, openMethod } from "../MethodLink.tsx";
import { methodKey } from "../methods.ts";
import { formatCost, formatShare, type Metric } from "../metric.ts";
import type { Tree } from "../tree.ts";
import { matcherOf, Search, ShapeSwitches, useTree, type ViewProps } from "../view.tsx";
import { move, nodeAt, offsetsOf } from "./layout.ts";
import { paintFlames, ROW_HEIGHT } from "./paint.ts";
import "./flames.css";

function costsOf(tree: Tree, node: number, metric: Metric): string {
  const { total, self, calls, depth } = tree;
  const parts = [
    `${formatCost(total[node], metric)} (${formatShare(total[node], total[0])})`,
    `self ${formatCost(self[node], metric)}`,
    calls[node] > 0 && tree.frame[node].method && formatCount(calls[node], "call"),
    `depth ${depth[node].toLocaleString("en")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function FlameView({ profile, metric, toolbar, strip }: ViewProps): ReactNode {
  const tree = useTree(profile, metric);
  const offsets = useMemo(() => offsetsOf(tree), [tree]);
  const rows = useMemo(() => (max(tree.depth) ?? 0) + 1, [tree]);
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [pointed, setPointed] = useState<[number, number]>();
  const [search, setSearch] = useState("");
  // By key, as the nodes are numbered anew with each result.
  const [cursorKey, setCursorKey] = useState(0);
  const [focusKey, setFocusKey] = useState(0);
  const cursor = Math.max(tree.key.indexOf(cursorKey), 0);
  const focus = Math.max(tree.key.indexOf(focusKey), 0);
  const selected = useApp(({ selectedMethod }) => selectedMethod && methodKey(selectedMethod));
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(plot);
  const scheme = useColourScheme();
  const zoom = useZoom(plot, 1, 1e6);
  zoom.behaviour.translateExtent([
    [0, 0],
    [width, height],
  ]);
  const x = zoom.transform.rescaleX(
    scaleLinear([offsets[focus], offsets[focus] + (tree.total[focus] || 1)], [0, width]),
  );

  useEffect(() => {
    const scene = { tree, offsets, x, scrollTop, width, height, cursor, selected, matches: matcherOf(search) };
    if (canvas.current) paintFlames(canvas.current, scene);
  }, [tree, zoom.transform, focus, scrollTop, width, height, cursor, selected, search, scheme]);

  const nodeUnder = ([left, top]: [number, number]): number =>
    nodeAt(tree, offsets, Math.floor((top + scrollTop) / ROW_HEIGHT), x.invert(left), x.invert(2) - x.invert(0));

  function choose(node: number): void {
    setCursorKey(tree.key[node]);
    // The details would narrow the graph between the two halves of a double click, so only an open one follows.
    if (selected && tree.frame[node].method) app().selectMethod(tree.frame[node].method);
  }

  function zoomTo(node: number): void {
    setFocusKey(tree.key[node]);
    zoom.moveTo(zoomIdentity);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { method } = tree.frame[cursor];
    const next = move(tree, cursor, event.key);
    if (next !== undefined) {
      choose(next);
      const top = tree.depth[next] * ROW_HEIGHT;
      plot?.scrollTo(0, Math.min(Math.max(scrollTop, top + 2 * ROW_HEIGHT - height), top - ROW_HEIGHT));
      if (x(offsets[next]) >= width || x(offsets[next] + tree.total[next]) <= 0) zoomTo(Math.max(tree.parent[next], 0));
    } else if (event.key === "Enter") zoomTo(cursor);
    else if (event.key === "Escape") zoomTo(0);
    else if (event.key === " ") app().selectMethod(method);
    else if (event.key === "F4" && method) openMethod(method);
    else return;
    event.preventDefault();
  }

  const onNode = (action: (node: number) => void) => (event: MouseEvent) => {
    const node = nodeUnder(pointer(event, canvas.current));
    if (node >= 0) action(node);
  };
  const hovered = pointed ? nodeUnder(pointed) : -1;
  const { method, label } = tree.frame[cursor];
  const tools = (
    <>
      <ShapeSwitches profile={profile} />
      <ZoomButtons zoom={zoom} step={2} onReset={() => zoomTo(0)} />
    </>
  );
  const axis = axisTop(x)
    .ticks(width / 110)
    .tickSizeOuter(0)
    .tickFormat((value) => (x(value) < 24 || x(value) > width - 24 ? "" : formatCost(Number(value), metric)));
  return (
    <figure className="flames" aria-label="Flame graph">
      {toolbar && createPortal(<Search onChange={setSearch} />, toolbar)}
      {strip && createPortal(tools, strip)}
      <svg className="time-axis" width={width} height={20} aria-hidden="true">
        <g className="axis" transform="translate(0,19)" ref={(g) => void (g && axis(select(g)))} />
      </svg>
      <div
        ref={setPlot}
        className="plot"
        role="application"
        aria-label={`${formatCount(rows, "row")} of calls. Arrow keys move, Enter zooms, Space shows details.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that its name lists
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
      >
        <div style={{ height: Math.max(rows * ROW_HEIGHT, height) }}>
          <canvas
            ref={canvas}
            style={{ width, height }}
            onPointerMove={(event) => setPointed(pointer(event, canvas.current))}
            onPointerLeave={() => setPointed(undefined)}
            onClick={onNode(choose)}
            onDoubleClick={onNode(zoomTo)}
          />
        </div>
      </div>
      {pointed && hovered >= 0 && (
        <div
          role="tooltip"
          className="tooltip"
          style={{ left: pointed[0] + 12, top: pointed[1] + 12, translate: `-${(pointed[0] / width) * 100}% -100%` }}
        >
          <strong>{tree.frame[hovered].label}</strong> {costsOf(tree, hovered, metric)}
        </div>
      )}
      <figcaption className="caption">
        <span role="status" aria-label="Selected call" aria-live="off" className="with-icon clip">
          {method ? <MethodLink method={method} /> : <strong>{label}</strong>} {costsOf(tree, cursor, metric)}
        </span>
        <span className="push clip hint">Width is total {metric.title.toLowerCase()}. Double-click to zoom.</span>
      </figcaption>
    </figure>
  );
}
