export type PanelName =
  | "Files"
  | "Source"
  | "Bytecode"
  | "Threads and stack"
  | "Variables"
  | "Console"
  | "Timeline"
  | "Diagram"
  | "Problems"
  | "Tests"
  | "Breakpoints"
  | "Frame pops"
  | "Events"
  | "Classes"
  | "HotSwap"
  | "Profiler"
  | "Heap"
  | "Races"
  | "Compiler";

/** What takes the keyboard in a panel, best first. */
const TARGETS = [
  ".input-line input",
  ".rows",
  ".versions [aria-selected=true]",
  "textarea:enabled",
  ".cm-content",
  ".diagram",
  ".track-handle",
  ".strip :is(select, [aria-checked=true])",
  ".table-scroller button",
];

export function focusPanel(name: PanelName, preferred?: string): void {
  // The panel may be a tab that is only now being drawn.
  requestAnimationFrame(() => {
    const panel = document.querySelector<HTMLElement>(`[data-panel="${name}"]`);
    const target = (preferred ? [preferred] : TARGETS)
      .map((selector) => panel?.querySelector<HTMLElement>(selector))
      .find(Boolean);
    (target ?? panel)?.focus();
  });
}
