// Says what differs between two class files, in the words of their source.

import { parseMethodDescriptor, typeName } from "../../classfile/descriptors.ts";
import { areEquivalent } from "../../classfile/equivalence.ts";
import { homeOfLambda, isLambda } from "../../classfile/matching/lambdas.ts";
import { Access, type ClassFile, type MemberInfo } from "../../classfile/types.ts";
import type { ClassChange } from "../../protocol/index.ts";

const HOMES: Readonly<Record<string, string | undefined>> = { new: "a constructor", static: "the static initializer" };

const simpleName = (name: string): string => name.replace(/^.*[./]/, "").replace(/^.*\$(?=\D)/, "");
const isMethod = ({ descriptor }: MemberInfo): boolean => descriptor.startsWith("(");
const isStatic = ({ accessFlags }: MemberInfo): boolean => (accessFlags & Access.STATIC) !== 0;

function describe(member: MemberInfo, className: string): string {
  const { name, descriptor } = member;
  if (!isMethod(member)) return name;
  if (name === "<clinit>") return "static initializer";
  if (isLambda(member)) return `lambda in ${HOMES[homeOfLambda(name)] ?? homeOfLambda(name)}`;
  const parameters = parseMethodDescriptor(descriptor).parameters.map((each) => simpleName(typeName(each)));
  return `${name === "<init>" ? simpleName(className) : name}(${parameters.join(", ")})`;
}

/** Those that somebody wrote, by what tells them apart. */
function membersOf({ fields, methods }: ClassFile): Map<string, MemberInfo> {
  const written = [...fields, ...methods].filter((each) => !(each.accessFlags & Access.SYNTHETIC) || isLambda(each));
  return new Map(written.map((each) => [`${isStatic(each)} ${each.name} ${each.descriptor}`, each]));
}

/** `isInitialized` tells whether there can be objects and values from before. */
export function memberChanges(
  old: ClassFile,
  next: ClassFile,
  isInitialized: boolean,
): Pick<ClassChange, "changed" | "added" | "removed" | "notes"> {
  const [before, after] = [membersOf(old), membersOf(next)];
  const only = (one: typeof before, other: typeof before): MemberInfo[] =>
    [...one].flatMap(([key, member]) => (other.has(key) ? [] : [member]));
  const [added, removed] = [only(after, before), only(before, after)];
  const changed = [...after].flatMap(([key, info]) => {
    const was = before.get(key);
    const isSame = (was: MemberInfo): boolean =>
      was.accessFlags === info.accessFlags && areEquivalent({ classFile: old, info: was }, { classFile: next, info });
    return was && !isSame(was) ? [info] : [];
  });

  const changesStatics = [...added, ...removed].some((each) => !isMethod(each) && isStatic(each));
  const notes = [
    added.some((each) => !isMethod(each) && !isStatic(each)) &&
      "In objects from before, new fields hold 0, false or null.",
    !changesStatics &&
      [...changed, ...added].some(({ name }) => name === "<clinit>") &&
      "Static fields keep their values: their initializers do not run again.",
    removed.some(isLambda) && "A lambda object from before keeps its old code where no new lambda continues it.",
  ];
  const names = (members: MemberInfo[]): string[] => members.map((each) => describe(each, next.name));
  return {
    changed: names(changed),
    added: names(added),
    removed: names(removed),
    notes: isInitialized ? notes.filter((note) => note !== false) : [],
  };
}
