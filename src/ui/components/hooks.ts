import { useEffect, useState } from "react";
import { app, store } from "../app-store.ts";
import type { AppState } from "../store/state.ts";

/** A part of the state that may change at every frame and is costly to draw, taken at most once in `intervalMs`. */
export function useThrottled<T>(select: (state: AppState) => T, intervalMs: number): T {
  const [value, setValue] = useState(() => select(app()));
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let taken: T | undefined;
    function take(): void {
      timer = undefined;
      if (select(app()) === taken) return;
      taken = select(app());
      setValue(taken);
      timer = setTimeout(take, intervalMs);
    }
    take();
    const unsubscribe = store.subscribe(() => timer === undefined && take());
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [select, intervalMs]);
  return value;
}

/** The size of an element in whole pixels, as it changes. */
export function useSize(element: Element | null): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
