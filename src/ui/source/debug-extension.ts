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
import { optionsOf } from "../breakpoints/describe.ts";
import type { Breakpoint } from "../store/breakpoints.ts";
import type { AppState } from "../store/state.ts";
import { isClassFile } from "../workspace/paths.ts";
import { type BreakpointMark, breakpointMarks, type Marks } from "./marks.ts";
import { lambdasOn } from "./syntax.ts";

export const setMarks = StateEffect.define<Marks>();

class Marker extends GutterMarker {
  readonly title: string;

  constructor(classes: string, title = "") {
    super();
    this.elementClass = classes;
    this.title = title;
    if (title) this.toDOM = () => Object.assign(document.createElement("span"), { title });
  }

  override eq(other: Marker): boolean {
    return other.elementClass === this.elementClass && other.title === this.title;
  }
}

/** Drawn by CSS, which keeps it out of the file's text for a screen reader and the browser's search. */
class Ornament extends WidgetType {
  readonly attributes: Record<string, string>;
  readonly onPress: (() => void) | undefined;

  constructor(attributes: Record<string, string>, onPress?: () => void) {
    super();
    this.attributes = attributes;
    this.onPress = onPress;
  }

  override eq(other: Ornament): boolean {
    return !this.onPress && JSON.stringify(other.attributes) === JSON.stringify(this.attributes);
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.ariaHidden = "true";
    for (const [name, value] of Object.entries(this.attributes)) element.setAttribute(name, value);
    element.onclick = this.onPress ?? null;
    return element;
  }
}

function breakpointMarker({ breakpoint, look }: BreakpointMark): Marker {
  const { kind, log, condition, hitCount, thread } = breakpoint;
  const shape = kind === "method" || kind === "field" ? "member" : "";
  const sign = log !== undefined ? "logs" : condition || hitCount || thread ? "conditional" : "";
  return new Marker(`breakpoint ${look} ${shape} ${sign}`, optionsOf(breakpoint));
}

/** A dot for each place on a line with lambdas. A click makes it the only one that stops, or gives back the others. */
function lambdaChoices(breakpoint: Breakpoint, doc: Text, app: () => AppState): Range<Decoration>[] {
  if (breakpoint.kind || !breakpoint.enabled) return [];
  const lambdas = lambdasOn(doc, breakpoint.line);
  if (lambdas.length === 0) return [];
  const line = doc.line(breakpoint.line);
  const chosen = (breakpoint.lambda ?? 0) > lambdas.length ? undefined : breakpoint.lambda;
  return [line.from + line.text.search(/\S/), ...lambdas.map(({ from }) => from)].map((offset, lambda) => {
    const title =
      chosen === lambda
        ? "Stop everywhere on the line"
        : `Stop only ${lambda ? "in this lambda" : "outside the lambdas"}`;
    const choose = (): void => app().putBreakpoint({ ...breakpoint, lambda: chosen === lambda ? undefined : lambda });
    const look = (chosen ?? lambda) === lambda ? "line-place stops" : "line-place";
    return Decoration.widget({ widget: new Ornament({ class: look, title }, choose), side: -1 }).range(offset);
  });
}

interface Drawn {
  markers: RangeSet<GutterMarker>;
  decorations: DecorationSet;
}

function draw({ breakpoints, execution, values }: Marks, doc: Text, app: () => AppState): Drawn {
  const markers: Range<GutterMarker>[] = [];
  const decorations: Range<Decoration>[] = [];
  for (const [line, mark] of breakpoints) {
    if (line > doc.lines) continue;
    markers.push(breakpointMarker(mark).range(doc.line(line).from));
    decorations.push(...lambdaChoices(mark.breakpoint, doc, app));
  }
  if (execution && execution.line <= doc.lines) {
    const { from } = doc.line(execution.line);
    const look = execution.caller ? "execution caller" : "execution";
    markers.push(new Marker(look).range(from));
    decorations.push(Decoration.line({ class: look, attributes: { "aria-current": "step" } }).range(from));
  }
  for (const [line, text] of values) {
    const widget = new Ornament({ class: "inline-value", "data-text": text });
    decorations.push(Decoration.widget({ widget, side: 1 }).range(doc.line(line).to));
  }
  return { markers: RangeSet.of(markers, true), decorations: Decoration.set(decorations, true) };
}

/** Line numbers, with breakpoints, the paused line and values. A click anywhere in the gutter toggles a breakpoint. */
export function debugExtension(app: () => AppState, path: string): Extension {
  const drawn = StateField.define<Drawn>({
    create: () => ({ markers: RangeSet.empty, decorations: Decoration.none }),
    update({ markers, decorations }, { effects, changes, newDoc }) {
      const marks = effects.findLast((effect) => effect.is(setMarks));
      return marks
        ? draw(marks.value, newDoc, app)
        : { markers: markers.map(changes), decorations: decorations.map(changes) };
    },
    provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
  });
  const domEventHandlers = {
    mousedown({ state: { doc } }: EditorView, { from }: BlockInfo, event: Event): boolean {
      const { button, ctrlKey } = event as MouseEvent;
      if (button !== 0 || ctrlKey) return false;
      const line = doc.lineAt(from).number;
      const shown = breakpointMarks(app(), path, doc).get(line);
      if (shown) app().removeBreakpoint(shown.breakpoint.id);
      else app().toggleBreakpoint(path, line);
      return true;
    },
  };
  const markers = (view: EditorView): RangeSet<GutterMarker> => view.state.field(drawn).markers;
  return [
    drawn,
    gutter({ class: "debug-gutter", markers, renderEmptyElements: true, domEventHandlers }),
    // A listing has numbers of its own, and a second column would only be mistaken for them.
    isClassFile(path) ? [] : lineNumbers({ domEventHandlers }),
  ];
}
