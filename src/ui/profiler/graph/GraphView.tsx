import { sum } from "d3-array";
import { Focus, FoldHorizontal, Network } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { app } from "../../app-store.ts";
import { ToolButton } from "../../components/buttons.tsx";
import { useSize, useThrottled } from "../../components/hooks.ts";
import { EmptyState } from "../../components/Pane.tsx";
import { Segments } from "../../components/Segments.tsx";
import { useZoom, ZoomButtons } from "../../components/zoom.tsx";
import type { AppState } from "../../store/state.ts";
import { openMethod } from "../MethodLink.tsx";
import { methodKey } from "../methods.ts";
import { formatShare } from "../metric.ts";
import { wholeCost } from "../tree.ts";
import { Search, type ViewProps } from "../view.tsx";
import { foldGraph, groupsOf, type Level, readableLevel } from "./fold.ts";
import { GraphBox } from "./GraphBox.tsx";
import { Legend } from "./Legend.tsx";
import { Lines } from "./Lines.tsx";
import type { CallGraph } from "./model.ts";
import { boxOf, centredOn, fitted, isInView, neighbour, type Placed, sceneOf } from "./scene.ts";
import "./graph.css";

const LEVELS: { value: Level; text: string }[] = [
  { value: "method", text: "Methods" },
  { value: "class", text: "Classes" },
  { value: "package", text: "Packages" },
];
const LEAST_SCALE = 0.3;

const selectGraph = ({ callGraph }: AppState): CallGraph => callGraph;

export function GraphView(props: ViewProps): ReactNode {
  const graph = useThrottled(selectGraph, 250);
  if (graph.nodes.length > 0) return <Graph key={graph.restarts} {...props} graph={graph} />;
  return <EmptyState icon={Network}>The call graph grows here, once a root's class is loaded.</EmptyState>;
}

function Graph({ graph, profile, metric, toolbar, strip }: ViewProps & { graph: CallGraph }): ReactNode {
  const [chosenLevel, setLevel] = useState<Level>();
  const [open, setOpen] = useState<ReadonlyMap<string, boolean>>(new Map());
  /** A node's id, so that the cursor stays with a method as that is folded and unfolded. */
  const [cursorNode, setCursorNode] = useState<number>();
  /** The id of a node that is shown with its callers and callees alone. */
  const [focus, setFocus] = useState<number>();
  /** The view follows the graph's growth, until the user moves it. */
  const [following, setFollowing] = useState(true);
  const [plot, setPlot] = useState<HTMLDivElement | null>(null);
  const id = useId();
  const size = useSize(plot);
  const zoom = useZoom(plot, LEAST_SCALE, 2);
  zoom.behaviour.on("zoom.user", ({ sourceEvent }) => sourceEvent && setFollowing(false));
  const { transform } = zoom;

  const level = useMemo(() => chosenLevel ?? readableLevel(graph), [chosenLevel, graph]);
  const scene = useMemo(() => sceneOf(foldGraph(graph, level, open), focus), [graph, level, open, focus]);
  const { boxes } = scene;
  const cursor = useMemo(() => boxOf(boxes, cursorNode), [boxes, cursorNode]);
  const current: Placed | undefined = boxes[cursor];
  const costs = useMemo(() => {
    const rows = new Map(profile.methods.map((row) => [methodKey(row), row]));
    const whole = wholeCost(profile, metric);
    return boxes.map(({ members }) => {
      const own = [...new Set(members.map(methodKey))].map((key) => rows.get(key));
      return {
        calls: sum(own, (row) => row?.calls),
        share: formatShare(
          sum(own, (row) => row?.[metric.self]),
          whole,
        ),
      };
    });
  }, [boxes, profile, metric]);

  useEffect(() => {
    if (following && size.width > 0) zoom.moveTo(fitted(scene, size));
  }, [following, scene, size]);

  useEffect(() => {
    const view = following ? fitted(scene, size) : transform;
    if (!current || isInView(current, view, size, true)) return;
    setFollowing(false);
    zoom.moveTo(centredOn(current, view.k, size));
  }, [cursorNode, open, focus, size]);

  function choose(box: Placed, details: boolean): void {
    setCursorNode(box.members[0].id);
    if (box.level === "method" && details) app().selectMethod(box.members[0]);
  }

  function activate(box: Placed): void {
    if (box.level === "method") openMethod(box.members[0]);
    else setOpen(new Map(open).set(box.key, true));
  }

  function fold(): void {
    if (!current || current.level === "package") return;
    setOpen(new Map(open).set(groupsOf(current.members[0])[current.level === "method" ? "class" : "package"], false));
  }

  /** On the box that is in focus already, or on none, it brings the whole graph back. */
  function refocus(): void {
    setFocus(current && cursor !== boxOf(boxes, focus) ? cursorNode : undefined);
    setFollowing(true);
  }

  function find(text: string): void {
    const node = text && graph.nodes.find((other) => `${other.class}.${other.method}`.toLowerCase().includes(text));
    if (!node) return;
    setCursorNode(node.id);
    if (focus !== undefined) setFocus(node.id);
    app().selectMethod(node);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const next = neighbour(scene, Math.max(cursor, 0), event.key);
    if (next !== undefined) choose(boxes[current ? next : 0], app().selectedMethod !== undefined);
    else if (event.key === "Backspace") fold();
    else if (event.key === "n") refocus();
    else if (current && event.key === " ") choose(current, true);
    else if (current && (event.key === "Enter" || event.key === "F4")) activate(current);
    else return;
    event.preventDefault();
  }

  function onClick({ target, detail: clicks }: MouseEvent): void {
    // The first of two clicks opens the details, which may move another box under the pointer.
    if (clicks > 1) return void (clicks === 2 && current && activate(current));
    const index = (target as Element).closest<HTMLElement>("[data-index]")?.dataset.index;
    if (index) choose(boxes[Number(index)], true);
    else setCursorNode(undefined);
  }

  const shown = boxes.map((box, index) => index === cursor || isInView(box, transform, size));

  const tools = (
    <>
      <Segments
        label="Fold into"
        value={level}
        options={LEVELS}
        onChange={(chosen) => {
          setLevel(chosen);
          setOpen(new Map());
          setFollowing(true);
        }}
      />
      <ToolButton
        icon={Focus}
        label={
          focus !== undefined && (!current || cursor === 0)
            ? "Show all methods again"
            : "Show only its callers and callees"
        }
        shortcut="N"
        className={focus === undefined ? "" : "tone-accent"}
        disabled={!current && focus === undefined}
        onClick={refocus}
      />
      <ToolButton
        icon={FoldHorizontal}
        label={current?.level === "class" ? "Fold its package" : "Fold its class"}
        shortcut="Backspace"
        disabled={!current || current.level === "package" || current.members[0].role !== "method"}
        onClick={fold}
      />
      <ZoomButtons
        zoom={{
          ...zoom,
          scaleBy: (factor) => {
            setFollowing(false);
            zoom.scaleBy(factor);
          },
        }}
        step={1.4}
        onReset={() => {
          const whole = fitted(scene, size, LEAST_SCALE);
          setFollowing(whole.k === fitted(scene, size).k);
          zoom.moveTo(whole);
        }}
      />
    </>
  );
  return (
    <figure className="call-graph">
      {toolbar && createPortal(<Search onChange={find} />, toolbar)}
      {strip && createPortal(tools, strip)}
      <div
        ref={setPlot}
        className="plot"
        role="listbox"
        aria-label="Call graph"
        aria-activedescendant={current && `${id}-${cursor}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onWheel={({ ctrlKey, metaKey, deltaX, deltaY }) => {
          if (ctrlKey || metaKey) return;
          setFollowing(false);
          zoom.moveTo(transform.translate(-deltaX / transform.k, -deltaY / transform.k));
        }}
      >
        <div
          className="scene"
          style={{ transform: `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})` }}
        >
          <Lines scene={scene} shown={shown} cursor={cursor} all={focus !== undefined} />
          {boxes.map(
            (box, index) =>
              shown[index] && (
                <GraphBox
                  key={box.key}
                  id={`${id}-${index}`}
                  index={index}
                  box={box}
                  selected={index === cursor}
                  {...costs[index]}
                />
              ),
          )}
        </div>
      </div>
      <Legend graph={graph} />
    </figure>
  );
}
