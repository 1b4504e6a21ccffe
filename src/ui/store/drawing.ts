import type { AppStore } from "./state.ts";

/** Nothing is kept from the screen for longer. */
const HOLD_MS = 50;

export interface Drawing {
  /** As the store's own, but silent while drawing is held. */
  subscribe(listener: () => void): () => void;
  /** Handles a key. One that comes while a step is not yet drawn waits for that, so fast stepping loses none. */
  onKey(action: () => void): void;
}

/**
 * A step changes the store three times: the program runs, pauses, and has its frame read. Drawing the first two would
 * double the time to the third, as the browser holds the worker's messages back until it has painted a key's effect.
 */
export function pacedDrawing(store: AppStore): Drawing {
  const listeners = new Set<() => void>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let inKey = false;
  let waitingKey: (() => void) | undefined;

  function draw(): void {
    clearTimeout(timer);
    timer = undefined;
    for (const listener of listeners) listener();
    const action = waitingKey;
    waitingKey = undefined;
    if (action) setTimeout(onKey, 0, action);
  }

  function onKey(action: () => void): void {
    if (timer !== undefined) {
      waitingKey = action;
      return;
    }
    inKey = true;
    action();
    inKey = false;
  }

  store.subscribe(({ phase, pause, selected }, before) => {
    const moves = inKey && before.phase === "paused" && phase === "running";
    if (moves || (pause && pause !== before.pause)) timer ??= setTimeout(draw, HOLD_MS);
    else if (timer === undefined || selected !== before.selected) draw();
  });

  return {
    onKey,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
