import { ChevronRight, SquareTerminal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { EmptyState } from "../components/Pane.tsx";
import { useRecall } from "../components/recall.ts";
import { isLive } from "../store/session.ts";
import { completed, completionsOf } from "./completion.ts";
import "./prompt.css";

/** What was typed in this tab. */
const history: string[] = [];

export function Prompt(): ReactNode {
  const exchanges = useApp((state) => state.exchanges);
  const live = useApp(isLive);
  const last = useRef<HTMLDivElement>(null);
  const log = useRef<HTMLDivElement>(null);

  // An answer is read from its start, where a histogram has its largest classes.
  useEffect(() => {
    if (log.current && last.current) log.current.scrollTop = last.current.offsetTop;
  }, [exchanges]);

  return (
    <>
      {exchanges.length === 0 ? (
        <EmptyState icon={SquareTerminal} sampleId="leak">
          {live
            ? "Ask the VM as jcmd would: type a command, or help for the list."
            : "jcmd's commands ask a running or paused program about its threads, heap and code: press Run."}
        </EmptyState>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div role="log" aria-label="Command output" tabIndex={0} className="exchanges code" ref={log}>
          {exchanges.map(({ id, line, answer }, index) => (
            <div key={id} ref={index === exchanges.length - 1 ? last : undefined}>
              <div className="asked">{line}</div>
              <pre className={answer?.failed ? "tone-error failed" : undefined}>{answer?.text ?? "…"}</pre>
            </div>
          ))}
        </div>
      )}
      {live && <CommandLine />}
    </>
  );
}

function CommandLine(): ReactNode {
  const commands = useApp((state) => state.diagnosticCommands);
  const [text, setText] = useState("");
  const recall = useRecall(history, setText);
  const field = useRef<HTMLInputElement>(null);
  const completions = completionsOf(text, commands);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, nativeEvent } = event;
    if (key === "Enter" && !nativeEvent.isComposing && text.trim()) {
      recall.remember(text);
      setText("");
      // The log shows why it failed.
      app()
        .afterWarning(() => app().runCommand(text))
        .catch(() => {});
    } else if (key === "ArrowUp" || key === "ArrowDown") recall.move(key);
    // With nothing to complete, Tab leaves the line.
    else if (key === "Tab" && !shiftKey && completed(text, completions) !== text) setText(completed(text, completions));
    else return;
    event.preventDefault();
  }

  function choose(line: string): void {
    setText(line);
    field.current?.focus();
  }

  return (
    <>
      {completions.length > 0 && (
        <ul className="completions" aria-label="Completions">
          {completions.map(({ name, description, line }) => (
            <li key={name}>
              <button type="button" className="code" tabIndex={-1} title={description} onClick={() => choose(line)}>
                {name}
              </button>
              {completions.length === 1 && <span className="tone-muted"> {description}</span>}
            </li>
          ))}
        </ul>
      )}
      <div className="input-line">
        <ChevronRight aria-hidden />
        <input
          ref={field}
          aria-label="Diagnostic command"
          placeholder="A command. Tab completes, and ↑ recalls"
          autoComplete="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
    </>
  );
}
