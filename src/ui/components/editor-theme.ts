import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** All colours are the page's own variables, so one theme serves light and dark. */
export const editorTheme: Extension = [
  EditorView.theme({
    "&": { height: "100%", color: "var(--text)", fontSize: "var(--code-size)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "var(--code-line)", fontVariantLigatures: "none" },
    ".cm-content": { caretColor: "var(--text)", outline: "none" },
    ".cm-cursor": { borderLeft: "2px solid var(--text)" },
    ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
    "&.cm-focused .cm-activeLine": { background: "var(--hover)" },
    "&.cm-focused .cm-activeLineGutter": { color: "var(--text)" },
    ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
      background: "var(--text-selection)",
    },
    ".cm-selectionMatch, .cm-searchMatch": { background: "var(--selected)" },
    ".cm-searchMatch-selected, &.cm-focused .cm-matchingBracket": {
      background: "var(--selected)",
      outline: "1px solid var(--accent)",
    },
    ".cm-panels": { background: "var(--surface)", color: "var(--text)", fontFamily: "var(--sans)" },
    ".cm-panels-top": { borderBottom: "1px solid var(--border)" },
    ".cm-panels-bottom": { borderTop: "1px solid var(--border)" },
    ".cm-textfield, .cm-button": {
      background: "var(--surface)",
      border: "1px solid var(--border-strong)",
      borderRadius: "5px",
      fontSize: "12px",
    },
    ".cm-button:active": { backgroundImage: "none" },
    ".cm-tooltip": {
      background: "var(--raised)",
      border: "1px solid var(--border)",
      borderRadius: "6px",
      boxShadow: "var(--shadow)",
      overflow: "hidden",
    },
    ".cm-content .cm-lintRange": {
      backgroundImage: "none",
      textDecoration: "underline wavy var(--warning) 1px",
      textUnderlineOffset: "3px",
    },
    ".cm-content .cm-lintRange-error": { background: "var(--error-soft)", textDecorationColor: "var(--error)" },
    ".cm-line:has(.cm-lintRange-error, .cm-lintPoint-error)": { boxShadow: "inset 2px 0 var(--error)" },
    ".cm-diagnostic": { maxWidth: "560px", padding: "6px 10px", fontFamily: "var(--mono)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.bool, tags.null, tags.standard(tags.typeName)], color: "var(--syntax-keyword)" },
      { tag: [tags.string, tags.character], color: "var(--syntax-string)" },
      { tag: tags.number, color: "var(--syntax-number)" },
      { tag: tags.typeName, color: "var(--syntax-type)" },
      { tag: tags.function(tags.variableName), color: "var(--syntax-call)" },
      { tag: tags.comment, color: "var(--muted)" },
    ]),
  ),
];
