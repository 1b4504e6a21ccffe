import { openAttribute, readInnerClasses } from "../attributes.ts";
import { Access, type ClassFile } from "../types.ts";
import { withTexts } from "../writer.ts";
import { CodeText } from "./code-text.ts";
import { claimName, type Piece, pairPieces } from "./pairing.ts";

/** `Outer$1` or `Outer$1Local`. */
const NUMBERED = /^(.+)\$(\d+)([^$]*)$/;

const withoutNumbers = (text: string): string => text.replace(/\$\d+/g, "$");

/** For an internal or a binary name. */
export function topLevelName(name: string): string {
  return name.replace(/(?<=[^/.])\$[^/.]*$/, "");
}

/** The class that a local or anonymous one was written in. */
function outerOf(classFile: ClassFile): string | undefined {
  return openAttribute(classFile, classFile, "EnclosingMethod") && NUMBERED.exec(classFile.name)?.[1];
}

function innerNames(classFile: ClassFile | undefined): string[] {
  return classFile
    ? readInnerClasses(classFile).map((each) => classFile.constantPool.className(each.innerClassIndex))
    : [];
}

function enclosingMethodName(classFile: ClassFile): string {
  const attribute = openAttribute(classFile, classFile, "EnclosingMethod");
  attribute?.skip(2);
  const index = attribute?.u2();
  return index ? withoutNumbers(classFile.constantPool.nameAndType(index).name) : "";
}

/** The variables and the outer instance that an object was given when it was made. */
function capturedBy({ fields }: ClassFile): string[] {
  const captured = fields.filter(({ name }) => /^(?:val|this)\$/.test(name));
  return captured.map(({ name, descriptor }) => name + withoutNumbers(descriptor));
}

function piecesIn(outer: ClassFile | undefined, all: ReadonlyMap<string, ClassFile>, outerName: string): Piece[] {
  const numberOf = ({ name }: ClassFile): number => Number(NUMBERED.exec(name)?.[2]);
  const classes = [...all.values()].filter((each) => outerOf(each) === outerName);
  const code = classes.length > 0 && outer ? outer.methods.map((info) => new CodeText(outer, info)) : [];
  const listed = innerNames(outer);
  return classes
    .sort((left, right) => numberOf(left) - numberOf(right))
    .map((classFile) => {
      const { name, superName, interfaceNames, accessFlags, fields, methods } = classFile;
      const isMade = (line: string): boolean => line.replaceAll('"', "").includes(` ${name}.<init>`);
      const maker = code.find(({ lines }) => lines.some(isMade));
      const at = maker?.lines.findIndex(isMade) ?? 0;
      const bodies = methods.flatMap((info) => [info.name, ...new CodeText(classFile, info).lines]);
      const content = withoutNumbers([...fields.map((info) => info.name), ...bodies].join("\n"));
      // The synthetic class numbers the cases of switches over enums, and old code needs the old numbers.
      const fixed = accessFlags & Access.SYNTHETIC ? content : "";
      return {
        name,
        kind: withoutNumbers([NUMBERED.exec(name)?.[3], accessFlags, superName, ...interfaceNames, fixed].join(" ")),
        place: !outer || listed.includes(name) ? enclosingMethodName(classFile) : undefined,
        variable: maker?.variableAfter(at),
        context: withoutNumbers(maker?.around(at) ?? ""),
        content,
      };
    });
}

/**
 * Gives each local and anonymous class of `next` the name of the one in `old` that it continues, or else a name that
 * none of those has. `old` are the classes that the program has or may yet load. The result is in the order of `next`.
 */
export function matchLocalClasses(old: readonly ClassFile[], next: readonly ClassFile[]): Uint8Array[] {
  const [olds, nexts] = [old, next].map((files) => new Map(files.map((each) => [each.name, each])));
  const names = new Map<string, string>();
  const renamed = (name: string): string => {
    const end = name.lastIndexOf("$");
    return names.get(name) ?? (end > 0 ? renamed(name.slice(0, end)) + name.slice(end) : name);
  };
  const fits = (oldName: string, nextName: string): boolean => {
    const held = capturedBy(olds.get(oldName) as ClassFile);
    return capturedBy(nexts.get(nextName) as ClassFile).every((each) => held.includes(each));
  };
  // Without its outer class's code, nothing could follow a class to another name.
  const outers = [...new Set(next.map(outerOf))].flatMap((name) => nexts.get(name ?? "") ?? []);
  for (const outer of outers.sort((left, right) => left.name.length - right.name.length)) {
    const outerName = renamed(outer.name);
    const pieces = piecesIn(outer, nexts, outer.name);
    const pairs = pairPieces(piecesIn(olds.get(outerName), olds, outerName), pieces, fits);
    // Those that are named but not given keep their names, and so keep them from others.
    const taken = new Set([...olds.keys(), ...innerNames(outer).filter((name) => !nexts.has(name))]);
    for (const { name } of pieces) {
      const numbered = (number: number): string => `${outerName}$${number}${NUMBERED.exec(name)?.[3]}`;
      names.set(name, pairs.get(name) ?? claimName(renamed(name), taken, numbered));
    }
  }
  const moved = new Map(next.flatMap(({ name }) => (renamed(name) === name ? [] : [[name, renamed(name)]])));
  const rename = (text: string): string =>
    moved.get(text) ??
    text.replace(/L([^;<():]+)(?=[;<])/g, (all, name) => (moved.has(name) ? `L${moved.get(name)}` : all));
  return next.map((classFile) => (moved.size > 0 ? withTexts(classFile, rename) : classFile.bytes));
}
