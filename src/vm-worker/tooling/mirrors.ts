/** What agents see of threads, classes and members. They are classes so that a hot callback meets one shape. */
import type * as api from "../../agents/api/index.ts";
import { AgentError, type AgentErrorCode } from "../../agents/api/index.ts";
import { readLineNumbers, readLocalVariables } from "../../classfile/attributes.ts";
import { NULL } from "../memory/layout.ts";
import { ClassState } from "../runtime/class-table.ts";
import type { Field, JavaClass, LoaderId } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { Shape } from "../runtime/restructuring/shape.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";

export interface Context {
  readonly vm: Vm;
  readonly mirrors: Mirrors;
}

const STATUSES: Readonly<Record<number, api.ClassStatus>> = {
  [ClassState.rejected]: "error",
  [ClassState.loaded]: "loaded",
  [ClassState.linked]: "prepared",
  [ClassState.initializing]: "initializing",
  [ClassState.initialized]: "initialized",
  [ClassState.failed]: "error",
  [ClassState.unloaded]: "unloaded",
};

class ThreadMirror implements api.JavaThread {
  readonly id: number;
  readonly isVirtual: boolean;
  readonly #vm: Vm;
  readonly #thread: JavaThread;
  readonly #nameOffset: number;
  #nameObject = NULL;
  #collections = 0;
  /** The first thread runs its own constructor, and is known by its name before that. */
  #name: string;
  #isDaemon = false;

  constructor(vm: Vm, thread: JavaThread, id: number) {
    this.id = id;
    this.#vm = vm;
    this.isVirtual = thread.isVirtual;
    this.#thread = thread;
    this.#nameOffset = vm.classes.core.Thread.field("name").offset;
    this.#name = vm.threads.count === 1 && id === 1 ? "main" : "";
  }

  /** What it says last is what it says once the thread has ended. */
  get name(): string {
    const vm = this.#vm;
    if (vm.scheduler.current !== this.#thread && !isAlive(vm, this.#thread)) return this.#name;
    const object = vm.memory.reference(this.#thread.object + this.#nameOffset);
    const { collections } = vm.heap.state;
    if (object !== NULL && (object !== this.#nameObject || collections !== this.#collections)) {
      this.#name = vm.threads.nameOf(this.#thread);
      this.#nameObject = object;
      this.#collections = collections;
    }
    return this.#name;
  }

  get isDaemon(): boolean {
    if (isAlive(this.#vm, this.#thread)) this.#isDaemon = this.#vm.threads.isDaemon(this.#thread);
    return this.#isDaemon;
  }

  get groupName(): string | undefined {
    if (this.isVirtual) return "VirtualThreads";
    const { objects, strings } = this.#vm;
    const group = isAlive(this.#vm, this.#thread)
      ? objects.getReference(this.#vm.threads.fieldsOf(this.#thread.object), "group")
      : NULL;
    return group === NULL ? undefined : strings.readOrUndefined(objects.getReference(group, "name"));
  }
}

interface Members {
  readonly shape: Shape;
  methods?: api.JavaMethod[];
  fields?: api.JavaField[];
}

class ClassMirror implements api.JavaClass {
  readonly id: number;
  readonly name: string;
  readonly signature: string;
  readonly modifiers: number;
  readonly isBoot: boolean;
  readonly isHidden: boolean;
  readonly #context: Context;
  readonly #type: JavaClass;
  #members: Members | undefined;

  constructor(context: Context, type: JavaClass) {
    this.id = type.id;
    this.name = type.binaryName;
    this.signature = type.descriptor;
    this.modifiers = type.accessFlags;
    this.isBoot = type.isBoot;
    this.isHidden = type.isHidden;
    this.#context = context;
    this.#type = type;
  }

  get superclass(): api.JavaClass | undefined {
    return this.#type.superclass && this.#context.mirrors.ofClass(this.#type.superclass);
  }

  get interfaces(): api.JavaClass[] {
    return this.#type.interfaces.map((type) => this.#context.mirrors.ofClass(type));
  }

  get componentType(): api.JavaClass | undefined {
    return this.#type.component && this.#context.mirrors.ofClass(this.#type.component);
  }

  get loader(): api.JavaLoader {
    return this.#context.mirrors.ofLoader(this.#type.loader);
  }

  get status(): api.ClassStatus {
    return STATUSES[this.#context.vm.classes.stateOf(this.#type)];
  }

  get isPrepared(): boolean {
    return this.#context.vm.classes.stateOf(this.#type) >= ClassState.linked;
  }

  get methods(): readonly api.JavaMethod[] {
    const members = this.#presentMembers();
    members.methods ??= members.shape.methods.map((method) => this.#context.mirrors.ofCurrent(method));
    return members.methods;
  }

  get fields(): readonly api.JavaField[] {
    const members = this.#presentMembers();
    members.fields ??= members.shape.fields.map((field) => this.#context.mirrors.ofField(field));
    return members.fields;
  }

  #presentMembers(): Members {
    const shape = this.#context.vm.classes.shapeOf(this.#type);
    if (this.#members?.shape !== shape) this.#members = { shape };
    return this.#members;
  }
}

export function isAlive(vm: Vm, thread: JavaThread): boolean {
  return vm.threads.at(thread.address) === thread;
}

const NOT_GIVEN_OUT = "the argument is not one that this VM gave out";

function thingOf<Thing>(things: WeakMap<object, Thing>, mirror: object, invalid: AgentErrorCode): Thing {
  const thing = things.get(mirror);
  if (thing === undefined) throw new AgentError(invalid, NOT_GIVEN_OUT);
  return thing;
}

interface DebugTables {
  readonly lines: readonly api.LineNumberEntry[];
  readonly variables: readonly api.LocalVariableEntry[];
}

/** The mirrors of one VM, which all its agents share, and the way back from each. */
export class Mirrors {
  private readonly vm: Vm;
  private readonly threads = new WeakMap<JavaThread, api.JavaThread>();
  private readonly classes = new WeakMap<JavaClass, api.JavaClass>();
  private readonly loaders = new Map<LoaderId, api.JavaLoader>();
  private readonly fields = new WeakMap<Field, api.JavaField>();
  /** By first version. */
  private readonly methods = new WeakMap<Method, api.JavaMethod>();
  private readonly obsoleteMethods = new WeakMap<Method, api.JavaMethod>();
  private readonly back = {
    threads: new WeakMap<object, JavaThread>(),
    classes: new WeakMap<object, JavaClass>(),
    methods: new WeakMap<object, Method>(),
    fields: new WeakMap<object, Field>(),
  };
  private readonly tables = new WeakMap<Method, DebugTables>();
  // Events come in runs of one thread and one method. The slow paths are apart, so that the host inlines the quick ones.
  private latestThread: JavaThread | undefined;
  private latestThreadMirror: api.JavaThread | undefined;
  private latestMethod: Method | undefined;
  private latestMethodMirror: api.JavaMethod | undefined;

  constructor(vm: Vm) {
    this.vm = vm;
  }

  ofThread(thread: JavaThread): api.JavaThread {
    return thread === this.latestThread ? (this.latestThreadMirror as api.JavaThread) : this.findThread(thread);
  }

  private findThread(thread: JavaThread): api.JavaThread {
    let mirror = this.threads.get(thread);
    if (mirror === undefined) {
      mirror = new ThreadMirror(this.vm, thread, this.vm.threads.serialOf(thread));
      this.threads.set(thread, mirror);
      this.back.threads.set(mirror, thread);
    }
    this.latestThread = thread;
    this.latestThreadMirror = mirror;
    return mirror;
  }

  /** Has its mirror, if it has one, read what it must still tell after the thread's end. */
  threadEnds(thread: JavaThread): void {
    const mirror = this.threads.get(thread);
    void [mirror?.name, mirror?.isDaemon];
  }

  ofClass(type: JavaClass): api.JavaClass {
    let mirror = this.classes.get(type);
    if (mirror === undefined) {
      mirror = new ClassMirror({ vm: this.vm, mirrors: this }, type);
      this.classes.set(type, mirror);
      this.back.classes.set(mirror, type);
    }
    return mirror;
  }

  ofLoader(id: LoaderId): api.JavaLoader {
    const mirror = this.loaders.get(id) ?? { id, name: this.vm.loaders.nameOf(id) };
    this.loaders.set(id, mirror);
    return mirror;
  }

  ofField(field: Field): api.JavaField {
    let mirror = this.fields.get(field);
    if (mirror === undefined) {
      const { owner, name, descriptor, accessFlags, isStatic } = field;
      mirror = { declaringClass: this.ofClass(owner), name, descriptor, modifiers: accessFlags, isStatic };
      this.fields.set(field, mirror);
      this.back.fields.set(mirror, field);
    }
    return mirror;
  }

  /** For the version of a method that a frame runs. */
  ofMethod(version: Method): api.JavaMethod {
    return version === this.latestMethod ? (this.latestMethodMirror as api.JavaMethod) : this.findMethod(version);
  }

  /** Some methods may be obsolete now. `restructured` are those whose modifiers may have changed. */
  redefined(restructured: readonly Method[]): void {
    this.latestMethod = undefined;
    for (const method of restructured)
      Object.assign(this.ofCurrent(method), { modifiers: method.accessFlags, isNative: method.isNative });
  }

  private findMethod(version: Method): api.JavaMethod {
    const mirror = this.vm.redefinition.isObsolete(version)
      ? this.ofObsolete(version.original)
      : this.ofCurrent(version);
    this.latestMethod = version;
    this.latestMethodMirror = mirror;
    return mirror;
  }

  private ofObsolete(version: Method): api.JavaMethod {
    const known = this.obsoleteMethods.get(version);
    if (known) return known;
    // Equivalent versions share their breakpoints, and so a mirror.
    const last =
      this.vm.classes
        .versionsOf(version)
        .findLast((each) => each.lineage === version.lineage && each.original === each) ?? version;
    const mirror = last === version ? this.methodMirror(version, true) : this.ofObsolete(last);
    this.obsoleteMethods.set(version, mirror);
    return mirror;
  }

  /** The one that follows redefinitions. */
  ofCurrent({ identity }: Method): api.JavaMethod {
    let mirror = this.methods.get(identity);
    if (mirror === undefined) {
      mirror = this.methodMirror(identity, false);
      this.methods.set(identity, mirror);
    }
    return mirror;
  }

  thread(mirror: api.JavaThread): JavaThread {
    return thingOf(this.back.threads, mirror, "INVALID_THREAD");
  }

  loader(mirror: api.JavaLoader): LoaderId {
    if (this.loaders.get(mirror?.id) !== mirror) throw new AgentError("ILLEGAL_ARGUMENT", NOT_GIVEN_OUT);
    return mirror.id;
  }

  class(mirror: api.JavaClass): JavaClass {
    return thingOf(this.back.classes, mirror, "INVALID_CLASS");
  }

  /** For all that reads a class's state or changes it. What describes it can be asked for after it is unloaded. */
  requireLoaded(type: JavaClass): JavaClass {
    if (this.vm.classes.isUnloaded(type)) throw new AgentError("INVALID_CLASS", `${type.typeName} has been unloaded`);
    return type;
  }

  field(mirror: api.JavaField): Field {
    return thingOf(this.back.fields, mirror, "INVALID_FIELDID");
  }

  /** The version that the mirror stands for now. */
  method(mirror: api.JavaMethod): Method {
    const method = thingOf(this.back.methods, mirror, "INVALID_METHODID");
    return mirror.isObsolete ? method : this.vm.classes.current(method).original;
  }

  debugTables(mirror: api.JavaMethod): DebugTables {
    const method = this.method(mirror);
    let tables = this.tables.get(method);
    if (tables === undefined) {
      const { code, version } = method;
      tables = {
        lines: code ? readLineNumbers(version.classFile, code) : [],
        variables: code ? readLocalVariables(version.classFile, code) : [],
      };
      this.tables.set(method, tables);
    }
    return tables;
  }

  private methodMirror(method: Method, isObsolete: boolean): api.JavaMethod {
    const { identity, owner, name, descriptor, accessFlags, isNative, isHidden } = method;
    const declaringClass = this.ofClass(owner);
    const mirror = {
      id: identity.id,
      declaringClass,
      name,
      descriptor,
      modifiers: accessFlags,
      isNative,
      isHidden,
      isObsolete,
    };
    this.back.methods.set(mirror, method);
    return mirror;
  }
}
