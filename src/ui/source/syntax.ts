// What the debugger reads from a source's syntax tree.

import { Text } from "@codemirror/state";
import type { FileContent } from "../workspace/format.ts";
import { editableText } from "../workspace/text.ts";
import { type SyntaxNode as Node, parseJava } from "./parse-java.ts";

export const docOf = (content: FileContent | undefined): Text =>
  Text.of((editableText(content ?? "") ?? "").split(/\r\n?|\n/));

const trees = new WeakMap<Text, ReturnType<typeof parseJava>>();

function treeOf(doc: Text): ReturnType<typeof parseJava> {
  const tree = trees.get(doc) ?? parseJava(doc.toString());
  trees.set(doc, tree);
  return tree;
}

const isCode = ({ name }: Node): boolean => name !== "{" && !name.endsWith("Comment");

function around(node: Node | null, names: RegExp): Node | undefined {
  while (node && !names.test(node.name)) node = node.parent;
  return node ?? undefined;
}

/** The lambdas whose arrow and first code are both on a line, in the source's order. */
export function lambdasOn(doc: Text, lineNumber: number): { from: number; text: string }[] {
  if (lineNumber > doc.lines || !doc.line(lineNumber).text.includes("->")) return [];
  const line = doc.line(lineNumber);
  const found: { from: number; text: string }[] = [];
  treeOf(doc).iterate({
    from: line.from,
    to: line.to,
    enter({ name, node }) {
      const body = name === "LambdaExpression" && node.lastChild;
      if (!body) return;
      const parametersEnd = node.firstChild?.to ?? node.from;
      const arrow = parametersEnd + doc.sliceString(parametersEnd, body.from).indexOf("->");
      let first = body.name === "Block" ? body.firstChild : body;
      while (first && !isCode(first)) first = first.nextSibling;
      if (arrow < line.from || !first || first.from > line.to) return;
      const from = Math.max(node.from, line.from);
      found.push({ from, text: doc.sliceString(from, Math.min(node.to, line.to)) });
    },
  });
  return found;
}

export interface Member {
  kind: "method" | "field";
  /** With its outer classes and without its package: `Cart.Item`. */
  className: string;
  name: string;
  line: number;
  lastLine: number;
}

const CLASS = /^(Class|Interface|Enum|Record)Declaration$/;

/** The methods and fields of the named classes. */
export function membersOf(doc: Text): Member[] {
  const members: Member[] = [];
  const classes: string[] = [];
  const nameOf = (node: Node): Node => node.getChild("Definition") ?? node;
  const textOf = ({ from, to }: Node): string => doc.sliceString(from, to);
  treeOf(doc).iterate({
    enter({ name, node }) {
      if (CLASS.test(name)) classes.push(textOf(nameOf(node)));
      const isMethod = /^(Method|(Compact)?Constructor)Declaration$/.test(name);
      if (!isMethod && name !== "VariableDeclarator" && name !== "RecordComponent")
        return !/^(Block|EnumConstant)$/.test(name);
      const [line, lastLine] = [nameOf(node).from, node.to].map((offset) => doc.lineAt(offset).number);
      members.push({
        kind: isMethod ? "method" : "field",
        className: classes.join("."),
        name: textOf(nameOf(node)),
        line,
        lastLine,
      });
      return false;
    },
    leave({ name }) {
      if (CLASS.test(name)) classes.pop();
    },
  });
  return members;
}

/** The variable, field or element at an offset, with what it belongs to: `this.items[i]`. */
export function expressionAt(
  doc: Text,
  offset: number,
  side: -1 | 1,
): { from: number; to: number; text: string } | undefined {
  let node = treeOf(doc).resolveInner(offset, side);
  const { name, parent } = node;
  if (name === "[" || name === "]") {
    if (parent?.name !== "ArrayAccess") return undefined;
    node = parent;
  } else if (name === "Definition") {
    if (parent?.name.endsWith("Declaration")) return undefined;
  } else if ((name !== "Identifier" && name !== "this") || parent?.name === "MethodName") {
    return undefined;
  } else if (parent?.name === "FieldAccess" && parent.to === node.to) {
    node = parent;
  }
  return { from: node.from, to: node.to, text: doc.sliceString(node.from, node.to) };
}

/** Whether a name at `offset` can mean what it does on a line: a namesake in another method does not. */
export function sharesScope(doc: Text, offset: number, lineNumber: number): boolean {
  const method = around(treeOf(doc).resolveInner(offset, 1), /^(Method|Constructor)Declaration$/);
  return !method || (doc.lineAt(method.from).number <= lineNumber && lineNumber <= doc.lineAt(method.to).number);
}
