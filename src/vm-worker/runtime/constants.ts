import { readBootstrapMethods } from "../../classfile/attributes.ts";
import { ReferenceKind, Tag } from "../../classfile/constant-pool.ts";
import { parseMethodDescriptor } from "../../classfile/descriptors.ts";
import type { Cell } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { canAccessClass, checkClassAccess } from "./access.ts";
import { box } from "./boxes.ts";
import type { ClassVersion } from "./class-version.ts";
import type { Field, JavaClass } from "./java-class.ts";
import type { MemberQuery } from "./members.ts";
import type { Method } from "./method.ts";
import { JavaError, Throw } from "./requests.ts";
import { defineRoutine, type Routine, type Step } from "./routine.ts";
import type { RoutineFrame } from "./routines.ts";

export const METHOD_HANDLE_NATIVES = "java/lang/invoke/MethodHandleNatives";

/** JVMS 5.4.3: a failed resolution fails the same way ever after, if it failed with a `LinkageError`. */
export function isRemembered(vm: Vm, exception: Ref): boolean {
  return vm.objects.classOf(exception).isSubclassOf(vm.loading.loadBoot("java/lang/LinkageError"));
}

/** A new error like the first, so that it has the stack trace of this attempt. */
export function repeatedError(vm: Vm, cell: Cell): JavaError | Throw {
  const { objects, strings } = vm;
  const first = vm.cells.get(cell);
  const type = objects.classOf(first);
  if (!type.isBoot) return new Throw(first);
  const error = new JavaError(type.name, strings.readOrUndefined(objects.getReference(first, "detailMessage")));
  const cause = objects.getReference(first, "cause");
  return cause === first || cause === NULL ? error : error.causedBy(cause);
}

/** Has the library make the `MethodType` of a descriptor, as seen from a class. */
export function callForMethodType(frame: RoutineFrame, vm: Vm, from: JavaClass, descriptor: string): void {
  const { parameters, returnType } = vm.constants.typesOf(from, descriptor);
  for (const type of [...parameters, returnType]) checkClassAccess(vm, from, type);
  const natives = vm.bootClass(METHOD_HANDLE_NATIVES);
  frame.call(natives.method("findMethodHandleType"), returnType.mirror, vm.arrays.ofClasses(parameters));
}

type ConstantStep = (frame: RoutineFrame, vm: Vm, holder: ClassVersion, index: number) => void;

function holderOf(frame: RoutineFrame, vm: Vm): ClassVersion {
  return vm.classes.versionWithId(frame.word(0)) as ClassVersion;
}

/** Words: the version of the class, and the index. If two threads resolve one constant, the first to finish wins. */
function constantRoutine(...steps: ConstantStep[]): Routine {
  const bind =
    (step: ConstantStep): Step =>
    (frame, vm) =>
      step(frame, vm, holderOf(frame, vm), frame.word(1));
  const remember: ConstantStep = (frame, vm, holder, index) => {
    if (isRemembered(vm, frame.exception))
      vm.constants.settle(holder, index, -vm.cells.create(frame.exception, holder.owner.mirror));
    throw new Throw(frame.exception);
  };
  return defineRoutine({ steps: steps.map(bind), recover: [bind(remember)] });
}

const keepResult: ConstantStep = (frame, vm, holder, index) =>
  vm.constants.settle(holder, index, vm.cells.create(frame.result, holder.owner.mirror));

const resolveClass = constantRoutine((_, vm, holder, index) => {
  const type = vm.loading.load(holder.owner.loader, holder.constantPool.className(index));
  checkClassAccess(vm, holder.owner, type);
  vm.constants.settle(holder, index, type.mirror);
});

const resolveClassQuietly = defineRoutine({
  steps: [(frame, vm) => void vm.constants.resolveClass(holderOf(frame, vm), frame.word(1))],
  recover: [
    (frame, vm) => {
      if (!isRemembered(vm, frame.exception)) throw new Throw(frame.exception);
    },
  ],
});

const resolveMethodType = constantRoutine(
  (frame, vm, holder, index) => callForMethodType(frame, vm, holder.owner, holder.constantPool.methodType(index)),
  keepResult,
);

const resolveMethodHandle = constantRoutine(
  (frame, vm, holder, index) => {
    const { referenceKind, referenceIndex } = holder.constantPool.methodHandle(index);
    const { descriptor } = vm.constants.memberQuery(holder, referenceIndex);
    if (referenceKind > ReferenceKind.putStatic) callForMethodType(frame, vm, holder.owner, descriptor);
    else frame.setResult(vm.loading.ofDescriptor(holder.owner.loader, descriptor).mirror);
  },
  (frame, vm, holder, index) => {
    const { referenceKind, referenceIndex } = holder.constantPool.methodHandle(index);
    const { referenced, name } = vm.constants.memberQuery(holder, referenceIndex);
    const link = vm.bootClass(METHOD_HANDLE_NATIVES).method("linkMethodHandleConstant");
    frame.call(link, holder.owner.mirror, referenceKind, referenced.mirror, vm.strings.intern(name), frame.result);
  },
  keepResult,
);

const resolveDynamic = constantRoutine((frame, vm, holder, index) => {
  const { name, descriptor } = holder.constantPool.dynamic(index);
  const { handle, args } = vm.constants.bootstrapOf(holder, index);
  const type = vm.loading.ofDescriptor(holder.owner.loader, descriptor);
  const link = vm.bootClass(METHOD_HANDLE_NATIVES).method("linkDynamicConstant");
  frame.call(link, ...vm.release.linkingPlace(holder.owner, index), handle, vm.strings.intern(name), type.mirror, args);
}, keepResult);

const ROUTINES: Record<number, Routine> = {
  [Tag.MethodType]: resolveMethodType,
  [Tag.MethodHandle]: resolveMethodHandle,
  [Tag.Dynamic]: resolveDynamic,
};

/**
 * The run-time constant pools (JVMS 5.4.3). Each constant has a word: 0 until it is resolved, then a class's mirror
 * or the cell of an object, or minus the cell of an error. What needs Java throws a request, and is to be called again.
 */
export class Constants {
  private readonly vm: Vm;
  private members = new WeakMap<ClassVersion, (Field | Method | undefined)[]>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  slot(holder: ClassVersion, index: number): number {
    return holder.resolvedConstants + index * 4;
  }

  settle(holder: ClassVersion, index: number, word: number): void {
    if (this.vm.memory.word(this.slot(holder, index)) === 0) this.vm.memory.setWord(this.slot(holder, index), word);
  }

  /** Gives nothing in place of a linkage error. */
  tryResolveClass(holder: ClassVersion, index: number): JavaClass | undefined {
    if (this.hasFailed(holder, index)) return undefined;
    return this.classAtHand(holder, index) ?? this.vm.routines.request(resolveClassQuietly, [holder.id, index]);
  }

  /** The class, if the constant has been resolved. */
  resolvedClass(holder: ClassVersion, index: number): JavaClass | undefined {
    const word = this.vm.memory.word(this.slot(holder, index));
    return word > 0 ? this.vm.classes.ofMirror(word as Ref) : undefined;
  }

  /** Gives back the cells of a version that is being freed. */
  release(holder: ClassVersion): void {
    for (let index = 1; index < holder.constantPool.count; index++) {
      const word = this.vm.memory.word(this.slot(holder, index));
      if (word < 0 || (word > 0 && holder.constantPool.tag(index) !== Tag.Class))
        this.vm.cells.release(Math.abs(word) as Cell);
    }
  }

  hasFailed(holder: ClassVersion, index: number): boolean {
    return this.vm.memory.word(this.slot(holder, index)) < 0;
  }

  /** The class, if resolving it runs no Java and cannot fail. */
  classAtHand(holder: ClassVersion, index: number): JavaClass | undefined {
    const { vm } = this;
    if (vm.memory.word(this.slot(holder, index)) !== 0) return this.resolvedClass(holder, index);
    const name = holder.constantPool.className(index);
    const type =
      holder.owner.isBoot && name[0] !== "[" ? vm.loading.findBoot(name) : vm.loaders.find(holder.owner.loader, name);
    if (type === undefined || !canAccessClass(vm, holder.owner, type)) return undefined;
    this.settle(holder, index, type.mirror);
    return type;
  }

  resolveClass(holder: ClassVersion, index: number): JavaClass {
    return this.classAtHand(holder, index) ?? this.vm.classes.ofMirror(this.wordOf(holder, index, resolveClass) as Ref);
  }

  /** The fields and methods that have been resolved, by index. It only saves time: resolving again gives the same. */
  knownMembers(holder: ClassVersion): (Field | Method | undefined)[] {
    let known = this.members.get(holder);
    if (known === undefined) {
      known = new Array(holder.constantPool.count);
      this.members.set(holder, known);
    }
    return known;
  }

  /** For when classes have gained or lost members. */
  forgetMembers(): void {
    this.members = new WeakMap();
  }

  memberQuery(holder: ClassVersion, index: number): MemberQuery {
    const { classIndex, name, descriptor } = holder.constantPool.member(index);
    const from = this.vm.classes.isSuperseded(holder) ? undefined : holder.owner;
    return { from, referenced: this.resolveClass(holder, classIndex), name, descriptor };
  }

  /** The address of a word that holds the constant's object, which for a primitive dynamic constant is its box. */
  addressOfObject(holder: ClassVersion, index: number): number {
    const tag = holder.constantPool.tag(index);
    if (tag === Tag.Class) {
      this.resolveClass(holder, index);
      return this.slot(holder, index);
    }
    if (tag === Tag.String && this.vm.memory.word(this.slot(holder, index)) === 0) {
      const string = this.vm.strings.intern(holder.constantPool.string(index));
      this.settle(holder, index, this.vm.cells.create(string, holder.owner.mirror));
    }
    return this.wordOf(holder, index, ROUTINES[tag]);
  }

  /** Any loadable constant as an object. */
  objectAt(holder: ClassVersion, index: number): Ref {
    const pool = holder.constantPool;
    const tag = pool.tag(index);
    if (tag === Tag.Integer) return box(this.vm, "I", pool.integer(index));
    if (tag === Tag.Float) return box(this.vm, "F", pool.float(index));
    if (tag === Tag.Long) return box(this.vm, "J", pool.long(index));
    if (tag === Tag.Double) return box(this.vm, "D", pool.double(index));
    return this.vm.memory.reference(this.addressOfObject(holder, index));
  }

  /** The bootstrap method of a dynamic constant or call site, and its static arguments as the library takes them. */
  bootstrapOf(holder: ClassVersion, index: number): { handle: Ref; args: Ref } {
    const bootstrap = readBootstrapMethods(holder.classFile)[holder.constantPool.dynamic(index).bootstrapIndex];
    const handle = this.objectAt(holder, bootstrap.methodHandleIndex);
    const args = bootstrap.argumentIndices.map((argument) => this.objectAt(holder, argument));
    return { handle, args: args.length === 0 ? NULL : this.vm.arrays.ofReferences("[Ljava/lang/Object;", args) };
  }

  /** The classes that a method descriptor names. */
  typesOf(from: JavaClass, descriptor: string): { parameters: JavaClass[]; returnType: JavaClass } {
    const { parameters, returnType } = parseMethodDescriptor(descriptor);
    const load = (each: string): JavaClass => this.vm.loading.ofDescriptor(from.loader, each);
    return { parameters: parameters.map(load), returnType: load(returnType) };
  }

  private wordOf(holder: ClassVersion, index: number, routine: Routine): number {
    const word = this.vm.memory.word(this.slot(holder, index));
    if (word < 0) throw repeatedError(this.vm, -word as Cell);
    return word || this.vm.routines.request(routine, [holder.id, index]);
  }
}
