import { withoutPackage } from "../format.ts";
import { parseJava } from "./parse-java.ts";

/** The line that declares a class or its member, or else the nearest class around it that can be found. */
export function declarationLine(source: string, className: string, member?: string): number {
  const classes = withoutPackage(className).split("$");
  const wanted = member === undefined ? classes : [...classes, member === "<init>" ? classes.at(-1) : member];
  const scopes: string[] = [];
  let best = { depth: 0, offset: 0 };

  parseJava(source).iterate({
    enter({ name, node }) {
      if (!opensScope(name)) return;
      const definition = node.getChild("Definition") ?? node;
      scopes.push(source.slice(definition.from, definition.to));
      if (scopes.length > best.depth && scopes.every((scope, i) => scope === wanted[i])) {
        best = { depth: scopes.length, offset: definition.from };
      }
    },
    leave({ name }) {
      if (opensScope(name)) scopes.pop();
    },
  });
  return source.slice(0, best.offset).split(/\r\n?|\n/).length;
}

function opensScope(node: string): boolean {
  return /^((Class|Interface|Enum|Record|AnnotationType|Method|Constructor)Declaration|VariableDeclarator)$/.test(node);
}

/** The user's class that a value's type (`Item[]`) names, where only one fits. */
export function classOfType(type: string, classNames: Iterable<string>): string | undefined {
  const wanted = type.replaceAll("[]", "");
  const matches = [...classNames].filter((name) => name.split(/[.$]/).at(-1) === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}
