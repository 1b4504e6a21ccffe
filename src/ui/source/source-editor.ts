import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type StateEffect, type TransactionSpec } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { callCountGutter } from "../profiler/gutter.ts";
import { isCurrent } from "../store/compiler.ts";
import { contentOf, isReadOnly } from "../store/library.ts";
import type { AppState, AppStore } from "../store/state.ts";
import { testGutter } from "../testing/gutter.ts";
import { codeOf } from "../workspace/class-path.ts";
import type { FileContent } from "../workspace/format.ts";
import { isSupplied } from "../workspace/paths.ts";
import { editableText } from "../workspace/text.ts";
import { debugExtension, setMarks } from "./debug-extension.ts";
import { editorDiagnostics, offsetOf } from "./diagnostics.ts";
import { editingExtension } from "./editing.ts";
import { executionLine, MARK_INPUTS, marksOf } from "./marks.ts";
import { valueHover } from "./value-hover.ts";

const MARGINS = { yMargin: 80, xMargin: 200 };

interface Document {
  path: string;
  /** The store's content that `state` shows. Where the store holds another, the file was changed from outside. */
  content: FileContent;
  lineBreak: string;
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

/** Keeps one CodeMirror view and the store in step. Each file keeps its own undo history, selection and scroll. */
export class SourceEditor {
  readonly #store: AppStore;
  readonly view: EditorView;
  readonly #documents = new Map<string, Document>();
  readonly #unsubscribe: () => void;
  readonly #resizes = new ResizeObserver(() => this.#keepPauseInView());
  #shown: Document | undefined;
  /** The state that the view was last drawn from. */
  #drawn: AppState | undefined;
  /** A request waits until its file has been loaded. */
  #revealed: AppState["reveal"];

  constructor(parent: HTMLElement, store: AppStore) {
    this.#store = store;
    this.view = new EditorView({ parent });
    // Deferred, because an edit reaches the store from within the view's own update.
    this.#unsubscribe = store.subscribe(() => queueMicrotask(() => this.#sync()));
    this.#sync();
    this.#resizes.observe(parent);
  }

  destroy(): void {
    this.#resizes.disconnect();
    this.#unsubscribe();
    this.view.destroy();
  }

  /** Moves the cursor to a right click, unless that is on the selection. The menu key leaves it where it is. */
  aimAt({ button, ctrlKey, clientX: x, clientY: y }: MouseEvent): void {
    const { view } = this;
    const anchor = view.posAtCoords({ x, y }, false);
    const { from, to } = view.state.selection.main;
    if ((button === 2 || ctrlKey) && (anchor < from || anchor > to)) view.dispatch({ selection: { anchor } });
    view.focus();
  }

  /** A panel that grows must not push the paused line out of sight, unless the user has gone elsewhere. */
  #keepPauseInView(): void {
    const state = this.#store.getState();
    if (!this.#shown || executionLine(state, this.#shown.path) !== state.cursor.line) return;
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.selection.main.head, MARGINS) });
  }

  #sync(): void {
    const state = this.#store.getState();
    if (state.generation !== this.#drawn?.generation) {
      this.#documents.clear();
      this.#shown = undefined;
    }
    const switched = this.#show(state);
    const before = this.#drawn;
    this.#drawn = state;
    if (!this.#shown) return;

    const view = this.view;
    const { path } = this.#shown;
    // One transaction, as each makes the browser lay the editor out.
    const changes: TransactionSpec[] = [];
    if (switched || MARK_INPUTS.some((key) => state[key] !== before?.[key])) {
      changes.push({ effects: setMarks.of(marksOf(state, path, view.state.doc)) });
    }
    // The places of an older build would be wrong. Its marks stay, and move with the text, until the next one.
    if ((switched || state.build !== before?.build) && isCurrent(state.build, codeOf(state))) {
      changes.push(setDiagnostics(view.state, editorDiagnostics(state.build.result.diagnostics, path, view.state.doc)));
    }
    if (state.reveal !== this.#revealed && state.reveal?.path === path) changes.push(this.#reveal(state.reveal));
    if (changes.length > 0) view.dispatch(...changes);
    if (switched) this.#reportCursor();
  }

  /** Puts the active file in the view. True where that changed the view. */
  #show(state: AppState): boolean {
    const path = state.view.active;
    const content = path === undefined ? undefined : contentOf(state, path);
    if (this.#shown?.path === path && this.#shown?.content === content) return false;
    if (this.#shown) Object.assign(this.#shown, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    this.#shown = undefined;
    if (path === undefined || content === undefined) return false;

    const kept = this.#documents.get(path);
    this.#shown = kept?.content === content ? kept : this.#open(path, content);
    if (!this.#shown) return false;
    this.#documents.set(path, this.#shown);
    this.view.setState(this.#shown.state);
    this.view.dispatch({ effects: this.#shown.scroll ?? EditorView.scrollIntoView(0) });
    return true;
  }

  #open(path: string, content: FileContent): Document | undefined {
    const doc = editableText(content);
    if (doc === undefined) return undefined;
    const extensions = [
      debugExtension(this.#store.getState, path),
      valueHover(this.#store.getState, path),
      testGutter(this.#store, path),
      callCountGutter(this.#store, path),
      editingExtension(path),
      EditorState.readOnly.of(isReadOnly(this.#store.getState().files, path) || isSupplied(path)),
      EditorView.updateListener.of((update) => this.#onUpdate(update)),
    ];
    const lineBreak = doc.includes("\r\n") ? "\r\n" : "\n";
    return { path, content, lineBreak, state: EditorState.create({ doc, extensions }) };
  }

  #onUpdate({ docChanged, selectionSet, startState, state: { doc }, changes }: ViewUpdate): void {
    if (docChanged && this.#shown) {
      const text = doc.sliceString(0, doc.length, this.#shown.lineBreak);
      this.#shown.content = text;
      this.#store.getState().editFile(this.#shown.path, text, { before: startState.doc, after: doc, changes });
    }
    if (docChanged || selectionSet) this.#reportCursor();
  }

  #reportCursor(): void {
    const { state } = this.view;
    const { main } = state.selection;
    const line = state.doc.lineAt(main.head);
    const range = main.empty ? state.wordAt(main.head) : main;
    const expression = (range && state.sliceDoc(range.from, range.to).trim()) || undefined;
    this.#store.getState().moveCursor({ line: line.number, column: main.head - line.from + 1, expression });
  }

  #reveal(request: NonNullable<AppState["reveal"]>): TransactionSpec {
    this.#revealed = request;
    const { line, column, focus } = request;
    const view = this.view;
    // React may only now be uncovering the editor.
    if (focus) requestAnimationFrame(() => view.focus());
    if (line === undefined) return {};
    const { doc } = view.state;
    const indent = doc.line(Math.min(line, doc.lines)).text.search(/\S|$/);
    const anchor = offsetOf(doc, { line, column: column ?? indent + 1 });
    return { selection: { anchor }, effects: EditorView.scrollIntoView(anchor, MARGINS) };
  }
}
