import { openAttribute } from "../../classfile/attributes.ts";
import { type ConstantPool, Tag } from "../../classfile/constant-pool.ts";
import { binaryName } from "../../classfile/descriptors.ts";
import type { Cell } from "../memory/cells.ts";
import { ClassLayout } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { ClassState } from "./class-table.ts";
import type { Field, JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";
import { JavaError, langError, Retry, Throw } from "./requests.ts";
import { initializeAddedStatics } from "./restructuring/added-statics.ts";
import { defineRoutine, type Routine } from "./routine.ts";
import type { RoutineFrame } from "./routines.ts";
import { ThreadState } from "./threads.ts";

const INITIALIZER_ERROR = "java/lang/ExceptionInInitializerError";

function initializerOf(vm: Vm, type: JavaClass): Method | undefined {
  return vm.classes.shapeOf(type).declaredMethod("<clinit>", "()V");
}

/** JVMS 5.5, step 7: the superclass, then the superinterfaces that have default methods, each after its own. */
function prerequisitesOf(type: JavaClass): JavaClass[] {
  if (type.isInterface || type.superclass === undefined) return [];
  const withDefaults = (each: JavaClass): JavaClass[] => [
    ...each.interfaces.flatMap(withDefaults),
    ...(each.methods.some((method) => !method.isAbstract && !method.isStatic) ? [each] : []),
  ];
  return [type.superclass, ...type.interfaces.flatMap(withDefaults)];
}

function typeOf(frame: RoutineFrame, vm: Vm): JavaClass {
  return vm.classes.withId(frame.word(0));
}

/** Word: the class. */
const initializeClass = defineRoutine({
  steps: [
    (frame, vm) => {
      const type = typeOf(frame, vm);
      for (const each of prerequisitesOf(type)) vm.initialization.initialize(each);
      const initializer = initializerOf(vm, type);
      if (initializer) frame.call(initializer);
    },
    (frame, vm) => vm.initialization.finish(typeOf(frame, vm), ClassState.initialized),
  ],
  recover: [
    (frame, vm) => {
      const { objects, strings } = vm;
      // No constructor runs: the stack may just have overflowed.
      const error = objects.newInstance(vm.loading.loadBoot(INITIALIZER_ERROR));
      const message = strings.readOrUndefined(objects.getReference(frame.exception, "detailMessage"));
      const thread = strings.read(objects.getReference(vm.thread.object, "name"));
      const what = `${objects.classOf(frame.exception).binaryName}${message === undefined ? "" : `: ${message}`}`;
      objects.setReference(error, "detailMessage", strings.create(`Exception ${what} [in thread "${thread}"]`));
      objects.setReference(error, "backtrace", objects.getReference(frame.exception, "backtrace"));
      objects.setInt(error, "depth", objects.getInt(frame.exception, "depth"));
      const { mirror } = typeOf(frame, vm);
      vm.memory.setWord(mirror + ClassLayout.initializationError, vm.cells.create(error, mirror));
      vm.initialization.finish(typeOf(frame, vm), ClassState.failed);
      if (objects.classOf(frame.exception).isSubclassOf(vm.loading.loadBoot("java/lang/Error")))
        throw new Throw(frame.exception);
      throw new JavaError(INITIALIZER_ERROR, { descriptor: "(Ljava/lang/Throwable;)V", args: [frame.exception] });
    },
  ],
});

/** Linking and initialization (JVMS 5.4 and 5.5). */
export class Initialization {
  private readonly vm: Vm;
  /**
   * Instructions that were resolved against a class that the running thread is initializing, by that class's id. They
   * skip the check that would make another thread wait, so they are unresolved again before another runs.
   */
  private readonly provisional: Map<number, number[]>;

  constructor(vm: Vm) {
    this.vm = vm;
    this.provisional = vm.saved("initialization.provisional", () => new Map());
  }

  isInitialized(type: JavaClass): boolean {
    return this.vm.classes.stateOf(type) === ClassState.initialized;
  }

  /** The verifier may need classes, so this too can throw a request. */
  link(type: JavaClass): void {
    const { vm } = this;
    if (vm.classes.stateOf(type) !== ClassState.loaded) return;
    if (type.superclass) this.link(type.superclass);
    for (const each of type.interfaces) this.link(each);
    vm.verification.verify(type);
    if (!type.isBoot) this.constrainOverrides(type);
    this.setConstantValues(type);
    vm.classes.setState(type, ClassState.linked);
    vm.hooks.classPrepare?.(type);
  }

  /** Returns if the class is ready for the running thread. Otherwise it throws a request or an error. */
  initialize(type: JavaClass): void {
    const { vm } = this;
    const state = vm.classes.stateOf(type);
    if (state === ClassState.initialized) return;
    if (state === ClassState.failed) {
      const cause = vm.cells.get(vm.memory.word(type.mirror + ClassLayout.initializationError) as Cell);
      throw langError("NoClassDefFoundError", `Could not initialize class ${type.binaryName}`).causedBy(cause);
    }
    if (state === ClassState.initializing) {
      // Step 3: a recursive request from the initializing thread proceeds, and sees default values.
      if (vm.memory.word(type.mirror + ClassLayout.initializingThread) === vm.thread.address) return;
      vm.scheduler.block(ThreadState.awaitingClass);
      throw new Retry();
    }
    if (vm.addedStatics.areWaiting(type)) {
      this.begin(type, initializeAddedStatics);
      throw new Retry();
    }
    this.link(type);
    if (initializerOf(vm, type) === undefined && prerequisitesOf(type).every((each) => this.isInitialized(each))) {
      vm.hooks.classInitializeStart?.(type);
      vm.classes.setState(type, ClassState.initialized);
      vm.hooks.classInitializeEnd?.(type, false);
      return;
    }
    this.begin(type, initializeClass);
    vm.hooks.classInitializeStart?.(type);
    throw new Retry();
  }

  /** Initializes a class for the instruction at `pc`, which is then resolved. */
  initializeFor(type: JavaClass, pc: number): void {
    this.initialize(type);
    if (this.isInitialized(type)) return;
    const sites = this.provisional.get(type.id) ?? [];
    sites.push(pc);
    this.provisional.set(type.id, sites);
  }

  finish(type: JavaClass, state: number): void {
    this.release(type, state);
    this.vm.hooks.classInitializeEnd?.(type, state === ClassState.failed);
  }

  /** Lets other threads at a class whose initializer has ended. */
  release(type: JavaClass, outcome: number): void {
    const hasMore = outcome === ClassState.initialized && this.vm.addedStatics.areWaiting(type);
    if (outcome === ClassState.failed || hasMore) this.revokeProvisional();
    this.provisional.delete(type.id);
    this.vm.classes.setState(type, hasMore ? ClassState.linked : outcome);
    this.vm.scheduler.wakeAll(ThreadState.awaitingClass);
  }

  revokeProvisional(): void {
    if (this.provisional.size === 0) return;
    for (const sites of this.provisional.values()) for (const pc of sites) this.vm.code.unresolve(pc);
    const methods = [...this.provisional.values()].flat().map((pc) => this.vm.code.methodAt(pc));
    this.provisional.clear();
    for (const method of methods)
      this.vm.compiler.dropCodeOf(method, "requested", "it uses a class that is still being initialized");
  }

  setConstantValues(type: JavaClass): void {
    const { described, fields } = this.vm.classes.shapeOf(type);
    if (described === undefined) return;
    const { classFile } = described;
    fields.forEach((field, at) => {
      const index = field.isStatic ? openAttribute(classFile, classFile.fields[at], "ConstantValue")?.u2() : undefined;
      if (index !== undefined) this.setConstantValue(field, classFile.constantPool, index);
    });
  }

  private begin(type: JavaClass, routine: Routine): void {
    const { vm } = this;
    vm.routines.push(routine, [type.id]);
    vm.classes.setState(type, ClassState.initializing);
    vm.memory.setWord(type.mirror + ClassLayout.initializingThread, vm.thread.address);
  }

  private setConstantValue(field: Field, pool: ConstantPool, index: number): void {
    const tag = pool.tag(index);
    const isWide = tag === Tag.Long || tag === Tag.Double;
    const { memory, strings } = this.vm;
    const address = field.owner.mirror + field.offset;
    if (tag === Tag.String) memory.storeReference(address, strings.intern(pool.string(index)));
    else if (tag === Tag.Integer) memory.write(field.descriptor[0], address, pool.integer(index));
    else memory.i32.set(isWide ? [pool.bits(index, 1), pool.bits(index)] : [pool.bits(index)], address >> 2);
  }

  /** JVMS 5.4.2: a method and the one that it overrides must mean the same classes. */
  private constrainOverrides(type: JavaClass): void {
    const { loaders, modules } = this.vm;
    const supertypes = [...type.allInterfaces];
    for (let each = type.superclass; each; each = each.superclass) supertypes.push(each);
    for (const supertype of supertypes) {
      if (supertype.loader === type.loader) continue;
      for (const method of type.methods) {
        if (
          method.isStatic ||
          method.isPrivate ||
          !supertype.declaredMethod(method.name, method.descriptor)?.canBeOverridden
        )
          continue;
        const name = loaders.constrain(method.descriptor, type.loader, supertype.loader);
        if (name === undefined) continue;
        throw langError(
          "LinkageError",
          `loader constraint violation for class ${type.binaryName}: when selecting overriding method ` +
            `'${method.signature}' the class loader ${loaders.describe(type.loader)} of the selected method's type ` +
            `${type.binaryName} and the class loader ${loaders.describe(supertype.loader)} for its super type ` +
            `${supertype.binaryName} have different Class objects for the type ${binaryName(name)} used in the signature ` +
            `(${modules.describePlace(type, true)}; ${modules.describePlace(supertype, true)})`,
        );
      }
    }
  }
}
