import {
  binaryName,
  classNameOf,
  endOfFieldDescriptor,
  isReference,
  PRIMITIVE_NAMES,
} from "../../classfile/descriptors.ts";
import type { ClassFile } from "../../classfile/types.ts";
import { ClassLayout, NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { BootClassPath } from "./boot-class-path.ts";
import { checkHierarchy, parseDefinition } from "./class-checks.ts";
import { ClassState, CORE_CLASS_NAMES } from "./class-table.ts";
import { framesOf } from "./frames.ts";
import { BOOT_LOADER, type ClassDefinition, type JavaClass, type LoaderId, primitiveDefinition } from "./java-class.ts";
import { JavaError, langError, Throw } from "./requests.ts";
import { defineRoutine } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";
import type { JavaThread } from "./threads.ts";

/** Who asks decides what a missing class is: an error for linking, an exception for `Class.forName`. */
export type Purpose = "link" | "forName";

export interface DefineRequest {
  readonly loader: LoaderId;
  readonly bytes: Uint8Array;
  /** The internal name that the caller expects. */
  readonly name: string | undefined;
  readonly origin: string | undefined;
  readonly protectionDomain?: Ref;
  readonly isHidden?: boolean;
}

function missing(name: string, purpose: Purpose): JavaError {
  return langError(purpose === "link" ? "NoClassDefFoundError" : "ClassNotFoundException", name);
}

function reportFailure(vm: Vm, loader: LoaderId, name: string | undefined, error: JavaError | Ref): void {
  const { hooks, objects, strings } = vm;
  if (hooks.classLoadFailed === undefined) return;
  const [errorClass, message] =
    error instanceof JavaError
      ? [error.className, error.args[0] as string | undefined]
      : [objects.classOf(error).name, strings.readOrUndefined(objects.getReference(error, "detailMessage"))];
  hooks.classLoadFailed({ name, loader, errorClass, message });
}

/** Words: the loader, and 1 for `Class.forName`. References: the name, and that of the subclass that needs it. */
const askLoader = defineRoutine({
  steps: [
    (frame, vm) => {
      const loadClass = vm.classes.core.ClassLoader.method("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
      frame.callVirtual(loadClass, vm.loaders.objectOf(frame.word(0)), binaryName(vm.strings.read(frame.reference(0))));
    },
    (frame, vm) => {
      const name = vm.strings.read(frame.reference(0));
      const type = frame.result === NULL ? undefined : vm.classes.ofMirror(frame.result);
      if (type?.name !== name) throw missing(name, frame.word(1) ? "forName" : "link");
      vm.loaders.checkConstraint(frame.word(0), name, type);
      vm.loaders.record(frame.word(0), type);
    },
  ],
  recover: [
    (frame, vm) => {
      const notFound = vm.objects
        .classOf(frame.exception)
        .isSubclassOf(vm.loading.loadBoot("java/lang/ClassNotFoundException"));
      const [name, subclass] = [vm.strings.read(frame.reference(0)), vm.strings.readOrUndefined(frame.reference(1))];
      const error = notFound && !frame.word(1) ? missing(name, "link").causedBy(frame.exception) : frame.exception;
      // Where the loader found the class and the VM refused it, that has been reported.
      if (notFound) reportFailure(vm, frame.word(0), name, error);
      if (subclass !== undefined) reportFailure(vm, frame.word(0), subclass, error);
      throw error instanceof JavaError ? error : new Throw(error);
    },
  ],
});

/** Creation and loading (JVMS 5.3). Whatever needs a user's loader throws a request, and is to be called again. */
export class Loading {
  readonly bootClassPath: BootClassPath;
  private readonly vm: Vm;
  private readonly primitives: Map<string, number>;
  /** What the hook gave, by the thread and the depth of its frame. */
  private readonly pendingBytes = new WeakMap<JavaThread, Map<number, Uint8Array | undefined>>();

  constructor(vm: Vm) {
    this.vm = vm;
    this.bootClassPath = new BootClassPath(vm);
    this.primitives = vm.saved("loading.primitives", () => new Map());
  }

  loadCoreClasses(): void {
    for (const name of Object.values(CORE_CLASS_NAMES)) this.loadBoot(name);
    for (const letter in PRIMITIVE_NAMES) {
      const type = this.add(primitiveDefinition(letter));
      this.vm.classes.setState(type, ClassState.initialized);
      this.primitives.set(letter, type.id);
    }
  }

  primitive(descriptor: string): JavaClass {
    return this.vm.classes.all[this.primitives.get(descriptor) as number];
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
    const references = [vm.strings.create(name), vm.strings.createOrNull(subclass)];
    return vm.routines.request(askLoader, [loader, Number(purpose === "forName")], references);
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
    const type = this.add({ name, loader: component.loader, superclass: classes.core.Object, interfaces, component });
    objects.setReference(type.mirror, "componentType", component.mirror);
    classes.setState(type, ClassState.initialized);
    return type;
  }

  /** JVMS 5.3.5. The class keeps `bytes`. */
  define(request: DefineRequest): JavaClass {
    try {
      return this.derive(this.vm.hooks.classFileLoad && !request.isHidden ? this.transformed(request) : request);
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

  private derive(request: DefineRequest): JavaClass {
    const { vm } = this;
    const { loader, isHidden = false } = request;
    const classFile = parseDefinition(vm, request);
    const load = (name: string): JavaClass =>
      vm.loaders.find(loader, name) ?? this.loadSupertype(loader, classFile, name);
    const interfaces = classFile.interfaceNames.map(load);
    const superclass = classFile.superName === undefined ? undefined : load(classFile.superName);
    // HotSpot ends a hidden class's name with its address.
    const suffix = isHidden ? `+0x${(0x800000000 + vm.classes.all.length * 0x400).toString(16).padStart(16, "0")}` : "";
    const name = ((isHidden && request.name) || classFile.name) + suffix;
    const existing = vm.loaders.find(loader, name);
    if (existing) {
      const attempt = `attempted duplicate ${existing.isInterface ? "interface" : "class"} definition for ${existing.binaryName}`;
      const place = vm.modules.describePlace(existing, true);
      throw langError("LinkageError", `loader ${vm.loaders.describe(loader)} ${attempt}. (${place})`);
    }
    if (loader !== BOOT_LOADER) vm.loaders.checkConstraint(loader, name, undefined);
    const type = this.add({ name, loader, superclass, interfaces, classFile, isHidden });
    if (request.protectionDomain) vm.objects.setReference(type.mirror, "protectionDomain", request.protectionDomain);

    if (!request.origin?.startsWith("jrt:")) checkHierarchy(vm, type);
    if (!isHidden) vm.loaders.record(loader, type);
    vm.classes.setState(type, ClassState.loaded);
    if (vm.options.verboseClass)
      vm.log("class,load", `${type.binaryName} source: ${request.origin ?? "__JVM_DefineClass__"}`);
    vm.hooks.classLoad?.(type, request.origin);
    return type;
  }

  private loadSupertype(loader: LoaderId, subclass: ClassFile, name: string): JavaClass {
    const { vm } = this;
    if (loader === BOOT_LOADER) return this.loadBoot(name);
    for (const frame of framesOf(vm, vm.thread)) {
      const routine = frame.method ? undefined : new RoutineFrame(vm, vm.thread, frame.fp);
      if (routine?.routine !== askLoader || routine.word(0) !== loader) continue;
      if (vm.strings.readOrUndefined(routine.reference(1)) === subclass.name) {
        throw langError("ClassCircularityError", subclass.name);
      }
    }
    return this.load(loader, name, "link", subclass.name);
  }

  private add(definition: ClassDefinition): JavaClass {
    const { classes, objects, loaders, modules } = this.vm;
    const type = classes.add(definition);
    if (!type.isBoot) objects.setReference(type.mirror, "classLoader", loaders.objectOf(type.loader));
    if (modules.hasBase) objects.setReference(type.mirror, "module", modules.objectOf(type));
    return type;
  }
}
