import { areEqualBytes } from "../../classfile/cursor.ts";
import { areEquivalent } from "../../classfile/equivalence.ts";
import { Access, type ClassFile, type MethodInfo } from "../../classfile/types.ts";
import type { Vm } from "../vm.ts";
import { ClassState, type Successor } from "./class-table.ts";
import type { ClassVersion } from "./class-version.ts";
import { javaFramesOf } from "./frames.ts";
import { type JavaClass, nestMembersOf } from "./java-class.ts";
import type { Method } from "./method.ts";
import { forgetLinkedCalls } from "./method-handles.ts";
import { isModifiable, parseRedefinition, RedefinitionError } from "./redefinition-checks.ts";
import { checkRoomForFields, restructureFields } from "./restructuring/fields.ts";
import { updateReflectedMembers } from "./restructuring/reflected-members.ts";
import { relink } from "./restructuring/relinking.ts";
import { byKey, changedShape, memberKey, type Shape } from "./restructuring/shape.ts";

export interface ClassBytes {
  readonly type: JavaClass;
  readonly bytes: Uint8Array;
}

/** Finding which old versions still run means walking every stack, so it waits until there are this many more. */
const VERSIONS_PER_SWEEP = 32;

/** Later versions and their lineages count down from here. */
const FIRST_ID = -1;

/** The names of the members that only one of the two has, or that they give different modifiers. */
function differingNames(...shapes: [Shape, Shape]): Set<string> {
  const [one, other] = shapes.map(
    ({ fields, methods }) =>
      new Map([...fields, ...methods].map((each) => [`${each.accessFlags} ${memberKey(each)}`, each.name])),
  );
  return new Set([...one, ...other].flatMap(([key, name]) => (one.has(key) && other.has(key) ? [] : [name])));
}

/**
 * HotSwap. Call sites, vtables and method handles name a method by its first version's record, so a redefinition only
 * points that record at new code. It moves no object and loads nothing, so a hook may ask for it.
 */
export class Redefinition {
  private readonly vm: Vm;
  private readonly state: { nextId: number; sweepAt: number };

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("redefinition", () => ({ nextId: FIRST_ID, sweepAt: VERSIONS_PER_SWEEP }));
  }

  /**
   * Changes all of the classes, or throws `RedefinitionError` and changes none. The caller keeps its bytes. With
   * `mayRestructure` members may come and go, except in the class library, whose layout the VM relies on.
   * `newcomers` are the classes, not loaded yet, that come with them.
   */
  redefine(definitions: readonly ClassBytes[], mayRestructure = false, newcomers: readonly Uint8Array[] = []): void {
    const { classes } = this.vm;
    const changes = definitions.flatMap(({ type, bytes }) => {
      if (!isModifiable(type))
        throw new RedefinitionError("UNMODIFIABLE_CLASS", type, "it is hidden, an array or primitive");
      if (areEqualBytes(classes.latestVersion(type).classFile.bytes, bytes)) return [];
      const isStructural = mayRestructure && !type.isBoot;
      const classFile = parseRedefinition(this.vm, type, new Uint8Array(bytes), isStructural, newcomers);
      return [{ type, isStructural, classFile }];
    });
    if (mayRestructure && changes.length > 0) checkRoomForFields(this.vm, changes);
    for (const { type, classFile, isStructural } of changes) this.install(type, classFile, isStructural);
    for (const { type } of definitions) this.dropReflectionCaches(type);
    if (classes.laterVersionCount >= this.state.sweepAt) this.sweep();
  }

  /** Whether the class's present code lacks this version of a method. Indices and debug tables do not count. */
  isObsolete(method: Method): boolean {
    if (this.state.nextId === FIRST_ID) return false;
    const { classes } = this.vm;
    const current = classes.current(method).original;
    return method.lineage !== current.lineage || classes.shapeOf(method.owner).removedMethods.includes(current);
  }

  /** Every change to a class passes here. */
  private install(type: JavaClass, classFile: ClassFile, isStructural: boolean): void {
    if (isStructural) {
      this.restructure(type, classFile);
      return;
    }
    const shape = this.vm.classes.shapeOf(type);
    const successors = classFile.methods.flatMap((info) => {
      const declared = shape.declaredMethod(info.name, info.descriptor);
      return declared?.code ? [this.successorOf(declared, classFile, info, false)] : [];
    });
    this.addVersion(type, classFile, successors);
  }

  private addVersion(type: JavaClass, classFile: ClassFile, successors: Successor[]): ClassVersion {
    const { classes, code, addedStatics } = this.vm;
    const methods = addedStatics.areWaiting(type)
      ? successors.map((each) => ({ ...each, codeFile: addedStatics.codeFor(type, classFile, each.info) }))
      : successors;
    const version = classes.addVersion(type, classFile, this.state.nextId--, methods);
    for (const method of version.methods) code.makeCurrent(method);
    this.vm.compiler.dropUsersOf(type);
    return version;
  }

  private restructure(type: JavaClass, classFile: ClassFile): void {
    const { vm } = this;
    const { classes, probes } = vm;
    const before = classes.shapeOf(type);
    restructureFields(vm, type, classFile);
    vm.addedStatics.note(type, before, classFile);
    const known = byKey(before.removedMethods, before.methods);
    const successors = classFile.methods.map((info) =>
      this.successorOf(known.get(memberKey(info)), classFile, info, true),
    );
    const version = this.addVersion(type, classFile, successors);

    for (const method of version.methods) known.delete(memberKey(method));
    const removedMethods = [...known.values()].map((method) => classes.current(method).original);
    for (const method of removedMethods) if (!before.removedMethods.includes(method)) probes.dropBreakpoints(method);
    const nestMembers = [...new Set([...before.nestMembers, ...nestMembersOf(classFile)])];
    const members = { described: version, methods: version.methods, removedMethods, nestMembers };
    const after = changedShape(classes.shapeOf(type), members);
    classes.setShape(type, after);
    if (classes.stateOf(type) >= ClassState.linked) vm.initialization.setConstantValues(type);
    updateReflectedMembers(vm, type, before);
    vm.constants.forgetMembers();
    const names = differingNames(before, after);
    if (names.size === 0) return;
    relink(vm, type, names);
    for (const each of classes.subtypesOf(type)) if (each !== type) this.dropReflectionCaches(each);
  }

  private successorOf(
    declared: Method | undefined,
    classFile: ClassFile,
    info: MethodInfo,
    looksBack: boolean,
  ): Successor {
    if (declared === undefined) return { info, lineage: this.state.nextId-- };
    const { classes, probes } = this.vm;
    const before = classes.current(declared);
    const isSame = (method: Method): boolean =>
      method.isSynchronized === ((info.accessFlags & Access.SYNCHRONIZED) !== 0) &&
      areEquivalent({ classFile: method.version.classFile, info: method.info }, { classFile, info });
    if (isSame(before)) return { identity: before.identity, info, lineage: before.lineage };
    probes.dropBreakpoints(before);
    // Whoever goes back to an earlier version finds its frames current again.
    const earlier = looksBack ? classes.versionsOf(before).findLast(isSame) : undefined;
    return { identity: before.identity, info, lineage: earlier?.lineage ?? this.state.nextId-- };
  }

  /** Reflection watches this count. */
  private dropReflectionCaches(type: JavaClass): void {
    const { classes, memory } = this.vm;
    const count = type.mirror + classes.core.Class.field("classRedefinedCount").offset;
    memory.setWord(count, memory.word(count) + 1);
  }

  /** Frees the later versions that are neither current, nor on a stack, nor part of a shape. */
  private sweep(): void {
    const { vm } = this;
    const { classes } = vm;
    const running = new Set<ClassVersion | undefined>();
    for (const thread of vm.threads.all())
      for (const { method } of javaFramesOf(vm, thread)) running.add(method.version);
    for (const { described, removedMethods } of classes.laterShapes()) {
      for (const version of [described, ...removedMethods.map((method) => method.version)]) running.add(version);
    }
    const dead = classes
      .laterVersions()
      .filter((each) => !running.has(each) && classes.latestVersion(each.owner) !== each);
    vm.initialization.revokeProvisional();
    for (const version of dead) {
      vm.compiler.dropVersion(version);
      vm.constants.release(version);
      classes.removeVersion(version);
    }
    const lineages = new Set(classes.laterVersions().flatMap(({ methods }) => methods.map(({ lineage }) => lineage)));
    for (const method of dead.flatMap((version) => version.methods)) {
      if (method.lineage !== method.identity.lineage && !lineages.has(method.lineage)) forgetLinkedCalls(vm, method);
    }
    this.state.sweepAt = classes.laterVersionCount + VERSIONS_PER_SWEEP;
  }
}
