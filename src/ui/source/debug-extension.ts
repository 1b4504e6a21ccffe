import { type Extension, type Range, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  lineNumbers,
  WidgetType,
} from "@codemirror/view";
import type { Marks } from "./marks.ts";

export const setMarks = StateEffect.define<Marks>();

class Marker extends GutterMarker {
  constructor(classes: string) {
    super();
    this.elementClass = classes;
  }

  override eq(other: Marker): boolean {
    return other.elementClass === this.elementClass;
  }
}

class InlineValue extends WidgetType {
  readonly text: string;

  constructor(text: string) {
    super();
    this.text = text;
  }

  override eq(other: InlineValue): boolean {
    return other.text === this.text;
  }

  /** CSS draws the text, which keeps it out of the file's text for a screen reader and the browser's search. */
  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = "inline-value";
    element.ariaHidden = "true";
    element.dataset.text = this.text;
    return element;
  }
}

interface Drawn {
  markers: RangeSet<GutterMarker>;
  decorations: DecorationSet;
}

function draw({ breakpoints, execution, values }: Marks, doc: Text): Drawn {
  const markers: Range<GutterMarker>[] = [];
  const decorations: Range<Decoration>[] = [];
  for (const [line, look] of breakpoints) {
    if (line <= doc.lines) markers.push(new Marker(`breakpoint ${look}`).range(doc.line(line).from));
  }
  if (execution && execution.line <= doc.lines) {
    const { from } = doc.line(execution.line);
    const look = execution.caller ? "execution caller" : "execution";
    markers.push(new Marker(look).range(from));
    decorations.push(Decoration.line({ class: look, attributes: { "aria-current": "step" } }).range(from));
  }
  for (const [line, text] of values) {
    decorations.push(Decoration.widget({ widget: new InlineValue(text), side: 1 }).range(doc.line(line).to));
  }
  return { markers: RangeSet.of(markers, true), decorations: Decoration.set(decorations, true) };
}

const drawn = StateField.define<Drawn>({
  create: () => ({ markers: RangeSet.empty, decorations: Decoration.none }),
  update({ markers, decorations }, { effects, changes, newDoc }) {
    const marks = effects.findLast((effect) => effect.is(setMarks));
    return marks ? draw(marks.value, newDoc) : { markers: markers.map(changes), decorations: decorations.map(changes) };
  },
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

/** Line numbers, with breakpoints, the paused line and values. A click anywhere in the gutter toggles a breakpoint. */
export function debugExtension(onGutterClick: (line: number) => void): Extension {
  const domEventHandlers = {
    mousedown(view: EditorView, { from }: BlockInfo, event: Event): boolean {
      if ((event as MouseEvent).button !== 0) return false;
      onGutterClick(view.state.doc.lineAt(from).number);
      return true;
    },
  };
  const markers = (view: EditorView): RangeSet<GutterMarker> => view.state.field(drawn).markers;
  return [
    drawn,
    gutter({ class: "debug-gutter", markers, renderEmptyElements: true, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
  ];
}
