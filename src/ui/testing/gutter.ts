import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { GutterMarker, gutter, ViewPlugin } from "@codemirror/view";
import type { AppState, AppStore } from "../store/state.ts";
import { selects, type TestTarget, testsIn } from "./discovery.ts";
import { testRows, type Verdict, worstOf } from "./results.ts";
import { useTestMenu } from "./test-menu.ts";

/** The marks move with the text, so they need not be found again at each key. */
const REDRAW_DELAY_MS = 150;

class Mark extends GutterMarker {
  readonly target: TestTarget;
  readonly verdict: Verdict | undefined;

  constructor(target: TestTarget, verdict: Verdict | undefined) {
    super();
    this.target = target;
    this.verdict = verdict;
  }

  override eq({ target, verdict }: Mark): boolean {
    return verdict === this.verdict && target.selectors.join() === this.target.selectors.join();
  }

  override toDOM(): HTMLElement {
    const { target, verdict } = this;
    const last = verdict === "passed" || verdict === "failed" ? `, which ${verdict}` : "";
    const element = document.createElement("span");
    element.className = `test-mark ${last && verdict} ${target.methodName ? "" : "whole"}`;
    element.title = `Run, debug or profile ${target.name}${last}`;
    element.onclick = () => useTestMenu.setState({ open: { target, anchor: element.getBoundingClientRect() } });
    return element;
  }
}

function marksOf({ testRun, files }: AppState, path: string, doc: Text): RangeSet<Mark> {
  const targets = files.has(path) ? testsIn(path, doc.toString()) : [];
  const rows = testRun && targets.length > 0 ? testRows(testRun.results, false) : [];
  // Of those that share a line, the class's mark stands for all.
  const byLine = new Map(targets.toReversed().map((target) => [doc.lineAt(target.at).from, target]));
  const marks = [...byLine].map(([from, target]) => {
    const own = rows.filter(({ node }) => selects(target.selectors[0], node));
    return new Mark(target, worstOf(own.map(({ verdict }) => verdict))).range(from);
  });
  return RangeSet.of(marks, true);
}

const setMarks = StateEffect.define<RangeSet<Mark>>();

const marks = StateField.define<RangeSet<Mark>>({
  create: () => RangeSet.empty,
  update: (markers, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setMarks))?.value ?? markers.map(changes),
});

/** A mark beside each test and class of tests, which shows its last result and opens its menu. */
export function testGutter(store: AppStore, path: string): Extension {
  const follower = ViewPlugin.define((view) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function redraw(delay: number): void {
      clearTimeout(timer);
      timer = setTimeout(() => {
        const next = marksOf(store.getState(), path, view.state.doc);
        if (next.size + view.state.field(marks).size > 0) view.dispatch({ effects: setMarks.of(next) });
      }, delay);
    }
    redraw(0);
    const unsubscribe = store.subscribe((state, before) => {
      if (state.testRun !== before.testRun) redraw(REDRAW_DELAY_MS);
    });
    return {
      update({ docChanged }) {
        if (docChanged) redraw(REDRAW_DELAY_MS);
      },
      destroy() {
        clearTimeout(timer);
        unsubscribe();
      },
    };
  });
  return [marks, follower, gutter({ class: "test-gutter", markers: (view) => view.state.field(marks) })];
}
