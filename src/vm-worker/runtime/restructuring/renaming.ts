// javac numbers lambdas and local classes anew in each compile. New bytes get the names that the program already uses.

import { areEqualBytes } from "../../../classfile/cursor.ts";
import { matchLambdas } from "../../../classfile/matching/lambdas.ts";
import { matchLocalClasses, topLevelName } from "../../../classfile/matching/local-classes.ts";
import { readClassFile } from "../../../classfile/reader.ts";
import { type ClassFile, ClassFormatError } from "../../../classfile/types.ts";
import type { Vm } from "../../vm.ts";
import { BOOT_LOADER, type JavaClass, type LoaderId } from "../java-class.ts";
import { parseClass, RedefinitionError } from "../redefinition-checks.ts";

/** Bytes for a class, or for whichever class they define in a loader. */
export type Definition = { readonly bytes: Uint8Array } & (
  | { readonly type: JavaClass; readonly loader?: undefined }
  | { readonly type?: undefined; readonly loader: LoaderId }
);

export interface Renamed {
  readonly loader: LoaderId;
  readonly name: string;
  /** Missing where the loader has no such class yet. */
  readonly type: JavaClass | undefined;
  readonly bytes: Uint8Array;
}

/** Gives the bytes that agents made these from, if they did. */
type Untransformed = (bytes: Uint8Array) => Uint8Array | undefined;

function parse(vm: Vm, { type, loader, bytes }: Definition): ClassFile {
  const subject = type ?? { name: "<Unknown>", binaryName: "A new class" };
  const classFile = parseClass(vm, subject, bytes);
  if (type && classFile.name !== type.name)
    throw new RedefinitionError("NAMES_DONT_MATCH", type, `the bytes define ${classFile.name}`);
  if (loader === BOOT_LOADER) throw new RedefinitionError("UNMODIFIABLE_CLASS", subject, "the boot loader takes none");
  return classFile;
}

function renameInLoader(
  vm: Vm,
  loader: LoaderId,
  files: readonly ClassFile[],
  untransformed: Untransformed,
): Renamed[] {
  const { classes, loading } = vm;
  const tops = new Set(files.map(({ name }) => topLevelName(name)));
  const isNear = (name: string): boolean => tops.has(topLevelName(name));
  const loaded = classes.loaded().filter((type) => type.loader === loader && !type.isHidden && isNear(type.name));
  const latest = loaded.map((type) => classes.latestVersion(type).classFile.bytes);
  const promised = [...(loading.promised.get(loader) ?? [])].flatMap(([name, bytes]) => (isNear(name) ? [bytes] : []));
  const old = [...latest.map((bytes) => untransformed(bytes) ?? bytes), ...promised].map(readClassFile);
  return matchLocalClasses(old, files).map((bytes) => {
    const next = readClassFile(bytes);
    const { name } = next;
    const type = loaded.find((each) => each.name === name);
    if (!type) return { loader, name, type, bytes };
    const removed = classes
      .shapeOf(type)
      .removedMethods.map(({ version, info }) => ({ classFile: version.classFile, info }));
    return { loader, name, type, bytes: matchLambdas(old[loaded.indexOf(type)], removed, next) };
  });
}

/** In the order of the definitions. Throws `RedefinitionError`. */
export function renameDefinitions(
  vm: Vm,
  definitions: readonly Definition[],
  mayRestructure: boolean,
  untransformed: Untransformed,
): Renamed[] {
  const isPlain = ({ type, bytes }: Definition): boolean =>
    type !== undefined &&
    (!mayRestructure || type.isBoot || areEqualBytes(vm.classes.latestVersion(type).classFile.bytes, bytes));
  const asGiven = ({ type, bytes }: Definition): Renamed => {
    const { loader, name } = type as JavaClass;
    return { loader, name, type, bytes };
  };
  if (definitions.every(isPlain)) return definitions.map(asGiven);

  const loaderOf = ({ type, loader }: Definition): LoaderId => type?.loader ?? loader ?? BOOT_LOADER;
  const files = new Map(definitions.map((each) => [each, parse(vm, each)]));
  const results = new Map<Definition, Renamed>();
  for (const loader of new Set(definitions.map(loaderOf))) {
    if (loader === BOOT_LOADER) continue;
    const own = definitions.filter((each) => loaderOf(each) === loader);
    const ownFiles = own.map((each) => files.get(each) as ClassFile);
    try {
      for (const [index, each] of renameInLoader(vm, loader, ownFiles, untransformed).entries())
        results.set(own[index], each);
    } catch (error) {
      if (!(error instanceof ClassFormatError)) throw error;
      throw new RedefinitionError("INVALID_CLASS_FORMAT", { binaryName: ownFiles[0].name }, error.message);
    }
  }
  return definitions.map((each) => results.get(each) ?? asGiven(each));
}
