import { NULL, type Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import { asText, hexAddress } from "./text.ts";

export interface TreeStyle {
  readonly showsClasses: boolean;
  readonly isVerbose: boolean;
  /** Loaders of one name and class that have no children become one line. */
  readonly folds: boolean;
}

interface LoaderNode {
  readonly object: Ref;
  readonly label: string;
  readonly classes: JavaClass[];
  readonly children: LoaderNode[];
}

/** The loaders that have defined a class, and their parents. */
function treeOf({ objects, strings, classes, loaders }: Vm): LoaderNode {
  const root: LoaderNode = { object: NULL, label: "<bootstrap>", classes: [], children: [] };
  const nodes = new Map([[NULL, root]]);
  const nodeOf = (object: Ref): LoaderNode => {
    const known = nodes.get(object);
    if (known) return known;
    const name = strings.readOrUndefined(objects.getReference(object, "name"));
    const label = `${name === undefined ? "" : `"${name}", `}${objects.classOf(object).binaryName}`;
    const node = { object, label, classes: [], children: [] };
    nodes.set(object, node);
    nodeOf(objects.getReference(object, "parent")).children.push(node);
    return node;
  };
  for (const type of classes.loaded()) nodeOf(loaders.objectOf(type.loader)).classes.push(type);
  return root;
}

/** Each with the number of further loaders that it stands for. */
function fold(children: readonly LoaderNode[], folds: boolean): { node: LoaderNode; more: number }[] {
  const groups = new Map<LoaderNode | string, { node: LoaderNode; more: number }>();
  for (const node of children) {
    const key = folds && node.children.length === 0 ? node.label : node;
    const group = groups.get(key);
    if (group) group.more++;
    else groups.set(key, { node, more: 0 });
  }
  return [...groups.values()];
}

function linesOf(node: LoaderNode, more: number, isLast: boolean, style: TreeStyle): string[] {
  const { object, label, classes } = node;
  const field = (name: string, value: string): string => `${name.padStart(22)} ${value}`;
  const details = [
    ...(style.isVerbose ? ["", field("Loader Oop:", hexAddress(object))] : []),
    ...(style.showsClasses && classes.length > 0
      ? [
          "",
          ...classes.map(({ binaryName }, index) => field(index === 0 ? "Classes:" : "", binaryName)),
          field("", `(${classes.length} class${classes.length === 1 ? "" : "es"})`),
        ]
      : []),
  ];
  const children = fold(node.children, style.folds && !style.showsClasses && !style.isVerbose);
  const below = [
    ...details.map((line) => `${children.length > 0 ? "|" : " "}     ${line}`),
    ...children.flatMap((each, index) => ["|", ...linesOf(each.node, each.more, index === children.length - 1, style)]),
  ];
  const indent = `${isLast ? " " : "|"}     `;
  return [`+-- ${label}${more > 0 ? ` (+ ${more} more)` : ""}`, ...below.map((line) => (indent + line).trimEnd())];
}

export function printLoaders(vm: Vm, style: TreeStyle): string {
  return asText(linesOf(treeOf(vm), 0, true, style));
}
