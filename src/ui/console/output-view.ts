import { standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { editorTheme } from "../components/editor-theme.ts";
import { watchEnd } from "../components/follow-end.ts";
import { hasCode } from "../store/editor.ts";
import { aheadFrom } from "../store/recording.ts";
import type { AppStore } from "../store/state.ts";
import { standsInRecording } from "../timeline/commands.ts";
import { logSince, offsetAt, ticksAt } from "./log.ts";
import { moments, setAhead } from "./moments.ts";
import { type TraceLink, traceLink } from "./trace-links.ts";

const STREAM_MARKS = {
  stderr: Decoration.mark({ class: "stderr" }),
  stdin: Decoration.mark({ class: "stdin" }),
  debugger: Decoration.mark({ class: "debugger" }),
};
const LINK_MARK = Decoration.mark({ class: "link", attributes: { role: "link", tabindex: "0" } });
/** No frame of a stack trace is longer, and a line may be a megabyte. */
const MAX_FRAME_LENGTH = 1000;
/** A line that switches streams at every character would take too long to draw in its colours. */
const MAX_MARKS_IN_LINE = 200;

/** A terminal's colour and cursor codes would only be litter here. */
const escapes = new MatchDecorator({
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what it looks for
  regexp: /\x1b\[[\d;?]*[A-Za-z]/g,
  decoration: Decoration.replace({}),
});

const hideEscapes = ViewPlugin.define(
  (view) => ({
    hidden: escapes.createDeco(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportMoved) this.hidden = escapes.createDeco(update.view);
    },
  }),
  { decorations: ({ hidden }) => hidden },
);

const addMarks = StateEffect.define<Range<Decoration>[]>();

const streamMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    marks.map(changes).update({ add: effects.flatMap((effect) => (effect.is(addMarks) ? effect.value : [])) }),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Shows the log in a read-only CodeMirror, which draws only the lines in view and brings wrapping, selection and
 * search. Returns the function that removes it.
 */
export function mountOutput(parent: HTMLElement, store: AppStore): () => void {
  function linkAt({ state }: EditorView, position: number): TraceLink | undefined {
    const { from, to } = state.doc.lineAt(position);
    const link = traceLink(state.sliceDoc(from, Math.min(to, from + MAX_FRAME_LENGTH)));
    return link && hasCode(store.getState(), link.place.className) ? link : undefined;
  }

  function links(view: EditorView): DecorationSet {
    const found = view.viewportLineBlocks.flatMap(({ from }) => {
      const link = linkAt(view, from);
      return link ? LINK_MARK.range(from + link.from, from + link.to) : [];
    });
    return Decoration.set(found);
  }

  function follow({ target }: Event, view: EditorView): boolean {
    const element = (target as Element).closest(".link");
    const link = element && linkAt(view, view.posAtDOM(element));
    if (link) void store.getState().openCode(link.place, { focus: true });
    return Boolean(link);
  }

  function goToLine(position: number): void {
    const state = store.getState();
    const ticks = ticksAt(state.log, start + position);
    if (ticks !== undefined && standsInRecording(state)) state.goTo({ ticks }, { inProgram: true });
  }

  const view = new EditorView({
    parent,
    extensions: [
      editorTheme,
      streamMarks,
      hideEscapes,
      search({ top: true }),
      EditorState.readOnly.of(true),
      // The log's offsets count a carriage return, so the document must keep it.
      EditorState.lineSeparator.of("\n"),
      EditorView.editable.of(false),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program output", tabindex: "0" }),
      EditorView.outerDecorations.of(links),
      EditorView.domEventHandlers({ click: follow, keydown: (event, v) => event.key === "Enter" && follow(event, v) }),
      moments(goToLine),
      keymap.of([...searchKeymap, ...standardKeymap.filter(({ key }) => key === "Mod-a")]),
    ],
  });

  /** The log's offset of the document's first character. */
  let start = 0;
  const tail = watchEnd(view.scrollDOM);
  let marksInLine = 0;

  function catchUp(): void {
    const { log } = store.getState();
    // A new future takes the end of the log back.
    const length = Math.min(view.state.doc.length, log.end - start);
    const dropped = Math.min(log.start - start, length);
    const added = logSince(log, start + length);
    const marks: Range<Decoration>[] = [];
    let end = length - dropped;
    if (end === 0) tail.following = true;
    if (log.chunks.length === 0) marksInLine = 0;
    for (const { stream, text } of added) {
      marksInLine = text.includes("\n") ? 0 : marksInLine + 1;
      if (stream !== "stdout" && text && marksInLine <= MAX_MARKS_IN_LINE) {
        marks.push(STREAM_MARKS[stream].range(end, end + text.length));
      }
      end += text.length;
    }
    start = log.start;
    view.dispatch({
      changes: [
        { from: 0, to: dropped },
        { from: length, to: view.state.doc.length, insert: added.map(({ text }) => text).join("") },
      ],
      effects: addMarks.of(marks),
    });
    // On its own, because CodeMirror clips a scroll target to the document as it was before the change.
    showMoment();
  }

  /** The position from which the document was last shown as lying ahead. */
  let present = Infinity;

  function showMoment(): void {
    const state = store.getState();
    const { length } = view.state.doc;
    const at = offsetAt(state.log, aheadFrom(state)) - start;
    const before = present;
    present = at < length ? at : Infinity;
    if (present === before && present !== Infinity) return;
    const follow = present !== Infinity || before !== Infinity || tail.following;
    const scroll = EditorView.scrollIntoView(at, at < length ? { y: "nearest", yMargin: 44 } : { y: "end" });
    view.dispatch({ effects: [setAhead.of(at), ...(follow ? [scroll] : [])] });
  }

  catchUp();
  const unsubscribe = store.subscribe((state, before) => {
    if (state.log !== before.log) catchUp();
    else if (aheadFrom(state) !== aheadFrom(before)) showMoment();
  });
  return () => {
    unsubscribe();
    view.destroy();
  };
}
