import { useState } from "react";

export interface Recall {
  remember(text: string): void;
  /** For ArrowUp and ArrowDown. */
  move(key: string): void;
}

/** A prompt's history, oldest first. The caller keeps the list, so that it outlasts the prompt. */
export function useRecall(history: string[], setText: (text: string) => void): Recall {
  const [recalled, setRecalled] = useState(0);
  return {
    remember(text) {
      if (history.at(-1) !== text) history.push(text);
      setRecalled(0);
    },
    move(key) {
      const back = recalled + (key === "ArrowUp" ? 1 : -1);
      if (back < 0 || back > history.length) return;
      setRecalled(back);
      setText(history[history.length - back] ?? "");
    },
  };
}
