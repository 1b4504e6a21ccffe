// Finds tests in sources, before any compile. JUnit itself decides what then runs.

import type { NamedMethod } from "../../protocol/index.ts";
import { parseJava, type SyntaxNode } from "../source/parse-java.ts";
import type { Files } from "../workspace/format.ts";
import { namesJUnit } from "../workspace/junit.ts";
import { isTestSource, packageOf } from "../workspace/layouts.ts";
import { isSource } from "../workspace/paths.ts";

/** A test method, or a class of tests. */
export interface TestTarget {
  /** A binary name. */
  className: string;
  methodName?: string;
  /** As the source has it. */
  name: string;
  /** What the runner is given for it. */
  selectors: string[];
  /** The offset of its name, and the range of its declaration. */
  at: number;
  from: number;
  to: number;
}

const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
const TEST_CLASS_NAME = /^Test|Tests?$|TestCase$/;

/** A class comes before its members. */
export function testsIn(path: string, source: string): TestTarget[] {
  if (!isSource(path) || !(namesJUnit(source) || (isTestSource(path) && source.includes("extends")))) return [];
  const textOf = (node: SyntaxNode | null | undefined): string => (node ? source.slice(node.from, node.to) : "");
  const modifiersOf = (node: SyntaxNode): SyntaxNode | null => node.getChild("Modifiers");
  const is = (node: SyntaxNode, modifier: string): boolean => Boolean(modifiersOf(node)?.getChild(modifier));
  const annotationsOf = (node: SyntaxNode): string[] =>
    ["MarkerAnnotation", "Annotation"]
      .flatMap((kind) => modifiersOf(node)?.getChildren(kind) ?? [])
      .map((annotation) => /^@\s*(?:\w+\.)*(\w+)/.exec(textOf(annotation))?.[1] ?? "");
  function placeOf(node: SyntaxNode): Pick<TestTarget, "name" | "at" | "from" | "to"> {
    const definition = node.getChild("Definition");
    return { name: textOf(definition), at: definition?.from ?? node.from, from: node.from, to: node.to };
  }

  function inClass(node: SyntaxNode, prefix: string): TestTarget[] {
    const place = placeOf(node);
    const className = prefix + place.name;
    const body = node.getChild("ClassBody");
    const nested = (body?.getChildren("ClassDeclaration") ?? []).map((inner) => ({
      isStatic: is(inner, "static"),
      targets: inClass(inner, `${className}$`),
    }));
    const inner = nested.flatMap(({ targets }) => targets);
    if (is(node, "abstract")) return inner;

    const superclass = textOf(node.getChild("Superclass"));
    const isTest = (method: SyntaxNode): boolean =>
      annotationsOf(method).some((name) => TEST_ANNOTATION.test(name)) ||
      (/TestCase$/.test(superclass) && is(method, "public") && placeOf(method).name.startsWith("test"));
    const methods = (body?.getChildren("MethodDeclaration") ?? [])
      .filter(isTest)
      .map(placeOf)
      .map((method) => ({ ...method, className, methodName: method.name, selectors: [`${className}#${method.name}`] }));
    const hasRunner = annotationsOf(node).some((name) => name === "RunWith" || name === "Suite");
    const mayInherit = superclass !== "" && TEST_CLASS_NAME.test(place.name);
    if (methods.length + inner.length === 0 && !hasRunner && !mayInherit) return [];
    // JUnit finds inner classes by itself, and static ones only where a runner looks for them.
    const apart = hasRunner ? [] : nested.flatMap(({ isStatic, targets }) => (isStatic ? targets.slice(0, 1) : []));
    const selectors = [className, ...apart.flatMap((target) => target.selectors)];
    return [{ ...place, className, selectors }, ...methods, ...inner];
  }

  const declared = packageOf(source);
  const classes = parseJava(source).topNode.getChildren("ClassDeclaration");
  return classes.flatMap((node) => inClass(node, declared ? `${declared}.` : ""));
}

/** The innermost around an offset, or else the file's first class. */
export const testAt = (targets: TestTarget[], offset: number): TestTarget | undefined =>
  targets.findLast(({ from, to }) => from <= offset && offset <= to) ?? targets.at(0);

const targetsOf = (code: Files, mentions = (_source: string) => true): TestTarget[] =>
  [...code].flatMap(([path, source]) => (typeof source === "string" && mentions(source) ? testsIn(path, source) : []));

export function allTests(code: Files): string[] {
  const outermost = targetsOf(code).filter(({ className, methodName }) => !methodName && !className.includes("$"));
  return outermost.flatMap(({ selectors }) => selectors);
}

/** Whether a selector stands for a class or method, or for a class around it. */
export const selects = (selector: string, { className, methodName }: Partial<NamedMethod>): boolean =>
  [className, `${className}#${methodName}`].includes(selector) || Boolean(className?.startsWith(`${selector}$`));

/** The test methods that the selectors stand for, as far as their classes declare them. */
export function testMethods(code: Files, selectors: string[]): NamedMethod[] {
  const names = selectors.map((selector) => selector.replace(/[#$].*/, "").replace(/.*\./, ""));
  return targetsOf(code, (source) => names.some((name) => source.includes(name))).flatMap(
    ({ className, methodName }) =>
      methodName && selectors.some((each) => selects(each, { className, methodName }))
        ? [{ className, methodName }]
        : [],
  );
}
