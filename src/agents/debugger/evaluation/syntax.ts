import { parser } from "@lezer/java";

export type SyntaxNode = ReturnType<typeof parser.parse>["topNode"];

/** Without comments. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (!child.type.isSkipped) children.push(child);
  return children;
}

function statementsOf(source: string): SyntaxNode[] | undefined {
  const tree = parser.parse(source);
  for (const cursor = tree.cursor(); cursor.next(); ) if (cursor.type.isError) return undefined;
  return childrenOf(tree.topNode).filter(({ name }) => name !== ";");
}

/** Where the text is one expression: its tree, and the source in which that counts its positions. */
export function parseExpression(text: string): { node: SyntaxNode; source: string } | undefined {
  const source = `(${text.replace(/;\s*$/, "")}\n);`;
  const statements = statementsOf(source);
  const node = statements?.length === 1 ? statements[0].firstChild : undefined;
  return node?.name === "ParenthesizedExpression" ? { node: childrenOf(node)[1], source } : undefined;
}

/** What a user types: statements, an expression, or statements and then the expression that gives their value. */
export function splitSnippet(text: string): { statements: string; expression?: string } {
  const source = `${text}\n;`;
  const statements = parseExpression(text) ? undefined : statementsOf(source);
  const last = statements?.at(-1);
  // What the parser does not understand gets javac's message.
  if (!last)
    return /;\s*\S/.test(text) && !parseExpression(text)
      ? { statements: source }
      : { statements: "", expression: text.replace(/;\s*$/, "") };
  const value = /^(?:Expression|Return)Statement$/.test(last.name) ? last.getChild("Expression") : undefined;
  if (!value) return { statements: source };
  return { statements: source.slice(0, last.from), expression: source.slice(value.from, value.to) };
}

/** The import declarations of a source file, which need not be sound further down. */
export function importsOf(source: string): string[] {
  const declarations = parser.parse(source.slice(0, source.indexOf(";", source.lastIndexOf("import ")) + 1)).topNode;
  return declarations.getChildren("ImportDeclaration").map(({ from, to }) => source.slice(from, to));
}
