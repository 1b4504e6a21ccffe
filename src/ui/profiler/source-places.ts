import { parseJava, type SyntaxNode } from "../source/parse-java.ts";

/** The code around a place in a source, as the class files will name it. */
export interface SourcePlace {
  /** The binary name. */
  className: string;
  /** Missing between methods. A lambda counts as part of the method around it. */
  method?: string;
}

const CLASS = /^(Class|Interface|Enum|Record|AnnotationType)Declaration$/;
const METHODS: Record<string, string | undefined> = {
  ConstructorDeclaration: "<init>",
  CompactConstructorDeclaration: "<init>",
  StaticInitializer: "<clinit>",
};

export function placeAt(source: string, offset: number): SourcePlace | undefined {
  const { topNode } = parseJava(source);
  const text = (node: SyntaxNode | null): string => (node ? source.slice(node.from, node.to) : "");
  const packageName = /package\s+([^;]*)/.exec(text(topNode.getChild("PackageDeclaration")))?.[1].replace(/\s/g, "");
  const taken = new Set<string>();
  let found: SourcePlace | undefined;

  /** A local or anonymous class takes the first number that makes its name new. */
  function numbered(outer: string, name: string): string {
    let number = 1;
    while (taken.has(`${outer}$${number}${name}`)) number++;
    taken.add(`${outer}$${number}${name}`);
    return `${outer}$${number}${name}`;
  }

  function enter(node: SyntaxNode, around: SourcePlace | undefined): SourcePlace | undefined {
    const name = (): string => text(node.getChild("Definition"));
    const holder = node.parent?.name ?? "";
    if (!around) return CLASS.test(node.name) ? { className: [packageName, name()].filter(Boolean).join(".") } : around;
    const { className } = around;
    if (CLASS.test(node.name)) {
      const member = holder.includes("Body") && holder !== "ConstructorBody";
      return { className: member ? `${className}$${name()}` : numbered(className, name()) };
    }
    if (node.name === "ClassBody" && !CLASS.test(holder)) return { className: numbered(className, "") };
    const method = node.name === "MethodDeclaration" ? name() : METHODS[node.name];
    return method ? { className, method } : around;
  }

  const waiting: [SyntaxNode, SourcePlace | undefined][] = [[topNode, undefined]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, around] = next;
    const place = enter(node, around);
    if (place !== around && node.from <= offset && offset <= node.to) found = place;
    for (const part of partsOf(node).reverse()) waiting.push([part, place]);
  }
  return found;
}

/** In the order in which javac numbers classes: a call's plain arguments, then its receiver, then its lambdas. */
function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) parts.push(child);
  const list = node.name === "MethodInvocation" && node.getChild("ArgumentList");
  if (!list) return parts;
  const isLambda = ({ name }: SyntaxNode): boolean => name === "LambdaExpression";
  const args = partsOf(list);
  return [...args.filter((arg) => !isLambda(arg)), ...parts.slice(0, -1), ...args.filter(isLambda)];
}

/** The root or marker that stands for a place. */
export const patternOf = ({ className, method = "*" }: SourcePlace): string => `${className}.${method}`;
