import { javaLanguage } from "@codemirror/lang-java";

type Tree = ReturnType<typeof javaLanguage.parser.parse>;
export type SyntaxNode = Tree["topNode"];

/** Keywords in a module declaration alone, which the grammar refuses as names everywhere. */
const MODULE_WORDS = /\b(exports|opens|provides|requires|to|transitive|uses|with)\b/g;

/** The syntax tree of a class's source. */
export function parseJava(source: string): Tree {
  return javaLanguage.parser.parse(source.replace(MODULE_WORDS, (word) => word.toUpperCase()));
}
