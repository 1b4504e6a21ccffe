import { areEquivalent } from "../../classfile/equivalence.ts";
import type { ClassFile } from "../../classfile/types.ts";
import type { Vm } from "../vm.ts";
import type { ClassVersion } from "./class-version.ts";
import { javaFramesOf } from "./frames.ts";
import type { JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";
import { forgetLinkedCalls } from "./method-handles.ts";
import { isModifiable, parseRedefinition, RedefinitionError } from "./redefinition-checks.ts";

export interface ClassBytes {
  readonly type: JavaClass;
  readonly bytes: Uint8Array;
}

/** Finding which old versions still run means walking every stack, so it waits until there are this many more. */
const VERSIONS_PER_SWEEP = 32;

/** Later versions and their lineages count down from here. */
const FIRST_ID = -1;

function areEqual(left: Uint8Array, right: Uint8Array): boolean {
  const { length } = left;
  if (length !== right.length) return false;
  // By words: under HotSwap stress this is most of the time.
  const [leftWords, rightWords] = [left, right].map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, length));
  let same = 0;
  while (same + 4 <= length && leftWords.getInt32(same, true) === rightWords.getInt32(same, true)) same += 4;
  while (same < length && left[same] === right[same]) same++;
  return same === length;
}

/**
 * HotSwap. Call sites, vtables and method handles name a method by its first version's record, so a redefinition only
 * points that record at new code. It allocates nothing in the heap and loads nothing, so a hook may ask for it.
 */
export class Redefinition {
  private readonly vm: Vm;
  private readonly state: { nextId: number; sweepAt: number };

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("redefinition", () => ({ nextId: FIRST_ID, sweepAt: VERSIONS_PER_SWEEP }));
  }

  /** Changes all of the classes, or throws `RedefinitionError` and changes none. The caller keeps its bytes. */
  redefine(definitions: readonly ClassBytes[]): void {
    const { classes, memory } = this.vm;
    const parsed = definitions.map(({ type, bytes }) => {
      if (!isModifiable(type))
        throw new RedefinitionError("UNMODIFIABLE_CLASS", type, "it is hidden, an array or primitive");
      const latest = classes.latestVersion(type).classFile;
      return areEqual(latest.bytes, bytes) ? latest : parseRedefinition(this.vm, type, new Uint8Array(bytes));
    });
    definitions.forEach(({ type }, index) => {
      if (parsed[index] !== classes.latestVersion(type).classFile) this.install(type, parsed[index]);
      // Reflection drops its caches when this count moves.
      const count = type.mirror + classes.core.Class.field("classRedefinedCount").offset;
      memory.setWord(count, memory.word(count) + 1);
    });
    if (classes.laterVersionCount >= this.state.sweepAt) this.sweep();
  }

  /** Whether new calls run other code than this version of a method. Indices and debug tables do not count. */
  isObsolete(method: Method): boolean {
    return this.state.nextId !== FIRST_ID && method.lineage !== this.vm.classes.current(method).lineage;
  }

  private install(type: JavaClass, classFile: ClassFile): void {
    const { classes, code, probes } = this.vm;
    const bodies = classFile.methods.filter(({ name, descriptor }) => type.method(name, descriptor).code !== undefined);
    const successors = bodies.map((info) => {
      const before = classes.current(type.method(info.name, info.descriptor));
      const isSame = areEquivalent({ classFile: before.version.classFile, info: before.info }, { classFile, info });
      if (!isSame) probes.dropBreakpoints(before);
      return { identity: before.identity, info, lineage: isSame ? before.lineage : this.state.nextId-- };
    });
    for (const method of classes.addVersion(type, classFile, this.state.nextId--, successors).methods) {
      code.makeCurrent(method);
    }
  }

  /** Frees the later versions that are neither current nor on a stack. */
  private sweep(): void {
    const { vm } = this;
    const { classes } = vm;
    const running = new Set<ClassVersion>();
    for (const thread of vm.threads.all())
      for (const { method } of javaFramesOf(vm, thread)) running.add(method.version);
    const dead = classes
      .laterVersions()
      .filter((each) => !running.has(each) && classes.latestVersion(each.owner) !== each);
    vm.initialization.revokeProvisional();
    for (const version of dead) {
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
