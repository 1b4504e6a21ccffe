import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

/** A click waits this long, because a second one would make it a choice of a word. */
const DOUBLE_CLICK_MS = 250;

class Divider extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), { className: "ahead-divider", textContent: "Still to come" });
  }
}

const DIVIDER = new Divider();
const AHEAD = Decoration.mark({ class: "ahead" });

/** From this position on, the text has not been printed yet. */
export const setAhead = StateEffect.define<number>();

const aheadStart = StateField.define<number>({
  create: () => Infinity,
  update(from, { effects, changes, newDoc }) {
    const next =
      effects.find((effect) => effect.is(setAhead))?.value ?? (from === Infinity ? from : changes.mapPos(from));
    return next < newDoc.length ? next : Infinity;
  },
});

const ahead: Extension = [
  aheadStart,
  EditorView.outerDecorations.compute([aheadStart, "doc"], (state) => {
    const from = state.field(aheadStart);
    return from === Infinity ? Decoration.none : Decoration.set(AHEAD.range(from, state.doc.length));
  }),
  EditorView.decorations.compute([aheadStart, "doc"], (state) => {
    const from = state.field(aheadStart);
    if (from === Infinity) return Decoration.none;
    const line = state.doc.lineAt(from);
    const divider = Decoration.widget({ widget: DIVIDER, block: true, side: from === line.from ? -1 : 1 });
    return Decoration.set(divider.range(from === line.from ? from : line.to));
  }),
];

/** Greys out the output that lies ahead, and calls `goTo` with the start of a line that is clicked. */
export function moments(goTo: (position: number) => void): Extension {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return [
    ahead,
    EditorView.domEventHandlers({
      mousedown: () => clearTimeout(timer),
      click({ target, detail }, view) {
        const element = (target as Element).closest(".cm-line");
        if (!element?.textContent || detail > 1 || !getSelection()?.isCollapsed) return;
        timer = setTimeout(goTo, DOUBLE_CLICK_MS, view.posAtDOM(element));
      },
    }),
  ];
}
