import type { MethodInFile } from "../equivalence.ts";
import { Access, type ClassFile, type MethodInfo } from "../types.ts";
import { withTexts } from "../writer.ts";
import { CodeText } from "./code-text.ts";
import { claimName, type Piece, pairPieces } from "./pairing.ts";

/** As `CodeText` spells the handle of a lambda's method. */
const LAMBDA_HANDLE = /(?<=REF_\w+ \S*\.)lambda\$[^:\s]+/g;

export function isLambda({ name, accessFlags }: Pick<MethodInfo, "name" | "accessFlags">): boolean {
  return name.startsWith("lambda$") && (accessFlags & Access.SYNTHETIC) !== 0;
}

/** The method that a lambda was written in: `main`, or `new` and `static` for initializers. */
export function homeOfLambda(name: string): string {
  return name.split("$")[1];
}

/** In the order in which the code makes them. */
function lambdasOf(classFile: ClassFile): Piece[] {
  const texts = new Map(classFile.methods.map((info) => [info, new CodeText(classFile, info)]));
  const lambdas = new Map(classFile.methods.filter(isLambda).map((info) => [info.name, info]));
  // A lambda within another is part of its content. Only a class file that javac did not write could nest for ever.
  const contentOf = (info: MethodInfo | undefined, depth = 0): string =>
    ((info && depth < 8 && texts.get(info)?.lines.join("\n")) || "").replace(LAMBDA_HANDLE, (name) =>
      contentOf(lambdas.get(name), depth + 1),
    );
  const pieces = new Map<string, Piece>();
  for (const [{ name: host }, text] of texts) {
    text.lines.forEach((line, index) => {
      const info = line.startsWith("invokedynamic") ? lambdas.get(line.match(LAMBDA_HANDLE)?.[0] ?? "") : undefined;
      if (!info || pieces.has(info.name) || host === "$deserializeLambda$") return;
      pieces.set(info.name, {
        name: info.name,
        kind: line.slice(line.lastIndexOf(")")),
        place: homeOfLambda(info.name),
        variable: text.variableAfter(index),
        context: `${host}\n${text.around(index)}`.replace(/lambda\$[^:\s]+/g, ""),
        content: contentOf(info),
      });
    });
  }
  return [...pieces.values()];
}

/**
 * Gives each lambda of `next` the name of the one in `old` that it continues, or else a name that the class never had.
 * `removed` are the methods that earlier versions had and `old` lacks.
 */
export function matchLambdas(old: ClassFile, removed: readonly MethodInFile[], next: ClassFile): Uint8Array {
  const own = next.methods.filter(isLambda).map(({ name }) => name);
  const former = [...old.methods, ...removed.map(({ info }) => info)].filter(isLambda);
  const taken = new Set(former.map(({ name }) => name));
  if (own.length === 0 || taken.size === 0) return next.bytes;
  const retired = [...new Set(removed.map(({ classFile }) => classFile))].flatMap((classFile) =>
    lambdasOf(classFile)
      .filter(({ name }) => removed.some((each) => each.classFile === classFile && each.info.name === name))
      .map((piece) => ({ ...piece, place: undefined })),
  );
  const formOf = (methods: readonly MethodInfo[], name: string): string => {
    const info = methods.find((each) => each.name === name) as MethodInfo;
    return `${info.accessFlags & Access.STATIC} ${info.descriptor}`;
  };
  const fits = (oldName: string, name: string): boolean => formOf(former, oldName) === formOf(next.methods, name);
  const names = pairPieces([...lambdasOf(old), ...retired], lambdasOf(next), fits);
  for (const name of own.filter((each) => !names.has(each))) {
    names.set(
      name,
      claimName(name, taken, (number) => name.replace(/\d*$/, `${number}`)),
    );
  }
  return withTexts(next, (text) => names.get(text) ?? text);
}
