import { ChevronRight, CircleAlert, Eraser, Terminal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { app, store, useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { formatCount } from "../format.ts";
import { mountOutput } from "./output-view.ts";
import "./console.css";

export function ConsolePanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const empty = useApp(({ log }) => log.start === log.end);
  const dropped = useApp(({ log }) => log.droppedLines);
  const phase = useApp((state) => state.phase);
  const outcome = useApp((state) => state.outcome);
  const mount = useCallback((parent: HTMLDivElement) => mountOutput(parent, store), []);

  const tools = (
    <>
      {dropped > 0 && <span className="tone-muted small">{formatCount(dropped, "earlier line")} dropped</span>}
      <CommandButton id="clearConsole" icon={Eraser} />
    </>
  );
  const blank = empty && phase === "idle";
  return (
    <>
      {toolbar && createPortal(tools, toolbar)}
      <div className="editor output" ref={mount} hidden={blank} />
      {blank && outcome?.kind === "refused" && (
        <div role="alert" className="fill tone-error">
          <EmptyState icon={CircleAlert}>{outcome.message}</EmptyState>
        </div>
      )}
      {blank && outcome?.kind !== "refused" && (
        <EmptyState icon={Terminal} sampleId="calculator">
          {outcome?.kind === "exited"
            ? "The program has ended, and there is no output to show."
            : "What the program prints shows here, and you type its input here: press Run."}
        </EmptyState>
      )}
      {(phase === "running" || phase === "paused") && <InputLine />}
    </>
  );
}

function InputLine(): ReactNode {
  const waiting = useApp((state) => state.waitingForInput);
  const ended = useApp((state) => state.inputEnded);
  const [text, setText] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    // Someone who is editing keeps the keyboard.
    if (waiting && app().edits.size === 0 && !app().dialog) field.current?.focus();
  }, [waiting]);

  function endInput(): void {
    app().endInput(text);
    setText("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
      app().sendInput(text);
      setText("");
    } else if (event.key === "d" && event.ctrlKey) endInput();
    else return;
    event.preventDefault();
  }

  const prompt = waiting ? "The program is waiting: type a line and press Enter" : "Standard input";
  return (
    <div className={waiting ? "input-line waiting" : "input-line"}>
      <ChevronRight aria-hidden />
      {/* A text area, because an input would lose the line breaks of a paste. */}
      <textarea
        ref={field}
        rows={1}
        aria-label="Standard input"
        placeholder={ended ? "The input has ended" : prompt}
        spellCheck={false}
        disabled={ended}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <button type="button" className="tool-button" disabled={ended} onClick={endInput}>
        End input <kbd aria-hidden>Ctrl+D</kbd>
      </button>
    </div>
  );
}
