import type { ClassFile, MethodInfo } from "../../classfile/types.ts";
import {
  alignObject,
  ClassLayout,
  CODE,
  DISPLAY_DEPTH,
  METASPACE,
  MethodLayout,
  NO_CODE,
  type Ref,
} from "../memory/layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { VersionMemory } from "../memory/version-memory.ts";
import type { Instrumentation } from "../profiling/instrumentation.ts";
import { ClassVersion } from "./class-version.ts";
import { hasFinalizer } from "./finalization.ts";
import { type ClassDefinition, JavaClass } from "./java-class.ts";
import { Method, type MethodOrigin } from "./method.ts";
import { VmFailure } from "./requests.ts";
import type { Shape } from "./restructuring/shape.ts";

/** The classes that the VM looks into all the time, loaded in this order before anything runs. */
export const CORE_CLASS_NAMES = {
  Object: "java/lang/Object",
  Class: "java/lang/Class",
  String: "java/lang/String",
  Thread: "java/lang/Thread",
  Throwable: "java/lang/Throwable",
  ClassLoader: "java/lang/ClassLoader",
  Reference: "java/lang/ref/Reference",
} as const;

export type CoreClasses = Readonly<Record<keyof typeof CORE_CLASS_NAMES, JavaClass>>;

/** JVMS 5.5. Array classes and primitive types are born initialized. */
export const ClassState = {
  /** Laid out, but refused: no Java code can reach it. */
  rejected: 0,
  loaded: 1,
  linked: 2,
  initializing: 3,
  initialized: 4,
  failed: 5,
  unloaded: -1,
} as const;

export interface Metadata {
  readonly classes: readonly JavaClass[];
  readonly idCount: number;
  readonly unloadedCount: number;
  readonly methods: readonly Method[];
  readonly freeMethodIds: readonly number[];
  readonly laterVersions: readonly ClassVersion[];
  readonly shapes: ReadonlyMap<JavaClass, Shape>;
}

/** A method of a later version. One without an identity is new to its class. */
export interface Successor extends MethodOrigin {
  readonly info: MethodInfo;
}

/** Every class and method by id, and their records in the memory. */
export class ClassTable {
  /** Those that are not unloaded, the oldest first. */
  all: JavaClass[];
  /** By id. A freed id holds some other method, until it is used again. */
  readonly methods: Method[];
  /** Without array classes. */
  unloadedCount: number;
  private readonly byId: (JavaClass | undefined)[];
  private readonly memory: Memory;
  private readonly versionMemory: VersionMemory;
  private readonly freeMethodIds: number[];
  private readonly laterById = new Map<number, ClassVersion>();
  /** The latest last. */
  private readonly laterByClass = new Map<JavaClass, ClassVersion[]>();
  private readonly shapes: Map<JavaClass, Shape>;
  /** By original. */
  private readonly withProbes = new Map<Method, Method[]>();
  private coreClasses: CoreClasses | undefined;

  constructor(memory: Memory, versionMemory: VersionMemory, metadata: Metadata | undefined) {
    this.memory = memory;
    this.versionMemory = versionMemory;
    this.all = [...(metadata?.classes ?? [])];
    this.byId = Array.from({ length: metadata?.idCount ?? 0 });
    for (const type of this.all) this.byId[type.id] = type;
    this.unloadedCount = metadata?.unloadedCount ?? 0;
    this.methods = [...(metadata?.methods ?? [])];
    this.freeMethodIds = [...(metadata?.freeMethodIds ?? [])];
    this.shapes = new Map(metadata?.shapes);
    for (const version of metadata?.laterVersions ?? []) this.listVersion(version);
    for (const method of this.allMethods()) if (method.instrumentation) this.listInstrumented(method);
  }

  /** For a checkpoint. */
  metadata(): Metadata {
    const { all, methods, freeMethodIds } = this;
    return {
      classes: [...all],
      idCount: this.idCount,
      unloadedCount: this.unloadedCount,
      methods: [...methods],
      freeMethodIds: [...freeMethodIds],
      laterVersions: this.laterVersions(),
      shapes: new Map(this.shapes),
    };
  }

  get core(): CoreClasses {
    this.coreClasses ??= Object.fromEntries(
      Object.entries(CORE_CLASS_NAMES).map(([key, name]) => [key, this.all.find((type) => type.name === name)]),
    ) as CoreClasses;
    return this.coreClasses;
  }

  /** How many classes there have been. */
  get idCount(): number {
    return this.byId.length;
  }

  get metaspaceBytes(): number {
    return this.versionMemory.usedBytes(METASPACE);
  }

  /** Of decoded code. */
  get codeBytes(): number {
    return this.versionMemory.usedBytes(CODE);
  }

  findWithId(id: number): JavaClass | undefined {
    return this.byId[id];
  }

  withId(id: number): JavaClass {
    return this.byId[id] as JavaClass;
  }

  ofMirror(mirror: Ref): JavaClass {
    return this.withId(this.memory.word(mirror + ClassLayout.id));
  }

  /** Only agents can still hold such a class. Its record may be another's by now. */
  isUnloaded(type: JavaClass): boolean {
    return this.byId[type.id] !== type;
  }

  /** Of every version. */
  allMethods(): Method[] {
    return this.methods.filter((method, id) => method.id === id && !this.isUnloaded(method.owner));
  }

  stateOf(type: JavaClass): number {
    return this.isUnloaded(type) ? ClassState.unloaded : this.memory.word(type.mirror + ClassLayout.state);
  }

  setState(type: JavaClass, state: number): void {
    this.memory.setWord(type.mirror + ClassLayout.state, state);
  }

  shapeOf(type: JavaClass): Shape {
    return (this.shapes.size > 0 && this.shapes.get(type)) || type;
  }

  /** The version that reflection describes. */
  describedVersion(type: JavaClass): ClassVersion {
    return this.shapeOf(type).described ?? type.original;
  }

  /** Whether its class's structure has changed since. Its code keeps the rights that it was compiled with. */
  isSuperseded(version: ClassVersion): boolean {
    return version.id > this.describedVersion(version.owner).id;
  }

  setShape(type: JavaClass, shape: Shape): void {
    this.shapes.set(type, shape);
  }

  /** Those that are not the first of their class. */
  laterShapes(): Shape[] {
    return [...this.shapes.values()];
  }

  hasRestructuredSupertype(type: JavaClass): boolean {
    return this.shapes.size > 0 && [...this.shapes.keys()].some((each) => type.isAssignableTo(each));
  }

  /** The size of an instance as the heap has them now. */
  instanceBytes(type: JavaClass): number {
    return this.memory.word(type.mirror + ClassLayout.instanceBytes);
  }

  /** Tells the engine and the collector how the instances of the class's present shape lie. */
  writeLayout(type: JavaClass): void {
    const { memory } = this;
    const { fieldsEnd, referenceOffsets } = this.shapeOf(type);
    const offsets = this.versionMemory.take(type, METASPACE, (referenceOffsets.length + 1) * 4);
    memory.i32.set(referenceOffsets, offsets >> 2);
    memory.setWord(type.mirror + ClassLayout.referenceOffsets, offsets);
    memory.setWord(type.mirror + ClassLayout.instanceBytes, type.component ? 0 : alignObject(fieldsEnd));
  }

  /** With the class itself. */
  subtypesOf(type: JavaClass): JavaClass[] {
    return this.all.filter((each) => each.hasClassFile && each.isAssignableTo(type));
  }

  /** The classes and interfaces that have been loaded, hidden ones too. */
  loaded(): JavaClass[] {
    return this.all.filter((type) => type.hasClassFile && this.stateOf(type) !== ClassState.rejected);
  }

  /** The current version of the method whose first version has this record. */
  methodAtAddress(address: number): Method {
    return this.methods[this.memory.word(address + MethodLayout.id)];
  }

  /** The version of a method that a call runs now. */
  current(method: Method): Method {
    return this.isUnloaded(method.owner) ? method : this.methodAtAddress(method.address);
  }

  /** The versions of a method that have not been freed. */
  versionsOf({ identity, owner }: Method): Method[] {
    const later = this.laterByClass
      .get(owner)
      ?.flatMap(({ methods }) => methods.filter((each) => each.identity === identity));
    return [identity, ...(later ?? [])];
  }

  /** The forms with probes that one version of a method has had. They are freed with it. */
  instrumentedOf(original: Method): readonly Method[] {
    return this.withProbes.get(original) ?? [];
  }

  /** Gives an earlier one with the same probes, if there is one. */
  instrumented(original: Method, instrumentation: Instrumentation): Method {
    const known = this.instrumentedOf(original).find((each) => each.instrumentation?.equals(instrumentation));
    if (known) return known;
    const { version, info, identity, lineage } = original;
    const id = this.freeMethodIds.pop() ?? this.methods.length;
    const method = new Method(version, info, id, { identity, lineage, instruments: { original, instrumentation } });
    method.record = this.versionMemory.take(version, METASPACE, MethodLayout.size);
    this.methods[id] = method;
    this.listInstrumented(method);
    return method;
  }

  latestVersion(type: JavaClass): ClassVersion {
    return this.laterByClass.get(type)?.at(-1) ?? type.original;
  }

  /** Absent once it has been freed. */
  versionWithId(id: number): ClassVersion | undefined {
    return id >= 0 ? this.byId[id]?.original : this.laterById.get(id);
  }

  /** Those that have not been freed. An array class has none. */
  versionsOfClass(type: JavaClass): ClassVersion[] {
    return type.hasClassFile ? [type.original, ...(this.laterByClass.get(type) ?? [])] : [];
  }

  laterVersions(): ClassVersion[] {
    return [...this.laterById.values()];
  }

  get laterVersionCount(): number {
    return this.laterById.size;
  }

  addVersion(type: JavaClass, classFile: ClassFile, id: number, methods: readonly Successor[]): ClassVersion {
    const version = new ClassVersion(type, classFile, id);
    const records = this.versionMemory.take(version, METASPACE, methods.length * MethodLayout.size);
    this.placeConstants(version);
    version.methods = methods.map((origin, index) => {
      const identity = origin.identity ?? this.addMethod(version, origin.info);
      const id = this.freeMethodIds.pop() ?? this.methods.length;
      const method = new Method(version, origin.info, id, origin.identity ? origin : { ...origin, identity });
      method.record = records + index * MethodLayout.size;
      this.methods[method.id] = method;
      return method;
    });
    this.listVersion(version);
    return version;
  }

  removeVersion(version: ClassVersion): void {
    const siblings = this.laterByClass.get(version.owner) as ClassVersion[];
    siblings.splice(siblings.indexOf(version), 1);
    this.laterById.delete(version.id);
    this.versionMemory.release(version.id);
    for (const { id, identity } of version.methods.flatMap((each) => [each, ...this.instrumentedOf(each)])) {
      this.methods[id] = identity;
      this.freeMethodIds.push(id);
    }
    for (const method of version.methods) this.withProbes.delete(method);
  }

  /** The first step of unloading. The classes' methods can still be named. */
  detach(dead: readonly JavaClass[]): void {
    for (const type of dead) this.byId[type.id] = undefined;
    this.all = this.all.filter((type) => !this.isUnloaded(type));
    this.unloadedCount += dead.filter(({ hasClassFile }) => hasClassFile).length;
  }

  free(type: JavaClass): void {
    const methods = this.versionsOfClass(type).flatMap((version) => version.methods);
    for (const method of methods) {
      for (const { id } of [method, method.identity, ...this.instrumentedOf(method)])
        this.methods[id] = this.methods[0];
      this.withProbes.delete(method);
    }
    for (const { id } of this.laterByClass.get(type) ?? []) {
      this.laterById.delete(id);
      this.versionMemory.release(id);
    }
    this.laterByClass.delete(type);
    this.shapes.delete(type);
    this.versionMemory.release(type.id);
  }

  /** Lays a class out and writes its record. The caller fills in the fields of its mirror. */
  add(definition: ClassDefinition): JavaClass {
    const { memory } = this;
    const type = new JavaClass(
      definition,
      definition.superclass && this.shapeOf(definition.superclass),
      this.idCount,
      this.methods.length,
      (bytes) => this.versionMemory.take({ id: this.idCount, isPermanent: definition.isPermanent }, METASPACE, bytes),
    );
    this.all.push(type);
    this.byId.push(type);
    for (const method of type.methods) this.register(method);
    const set = (offset: number, value: number): void => memory.setWord(type.mirror + offset, value);
    this.writeLayout(type);
    set(ClassLayout.id, type.id);
    set(ClassLayout.elementShift, type.elementShift);
    memory.u8[type.mirror + ClassLayout.strength] = type.strength;
    const root = type.isBoot && type.name === CORE_CLASS_NAMES.Throwable;
    const inherited = type.superclass ? memory.u8[type.superclass.mirror + ClassLayout.holdsClasses] : 0;
    memory.u8[type.mirror + ClassLayout.holdsClasses] = Number(root) || inherited;
    memory.u8[type.mirror + ClassLayout.isReached] = Number(type.isPermanent);
    memory.u8[type.mirror + ClassLayout.hasFinalizer] = Number(hasFinalizer(type));
    memory.u8[type.mirror + ClassLayout.isPrimitive] = Number(type.isPrimitive);
    memory.u8[type.mirror + ClassLayout.isInterface] = Number(type.isInterface);
    const { superclass, depth } = type;
    const display = superclass ? superclass.mirror + ClassLayout.display : 0;
    if (superclass) memory.u8.copyWithin(type.mirror + ClassLayout.display, display, display + DISPLAY_DEPTH * 4);
    if (superclass && !type.isInterface) set(ClassLayout.superclass, superclass.mirror);
    if (depth < DISPLAY_DEPTH) set(ClassLayout.display + depth * 4, type.mirror);
    if (type.hasClassFile) this.placeConstants(type.original);
    if (type.component) memory.setWord(type.component.mirror + ClassLayout.arrayClass, type.mirror);
    if (type.component && !type.component.isPrimitive) set(ClassLayout.elementClass, type.component.mirror);
    for (let index = 0; index < type.vtable.length; index++)
      set(ClassLayout.vtable + index * 4, type.vtable[index].address);
    // The first few classes are older than the class `Class`, and get their class word when it arrives.
    if (this.all[0] !== type) set(0, memory.word(this.all[0].mirror));
    if (type.isBoot && type.name === CORE_CLASS_NAMES.Class) this.adoptMirrors(type);
    return type;
  }

  /** A signature-polymorphic method, as a method of its own with this descriptor. */
  addLinker(declaration: Method, descriptor: string): Method {
    return this.addMethod(declaration.version, { ...declaration.info, descriptor }, { isLinker: true });
  }

  /** With a record and an id that stay as long as the class. */
  private addMethod(version: ClassVersion, info: MethodInfo, origin?: MethodOrigin): Method {
    const method = new Method(version, info, this.methods.length, origin);
    method.record = this.versionMemory.take(version.owner, METASPACE, MethodLayout.size);
    this.register(method);
    return method;
  }

  private listInstrumented(method: Method): void {
    this.withProbes.set(method.original, [...this.instrumentedOf(method.original), method]);
  }

  private listVersion(version: ClassVersion): void {
    const siblings = this.laterByClass.get(version.owner) ?? [];
    siblings.push(version);
    this.laterByClass.set(version.owner, siblings);
    this.laterById.set(version.id, version);
  }

  /** A class's own name means the class itself, which for a hidden one no loader knows. */
  private placeConstants(version: ClassVersion): void {
    version.resolvedConstants = this.versionMemory.take(version, METASPACE, version.constantPool.count * 4);
    this.memory.setWord(version.resolvedConstants + version.classFile.thisClassIndex * 4, version.owner.mirror);
  }

  private register(method: Method): void {
    this.methods.push(method);
    const { i32 } = this.memory;
    i32[(method.record + MethodLayout.id) >> 2] = method.id;
    i32[(method.record + MethodLayout.frameBytes) >> 2] = NO_CODE;
  }

  private adoptMirrors(classClass: JavaClass): void {
    if (classClass.instanceBytes > ClassLayout.id)
      throw new VmFailure("java.lang.Class outgrew its place in a record.");
    for (const type of this.all) this.memory.setWord(type.mirror, classClass.mirror);
  }
}
