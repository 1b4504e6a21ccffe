import { ChevronRight, CircleAlert, Eraser, Terminal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { app, store, useApp } from "../app-store.ts";
import { CommandButton } from "../components/buttons.tsx";
import { EmptyState } from "../components/Pane.tsx";
import { Segments } from "../components/Segments.tsx";
import { formatCount } from "../format.ts";
import { Prompt } from "../prompt/Prompt.tsx";
import type { ConsoleView } from "../store/console.ts";
import { isLive } from "../store/session.ts";
import { standsInRecording } from "../timeline/commands.ts";
import { mountOutput } from "./output-view.ts";
import "./console.css";

const VIEWS: { value: ConsoleView; text: string; title: string }[] = [
  { value: "output", text: "Program", title: "The program's output and input" },
  { value: "commands", text: "jcmd", title: "Diagnostic commands" },
];

export function ConsolePanel({ toolbar }: { toolbar: HTMLElement | null }): ReactNode {
  const view = useApp((state) => state.consoleView);
  const dropped = useApp(({ log }) => (view === "output" ? log.droppedLines : 0));
  const tools = (
    <>
      {dropped > 0 && <span className="tone-muted small clip">{formatCount(dropped, "earlier line")} dropped</span>}
      <Segments<ConsoleView> label="Console" value={view} options={VIEWS} onChange={(to) => app().showConsole(to)} />
      <CommandButton id="clearConsole" icon={Eraser} />
    </>
  );
  return (
    <>
      {toolbar && createPortal(tools, toolbar)}
      {view === "output" ? <ProgramConsole /> : <Prompt />}
    </>
  );
}

function ProgramConsole(): ReactNode {
  const blank = useApp(({ log, phase }) => log.start === log.end && phase === "idle");
  const live = useApp(isLive);
  const outcome = useApp((state) => state.outcome);
  const travels = useApp(standsInRecording);
  const mount = useCallback((parent: HTMLDivElement) => mountOutput(parent, store), []);
  return (
    <>
      <div className={travels ? "editor output travels" : "editor output"} ref={mount} hidden={blank} />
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
      {live && <InputLine />}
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

  function send(action: (text: string) => void): void {
    void app().afterWarning(() => {
      action(text);
      setText("");
    });
  }

  const endInput = (): void => send(app().endInput);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) send(app().sendInput);
    else if (event.key === "d" && event.ctrlKey) endInput();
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
