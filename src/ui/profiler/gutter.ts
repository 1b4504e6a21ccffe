import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter, ViewPlugin } from "@codemirror/view";
import { group, sum } from "d3-array";
import type { ProfileMethod } from "../../protocol/index.ts";
import { formatCount } from "../format.ts";
import { editorLine } from "../store/editor.ts";
import type { AppState, AppStore } from "../store/state.ts";
import { shortName } from "./methods.ts";
import { formatBrief, formatShare, METRICS } from "./metric.ts";
import { wholeCost } from "./tree.ts";

const setCounts = StateEffect.define<RangeSet<Count>>();

class Count extends GutterMarker {
  readonly methods: ProfileMethod[];
  readonly text: string;
  readonly title: string;
  /** Of the whole profile, in these methods themselves. */
  readonly share: string;

  constructor(methods: ProfileMethod[], share: string, sampled: boolean) {
    super();
    this.methods = methods;
    this.share = share;
    this.text = sampled ? share : `${formatBrief(methods[0].calls)}×`;
    const lines = sampled ? [] : methods.map((method) => `${shortName(method)}: ${formatCount(method.calls, "call")}`);
    this.title = [...lines, `${share} of the profile is spent here`].join("\n");
  }

  override eq(other: Count): boolean {
    return other.title === this.title;
  }

  override toDOM(): HTMLElement {
    const element = Object.assign(document.createElement("span"), { textContent: this.text, title: this.title });
    element.style.setProperty("--share", this.share);
    return element;
  }
}

const isLambda = (method: string): boolean => method.startsWith("lambda$");

/** A class file knows only where a method's code begins. Its count belongs beside its name. */
function headerOf(editor: EditorState, line: number, method: string): number {
  const { from, text } = editor.doc.line(line);
  let node = isLambda(method) ? null : syntaxTree(editor).resolveInner(from + text.search(/\S|$/), 1);
  while (node && !/(Method|Constructor)Declaration$|ClassBody/.test(node.name)) node = node.parent;
  const name = node?.getChild("Definition");
  const declared = node?.name === "MethodDeclaration" && name ? editor.sliceDoc(name.from, name.to) : "<init>";
  return name && declared === method ? editor.doc.lineAt(name.from).from : from;
}

function countsOf(state: AppState, path: string, editor: EditorState): RangeSet<Count> {
  const { profile, sources, profilerDisplay } = state;
  if (!profile) return RangeSet.empty;
  const metric = METRICS[profilerDisplay.metric];
  const whole = wholeCost(profile, metric);
  const own = profile.methods.filter((method) => sources.get(method.class) === path);
  const byPlace = group(own, ({ line, method }) => {
    const now = line && editorLine(state, path, line);
    return now && now <= editor.doc.lines ? headerOf(editor, now, method) : -1;
  });
  byPlace.delete(-1);
  const counts = Array.from(byPlace, ([at, methods]) => {
    // Of those that share a line, the count is the costliest declared method's. The tooltip has them all.
    methods.sort((a, b) => Number(isLambda(a.method)) - Number(isLambda(b.method)) || b[metric.self] - a[metric.self]);
    const self = sum(methods, (method) => method[metric.self]);
    return new Count(methods, formatShare(self, whole), profile.settings.scheme === "sample").range(at);
  });
  return RangeSet.of(counts, true);
}

const counts = StateField.define<RangeSet<Count>>({
  create: () => RangeSet.empty,
  update: (markers, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setCounts))?.value ?? markers.map(changes),
});

/** The last run's call counts, beside each method of the file. A click selects the method in the Profiler. */
export function callCountGutter(store: AppStore, path: string): Extension {
  const follower = ViewPlugin.define((view) => {
    let frame = 0;
    // Not at once, as the store may change within an update of the view.
    function redraw(): void {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() =>
        view.dispatch({ effects: setCounts.of(countsOf(store.getState(), path, view.state)) }),
      );
    }
    redraw();
    const unsubscribe = store.subscribe((state, before) => {
      if (state.profile !== before.profile || state.profilerDisplay !== before.profilerDisplay) redraw();
    });
    return {
      destroy() {
        cancelAnimationFrame(frame);
        unsubscribe();
      },
    };
  });
  return [
    counts,
    follower,
    gutter({
      class: "call-counts",
      markers: (view) => view.state.field(counts),
      domEventHandlers: {
        click(view, { from, to }) {
          view.state.field(counts).between(from, to, (_from, _to, { methods }) => {
            store.getState().selectMethod(methods[0]);
            store.getState().showTab("profiler");
          });
          return true;
        },
      },
    }),
  ];
}
