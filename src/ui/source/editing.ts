import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  tooltips,
} from "@codemirror/view";
import { editorTheme } from "../components/editor-theme.ts";
import { isClassFile, isScript, isSource } from "../workspace/paths.ts";
import { listingLanguage } from "./listing-language.ts";

function languageOf(path: string): Extension | undefined {
  if (isSource(path)) return java();
  if (isClassFile(path)) return listingLanguage;
  return isScript(path) ? javascript({ typescript: path.endsWith(".ts") }) : undefined;
}

/** How a file is edited, apart from the debugger. */
export function editingExtension(path: string): Extension {
  const language = languageOf(path);
  return [
    editorTheme,
    history(),
    drawSelection(),
    highlightSpecialChars(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    search({ top: true }),
    tooltips({ position: "fixed" }),
    indentUnit.of("    "),
    EditorState.allowMultipleSelections.of(true),
    EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
    language ? [language, indentOnInput(), bracketMatching(), closeBrackets(), keymap.of(closeBracketsKeymap)] : [],
    keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
  ];
}
