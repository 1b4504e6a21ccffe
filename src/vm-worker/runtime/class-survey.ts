import { readClassFile } from "../../classfile/reader.ts";
import { Access, type ClassFile, ClassFormatError } from "../../classfile/types.ts";
import type { KnownClass } from "../../classfile/verifier/hierarchy.ts";
import { NULL } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER, type JavaClass, type LoaderId } from "./java-class.ts";

function outline(bytes: Uint8Array | undefined): ClassFile | undefined {
  try {
    return bytes && readClassFile(bytes);
  } catch (error) {
    if (error instanceof ClassFormatError) return undefined;
    throw error;
  }
}

/** Tells what a loader would give for a name, without running Java and without loading anything. */
export class ClassSurvey {
  private readonly vm: Vm;
  /** The loader, then its parents. */
  private readonly loaders: readonly LoaderId[];
  private readonly companions: readonly Uint8Array[];
  private companionFiles: (ClassFile | undefined)[] | undefined;
  private readonly known = new Map<string, KnownClass | undefined>();

  /** The companions are class files that the loader is about to be given. */
  constructor(vm: Vm, loader: LoaderId, companions: readonly Uint8Array[]) {
    const { loaders, objects } = vm;
    this.vm = vm;
    this.companions = companions;
    const chain = new Set<LoaderId>();
    for (let each = loaders.objectOf(loader); each !== NULL; each = objects.getReference(each, "parent")) {
      // One that the VM has given no number has no classes.
      const id = objects.getInt(each, "vmId");
      if (chain.has(id)) break;
      if (id !== BOOT_LOADER) chain.add(id);
    }
    this.loaders = [...chain, BOOT_LOADER];
  }

  ofLoaded({ name, isInterface, superclass }: JavaClass): KnownClass {
    const type = this.known.get(name) ?? { name, isInterface, superclass: superclass && this.ofLoaded(superclass) };
    this.known.set(name, type);
    return type;
  }

  find(name: string): KnownClass | undefined {
    if (this.known.has(name)) return this.known.get(name);
    for (const loader of this.loaders) {
      const type = this.vm.loaders.find(loader, name);
      if (type) return this.ofLoaded(type);
    }
    // A class that extends itself ends here.
    this.known.set(name, undefined);
    const classFile = this.fileOf(name);
    const superclass = classFile?.superName === undefined ? undefined : this.find(classFile.superName);
    if (classFile && superclass)
      this.known.set(name, { name, isInterface: (classFile.accessFlags & Access.INTERFACE) !== 0, superclass });
    return this.known.get(name);
  }

  private fileOf(name: string): ClassFile | undefined {
    const { loading, loaders } = this.vm;
    const [loader] = this.loaders;
    const { bootClassPath } = loading;
    this.companionFiles ??= this.companions.map(outline);
    return (
      this.companionFiles.find((each) => each?.name === name) ??
      outline(
        loading.promised.get(loader)?.get(name) ??
          bootClassPath.image.findClass(name)?.bytes ??
          (loaders.isPermanent(loader) ? bootClassPath.onClassPath(name) : undefined),
      )
    );
  }
}
