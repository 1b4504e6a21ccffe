import { type ReactNode, useEffect } from "react";
import type { Inlining, MethodAction } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { Segments } from "../components/Segments.tsx";
import { LEVELS } from "./history.ts";

const INLINING: { value: Inlining; text: string; title: string }[] = [
  { value: "auto", text: "auto", title: "The compiler decides whether callers inline it" },
  { value: "never", text: "never", title: "Callers that are compiled from now on call it" },
  { value: "always", text: "always", title: "Callers that are compiled from now on inline it, if they can" },
];

/** WhiteBox's controls for one method of a running or paused program. */
export function MethodControls({ method }: { method: number }): ReactNode {
  const controls = useApp(({ methodControls }) => (methodControls?.method === method ? methodControls : undefined));
  useEffect(() => {
    app()
      .controlMethod(method)
      .catch(() => {});
  }, [method]);

  const isExcluded = controls?.levels.length === 0;
  const act = (action: MethodAction): Promise<void> => app().attempt(() => app().controlMethod(method, action));
  const button = (text: string, title: string, action: MethodAction): ReactNode => (
    <button type="button" className="button" title={title} onClick={() => act(action)}>
      {text}
    </button>
  );
  return (
    <div className="method-controls">
      <fieldset className="button-row" aria-label="Compile">
        <span className="tone-muted" aria-hidden>
          Compile at level
        </span>
        {([1, 2, 3, 4] as const).map((level) => (
          <button
            key={level}
            type="button"
            className="button"
            aria-label={`Compile at level ${level}`}
            title={`Level ${level}: ${LEVELS[level]}`}
            onClick={() => act({ kind: "compile", level })}
          >
            {level}
          </button>
        ))}
      </fieldset>
      <div className="button-row">
        {button("Deoptimize", "Drop its code, and all code that has inlined it", { kind: "deoptimize" })}
        <button
          type="button"
          className="button"
          title="Drop its code, and keep it in the interpreter"
          aria-pressed={isExcluded}
          onClick={() => act({ kind: isExcluded ? "clear" : "exclude" })}
        >
          Not compilable
        </button>
        {button("Clear state", "Forget its counters and profile, and make it compilable again", { kind: "clear" })}
      </div>
      <div className="button-row">
        <span className="tone-muted" aria-hidden>
          Inline
        </span>
        <Segments<Inlining>
          label="Inline"
          value={controls?.inlining ?? "auto"}
          options={INLINING}
          onChange={(inlining) => act({ kind: "setInlining", inlining })}
        />
      </div>
    </div>
  );
}
