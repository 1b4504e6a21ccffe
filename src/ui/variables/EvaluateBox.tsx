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
  const undone = useApp((state) => state.undone);
  const [text, setText] = useState("");
  const recall = useRecall(history, setText);

  function addWatch(): void {
    app().setWatches([...app().watches, text]);
    setText("");
  }

  function evaluate(keepEffects: boolean): void {
    recall.remember(text);
    // A faulty expression stays, to be corrected. The store shows why it failed.
    const clear = (): void => setText((now) => (now === text ? "" : now));
    const evaluation = (): Promise<void> =>
      app()
        .evaluate(text, { keepEffects })
        .then(clear, () => {});
    void (keepEffects ? app().afterWarning(evaluation) : evaluation());
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, altKey, nativeEvent } = event;
    if (key === "Enter" && (altKey || !shiftKey) && !nativeEvent.isComposing) {
      if (text.trim() && stands && altKey === shiftKey) evaluate(altKey);
      else if (text.trim()) addWatch();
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
      {undone !== undefined && <UndoneNote expression={undone} />}
    </>
  );
}

function UndoneNote({ expression }: { expression: string }): ReactNode {
  // The store shows why it failed.
  const keep = (): unknown =>
    app()
      .evaluate(expression, { keepEffects: true })
      .catch(() => {});
  return (
    <p className="undone-note with-icon tone-muted small">
      <span className="clip">Any effects were undone.</span>
      <button
        type="button"
        className="link push"
        title="Evaluates it again, for good (Alt+Shift+Enter)"
        onClick={() => app().afterWarning(keep)}
      >
        Keep its effects
      </button>
    </p>
  );
}
