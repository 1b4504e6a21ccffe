import { ChevronRight, Glasses, LoaderCircle, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { app, useApp } from "../app-store.ts";
import { ToolButton } from "../components/buttons.tsx";
import { useRecall } from "../components/recall.ts";

/** What was evaluated in this tab, oldest first. */
const history: string[] = [];

export function EvaluateBox(): ReactNode {
  const stands = useApp((state) => state.selected !== undefined);
  const evaluating = useApp((state) => state.evaluating);
  const note = useApp((state) => state.evaluationNote);
  const [text, setText] = useState("");
  const recall = useRecall(history, setText);

  function addWatch(): void {
    app().setWatches([...app().watches, text]);
    setText("");
  }

  function evaluate(): void {
    recall.remember(text);
    // A faulty expression stays, to be corrected. The store shows why it failed.
    const clear = (): void => setText((now) => (now === text ? "" : now));
    app()
      .evaluate(text)
      .then(clear, () => {});
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, altKey, nativeEvent } = event;
    if (key === "Enter" && !shiftKey && !nativeEvent.isComposing) {
      if (text.trim()) (altKey || !stands ? addWatch : evaluate)();
    } else if ((key === "ArrowUp" || key === "ArrowDown") && !text.includes("\n")) {
      recall.move(key);
    } else if (key === "Escape") app().cancelEvaluation();
    else return;
    event.preventDefault();
  }

  return (
    <>
      <div className="evaluate-box">
        {evaluating ? <LoaderCircle role="progressbar" aria-label="Evaluating" /> : <ChevronRight aria-hidden />}
        <textarea
          rows={Math.min(text.split("\n").length, 6)}
          wrap="off"
          className="code"
          aria-label="Expression"
          placeholder={stands ? "Evaluate an expression" : "Add a watch"}
          spellCheck={false}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            if (target.value === "" && note) app().cancelEvaluation();
          }}
          onKeyDown={onKeyDown}
        />
        {evaluating ? (
          <ToolButton
            icon={Square}
            label="Cancel the evaluation"
            shortcut="Esc"
            onClick={() => app().cancelEvaluation()}
          />
        ) : (
          <ToolButton
            icon={Glasses}
            label="Add as a watch"
            shortcut="Alt+Enter"
            disabled={!text.trim()}
            onClick={addWatch}
          />
        )}
      </div>
      {note && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: javac's message may need scrolling
        <p role="alert" tabIndex={0} className={`evaluation-note preserve tone-${note.tone}`}>
          {note.text}
        </p>
      )}
    </>
  );
}
