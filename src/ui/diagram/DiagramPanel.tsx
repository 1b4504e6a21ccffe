import { Scan, Workflow, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import type { Diagram } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { useSize } from "../components/hooks.ts";
import { EmptyState } from "../components/Pane.tsx";
import { scrollTo } from "../components/scroll-to.ts";
import { formatCount } from "../format.ts";
import { whilePaused } from "../store/stack.ts";
import { ValueText } from "../variables/ValueText.tsx";
import { type Box, type Drawing, layOut } from "./layout.ts";
import "./diagram.css";

const LIMITS = { maxFrames: 10, maxObjects: 60, maxChildren: 16 };
/** Fitting never makes the text smaller than this. The rest is scrolled to. */
const SMALLEST_FIT = 0.8;

/** Asked for only while it is shown. */
function useDiagram(): { diagram?: Diagram; drawing?: Drawing } {
  const selected = useApp((state) => state.selected);
  const [shown, setShown] = useState<ReturnType<typeof useDiagram>>({});
  useEffect(() => {
    if (!selected) return setShown({});
    void whilePaused(app, () => app().ask("diagram", { thread: selected.thread, ...LIMITS })).then((diagram) => {
      if (diagram && app().selected === selected)
        setShown(({ drawing }) => ({ diagram, drawing: layOut(diagram, drawing) }));
    });
  }, [selected]);
  return shown;
}

export function DiagramPanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const { diagram, drawing } = useDiagram();
  const largest = useApp(({ presenting }) => (presenting ? 1.4 : 1));
  const [frame, setFrame] = useState<HTMLElement | null>(null);
  const room = useSize(frame);
  const [chosen, setChosen] = useState<number>();
  if (!diagram || !drawing) {
    return (
      <EmptyState icon={Workflow} sampleId="links">
        Frames and objects show here as boxes and arrows when the program pauses.
      </EmptyState>
    );
  }

  // In tenths, so that the picture does not twitch at each step.
  const fitting = Math.floor(Math.min(room.width / drawing.width, room.height / drawing.height) * 10) / 10;
  const scale = chosen ?? Math.min(Math.max(fitting, SMALLEST_FIT), largest);
  const { omitted } = diagram;
  const missing = [
    omitted.frames > 0 && formatCount(omitted.frames, "more frame"),
    omitted.objects && "farther objects",
  ].filter(Boolean);
  const tools = (
    <>
      {missing.length > 0 && <span className="tone-muted small">Not drawn: {missing.join(" and ")}</span>}
      <ToolButton icon={ZoomOut} label="Zoom out" onClick={() => setChosen(Math.max(scale / 1.25, 0.25))} />
      <ToolButton icon={ZoomIn} label="Zoom in" onClick={() => setChosen(Math.min(scale * 1.25, 3))} />
      <ToolButton
        icon={Scan}
        label="Fit the diagram"
        disabled={chosen === undefined}
        onClick={() => setChosen(undefined)}
      />
    </>
  );
  return (
    <div className="fill" ref={setFrame}>
      {toolbar && createPortal(tools, toolbar)}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it */}
      <figure className="diagram" aria-label="Frames and objects" tabIndex={0}>
        <Picture drawing={drawing} scale={scale} />
      </figure>
    </div>
  );
}

function Picture({ drawing: { boxes, arrows, width, height }, scale }: { drawing: Drawing; scale: number }): ReactNode {
  const depth = useApp(({ selected }) => selected?.frame.depth);
  const [pointed, setPointed] = useState<string>();
  return (
    <div className="picture code" style={{ width, height, zoom: scale }}>
      {boxes.map((box) => {
        const current = "frame" in box.subject && box.subject.frame.depth === depth;
        return <BoxView key={box.key} box={box} current={current} onPoint={setPointed} />;
      })}
      <svg width={width} height={height} aria-hidden>
        <marker
          id="arrowhead"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" />
        </marker>
        {arrows.map(({ key, from, to, path, changed }) => (
          <path
            key={key}
            d={path}
            className={from === pointed || to === pointed ? "pointed" : changed ? "changed" : undefined}
            markerEnd="url(#arrowhead)"
          />
        ))}
      </svg>
    </div>
  );
}

function follow({ subject, title }: Box): unknown {
  const { selected, selectFrame, inspect, openDeclaration } = app();
  if ("object" in subject) return inspect(title, subject.object);
  return "className" in subject
    ? openDeclaration(subject.className)
    : selected && selectFrame(selected.thread, subject.frame);
}

const keepInView = (element: HTMLElement | null): void => scrollTo(element?.closest(".diagram"), element);

function BoxView({
  box,
  current,
  onPoint,
}: {
  box: Box;
  current: boolean;
  onPoint(key: string | undefined): void;
}): ReactNode {
  const { key, title, subject, slots, more, cellWidth, x: left, y: top, width, height } = box;
  return (
    <fieldset
      ref={current ? keepInView : undefined}
      aria-label={title}
      className={`diagram-box ${"object" in subject ? "object" : "frame"} ${current ? "current" : ""}`}
      style={{ left, top, width, height }}
      onPointerEnter={() => onPoint(key)}
      onPointerLeave={() => onPoint(undefined)}
    >
      <button type="button" className="clip" aria-current={current} onClick={() => follow(box)}>
        {title}
      </button>
      <ul className={cellWidth ? "cells" : undefined}>
        {slots.map(({ name, value, changed, points }, index) => (
          <li key={index} className={changed ? "changed" : undefined} style={{ width: cellWidth }}>
            <span className="slot-name clip">{cellWidth ? index : name}</span>{" "}
            {points ? (
              <span role="img" aria-label={`points to ${value.text}`} title={value.text} className="arrow-tail" />
            ) : (
              <span className="clip">
                <ValueText value={value} />
              </span>
            )}
          </li>
        ))}
        {more > 0 && <li className="more">+{more.toLocaleString("en")}</li>}
      </ul>
    </fieldset>
  );
}
