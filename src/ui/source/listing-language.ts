import { StreamLanguage } from "@codemirror/language";

const KEYWORD =
  /^(?:public|private|protected|static|final|abstract|volatile|transient|synchronized|native|class|interface|extends|implements)\b/;

/** Colours a class's listing. */
export const listingLanguage = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^\d+:/)) return "number";
    if (/^ *\d+: $/.test(stream.string.slice(0, stream.pos)) && stream.match(/^\w+/)) return "keyword";
    if (stream.match(KEYWORD)) return "keyword";
    if (stream.match(/^[\p{L}\p{N}_$]+(?=\()/u)) return "variableName.function";
    if (!stream.match(/^[\p{L}\p{N}_$]+/u)) stream.next();
    return null;
  },
});
