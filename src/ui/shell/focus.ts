export type PanelName =
  | "Files"
  | "Source"
  | "Bytecode"
  | "Threads and stack"
  | "Variables"
  | "Console"
  | "Problems"
  | "Breakpoints"
  | "Frame pops"
  | "Events"
  | "Classes"
  | "Profiler";

/** What takes the keyboard in a panel, best first. */
const TARGETS = [
  "textarea:enabled",
  ".cm-content",
  ".rows",
  ".strip :is(select, [aria-checked=true])",
  ".table-scroller button",
];

export function focusPanel(name: PanelName): void {
  // The panel may be a tab that is only now being drawn.
  requestAnimationFrame(() => {
    const panel = document.querySelector<HTMLElement>(`[data-panel="${name}"]`);
    const target = TARGETS.map((selector) => panel?.querySelector<HTMLElement>(selector)).find(Boolean);
    (target ?? panel)?.focus();
  });
}
