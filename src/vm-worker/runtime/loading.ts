import {
  classNameOf,
  endOfFieldDescriptor,
  isReference,
  PRIMITIVE_NAMES,
  packageOf,
} from "../../classfile/descriptors.ts";

import { ClassLayout, NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BootClassPath } from "./boot-class-path.ts";
import { checkHierarchy, comesFromImage, parseDefinition } from "./class-checks.ts";
import { ClassState, CORE_CLASS_NAMES } from "./class-table.ts";
import { BOOT_LOADER, type ClassDefinition, type JavaClass, type LoaderId, primitiveDefinition } from "./java-class.ts";
import { JavaError, langError } from "./requests.ts";
import { refillVtable } from "./restructuring/relinking.ts";
import type { JavaThread } from "./threads.ts";
import { askLoader, missing, type Purpose, reportFailure } from "./user-loaders.ts";

export interface DefineRequest {
  readonly loader: LoaderId;
  readonly bytes: Uint8Array;
  /** The internal name that the caller expects. */
  readonly name: string | undefined;
  readonly origin: string | undefined;
  readonly protectionDomain?: Ref;
  readonly isHidden?: boolean;
  /** Whether a hidden class can be unloaded while its loader lives. */
  readonly isWeak?: boolean;
}

/** Creation and loading (JVMS 5.3). Whatever needs a user's loader throws a request, and is to be called again. */
export class Loading {
  readonly bootClassPath: BootClassPath;
  private readonly vm: Vm;
  private readonly primitives: Map<string, number>;
  /** By loader and name, the bytes that a redefinition has given for classes that were not loaded. */
  readonly promised: Map<LoaderId, Map<string, Uint8Array>>;
  /** What the hook gave, by the thread and the depth of its frame. */
  private readonly pendingBytes = new WeakMap<JavaThread, Map<number, Uint8Array | undefined>>();

  constructor(vm: Vm) {
    this.vm = vm;
    this.bootClassPath = new BootClassPath(vm);
    this.promised = vm.saved("loading.promised", () => new Map());
    this.primitives = vm.saved("loading.primitives", () => new Map());
  }

  loadCoreClasses(): void {
    for (const name of Object.values(CORE_CLASS_NAMES)) this.loadBoot(name);
    for (const letter in PRIMITIVE_NAMES) {
      const type = this.add(primitiveDefinition(letter));
      this.vm.classes.setState(type, ClassState.initialized);
      this.primitives.set(letter, type.id);
    }
    // The first are older than the class of their mirrors.
    for (const type of this.vm.classes.all) this.vm.release.fillMirror(this.vm, type);
  }

  primitive(descriptor: string): JavaClass {
    return this.vm.classes.withId(this.primitives.get(descriptor) as number);
  }

  loadBoot(name: string): JavaClass {
    return this.load(BOOT_LOADER, name);
  }

  /** Loads it if the boot loader has it. */
  findBoot(name: string): JavaClass | undefined {
    const known = this.vm.loaders.find(BOOT_LOADER, name);
    const source = known ? undefined : this.bootClassPath.find(name);
    return source ? this.define({ loader: BOOT_LOADER, name, ...source }) : known;
  }

  /** `name` is an internal name, or an array's descriptor. */
  load(loader: LoaderId, name: string, purpose: Purpose = "link", subclass?: string): JavaClass {
    const { vm } = this;
    const known = vm.loaders.find(loader, name);
    if (known) return known;
    if (name[0] === "[") {
      if (endOfFieldDescriptor(name, 0) !== name.length || name.lastIndexOf("[") >= 255) throw missing(name, purpose);
      const type = this.arrayOf(this.ofDescriptor(loader, name.slice(1), purpose));
      vm.loaders.record(loader, type);
      return type;
    }
    if (loader === BOOT_LOADER) {
      const type = this.findBoot(name);
      if (type) return type;
      reportFailure(vm, loader, name, missing(name, purpose));
      throw missing(name, purpose);
    }
    return askLoader(vm, loader, name, purpose, subclass);
  }

  ofDescriptor(loader: LoaderId, descriptor: string, purpose: Purpose = "link"): JavaClass {
    return isReference(descriptor) ? this.load(loader, classNameOf(descriptor), purpose) : this.primitive(descriptor);
  }

  arrayOf(component: JavaClass): JavaClass {
    const { memory, classes, objects } = this.vm;
    const known = memory.reference(component.mirror + ClassLayout.arrayClass);
    if (known !== NULL) return classes.ofMirror(known);
    const interfaces = [this.loadBoot("java/lang/Cloneable"), this.loadBoot("java/io/Serializable")];
    const name = `[${component.descriptor}`;
    const { loader, isPermanent } = component;
    const type = this.add({ name, loader, superclass: classes.core.Object, interfaces, component, isPermanent });
    objects.setReference(type.mirror, "componentType", component.mirror);
    classes.setState(type, ClassState.initialized);
    return type;
  }

  /** A promised class need not be anywhere that its loader looks, so it is defined when the loader asks for its own. */
  findLoaded(loader: LoaderId, name: string): JavaClass | undefined {
    const { loaders, classes, objects } = this.vm;
    const known = loaders.find(loader, name);
    const bytes = known ? undefined : this.promised.get(loader)?.get(name);
    if (bytes === undefined) return known;
    const siblings = classes.loaded().filter((type) => type.loader === loader);
    const sibling = siblings.find(({ packageName }) => packageName === packageOf(name)) ?? siblings.at(0);
    const protectionDomain = sibling && objects.getReference(sibling.mirror, "protectionDomain");
    return this.define({ loader, name, bytes, origin: "HotSwap", protectionDomain });
  }

  /** JVMS 5.3.5. The class keeps `bytes`. */
  define(asked: DefineRequest): JavaClass {
    const promised = asked.isHidden ? undefined : this.promised.get(asked.loader)?.get(asked.name ?? "");
    const request = promised ? { ...asked, bytes: promised } : asked;
    try {
      const final = this.vm.hooks.classFileLoad && !request.isHidden ? this.transformed(request) : request;
      const isTrusted = final.bytes === asked.bytes || asked.loader === BOOT_LOADER;
      return this.derive(final, isTrusted && comesFromImage(this.vm, asked));
    } catch (error) {
      if (error instanceof JavaError) reportFailure(this.vm, request.loader, request.name, error);
      throw error;
    }
  }

  /** The native that defines a class is retried for each supertype that has to be loaded, but the hook runs once. */
  private transformed(request: DefineRequest): DefineRequest {
    const { hooks, scheduler } = this.vm;
    const thread = request.loader === BOOT_LOADER ? undefined : scheduler.current;
    if (thread === undefined) return { ...request, bytes: hooks.classFileLoad?.(request) ?? request.bytes };
    const pending = this.pendingBytes.get(thread) ?? new Map<number, Uint8Array | undefined>();
    const depth = thread.fp - thread.stackStart;
    if (thread.announced === 0) this.pendingBytes.set(thread, pending.set(depth, hooks.classFileLoad?.(request)));
    thread.announced = 1;
    return { ...request, bytes: pending.get(depth) ?? request.bytes };
  }

  private derive(request: DefineRequest, isFromImage: boolean): JavaClass {
    const { vm } = this;
    const { loader, isHidden = false, isWeak = false } = request;
    const classFile = parseDefinition(vm, request, isFromImage);
    const load = (name: string): JavaClass => this.load(loader, name, "link", classFile.name);
    const interfaces = classFile.interfaceNames.map(load);
    const superclass = classFile.superName === undefined ? undefined : load(classFile.superName);
    // HotSpot ends a hidden class's name with its address.
    const suffix = isHidden ? `+0x${(0x800000000 + vm.classes.idCount * 0x400).toString(16).padStart(16, "0")}` : "";
    const name = ((isHidden && request.name) || classFile.name) + suffix;
    const existing = vm.loaders.find(loader, name);
    if (existing) {
      const attempt = `attempted duplicate ${existing.isInterface ? "interface" : "class"} definition for ${existing.binaryName}`;
      const place = vm.modules.describePlace(existing, true);
      throw langError("LinkageError", `loader ${vm.loaders.describe(loader)} ${attempt}. (${place})`);
    }
    if (loader !== BOOT_LOADER) vm.loaders.checkConstraint(loader, name, undefined);
    const isPermanent = !isWeak && vm.loaders.isPermanent(loader);
    const adjustments = loader === BOOT_LOADER ? vm.release.adjustments.get(name) : undefined;
    const type = this.add({
      name,
      loader,
      superclass,
      interfaces,
      classFile,
      adjustments,
      isHidden,
      isPermanent,
      isFromImage,
    });
    if (!isPermanent) vm.collector.noteClass(request.bytes.length);
    if (request.protectionDomain) vm.objects.setReference(type.mirror, "protectionDomain", request.protectionDomain);

    if (!isFromImage) checkHierarchy(vm, type);
    if (vm.classes.hasRestructuredSupertype(type)) refillVtable(vm, type);
    vm.compiler.onClassAdded(type);
    this.promised.get(loader)?.delete(name);
    vm.classes.setState(type, ClassState.loaded);
    if (!isHidden) vm.loaders.record(loader, type);
    else if (!isWeak && !isPermanent) vm.loaders.keepHidden(type);
    if (vm.options.verboseClass)
      vm.log("class,load", `${type.binaryName} source: ${request.origin ?? "__JVM_DefineClass__"}`);
    vm.hooks.classLoad?.(type, request.origin);
    return type;
  }

  private add(definition: ClassDefinition): JavaClass {
    const { classes, objects, loaders, modules } = this.vm;
    const type = classes.add(definition);
    if (!type.isBoot) objects.setReference(type.mirror, "classLoader", loaders.objectOf(type.loader));
    if (this.primitives.size > 0) this.vm.release.fillMirror(this.vm, type);
    if (modules.hasBase) objects.setReference(type.mirror, "module", modules.objectOf(type));
    return type;
  }
}
