import { create } from "zustand";
import type { TestTarget } from "./discovery.ts";

/** The gutter's menu, which CodeMirror opens and React draws. */
export const useTestMenu = create<{ open?: { target: TestTarget; anchor: DOMRect } }>(() => ({}));
