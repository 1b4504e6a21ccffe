// The bytecodes before which a schedule can switch threads, and those that show a failure.

import { u2At } from "../../classfile/cursor.ts";
import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import { Access } from "../../classfile/types.ts";
import { PROLOGUE } from "../interpreter/code-writer.ts";
import { type Frame, topFrame } from "../runtime/frames.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import { resolveField } from "../runtime/members.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { isAlarm } from "./alarms.ts";

export interface Point {
  readonly method: Method;
  readonly bci: number;
  readonly kind: "field" | "element" | "lock" | "call" | "alarm";
  /** For a call: whether it may do more than look or wait. */
  readonly writes: boolean;
  /** In a collection, which counts only while the program's own code has called it. */
  readonly isInLibrary: boolean;
  /** Found when the bytecode has been resolved. */
  field?: Field;
}

const NOT_THE_PROGRAM =
  /^(java|jdk|sun|com\/sun|vitrine|junit|net\/bytebuddy|org\/(junit|opentest4j|hamcrest|assertj|mockito|objenesis))\//;
const COLLECTION =
  /^java\/util\/(?!Immutable)(\w*(List|Map|Set|Queue|Deque|Collection)|Vector|Stack|Hashtable|Collections(?=\$))(\$|$)/;
/** These stand between a caller and the collection that it names. */
const GO_BETWEEN = /^java\/(lang\/Iterable|util\/(Collections|Arrays|Iterator|Spliterator.*|stream\/.*))$/;
const SHARED_CLASS =
  /^java\/(util\/(concurrent\/|Timer|\w*(List|Map|Set|Queue|Deque|Collection|Iterator)$)|io\/Print|lang\/(StringBuffer$|invoke\/VarHandle))/;
/** A call may name these through a subclass. The clock's readings keep a loop that waits for a time from being a spin. */
const SHARED_METHOD =
  /^(wait|notify|notifyAll|start|join|sleep|yield|onSpinWait|interrupt|interrupted|isInterrupted|isAlive|getState|nanoTime|currentTimeMillis|now)$/;
const ONLY_LOOKS =
  /^(get(?!And)|is|has|contains|size|peek|poll|try|compareAndSet|weakCompareAndSet|lock|unlock|yield|onSpinWait|interrupted|[a-z]+Value$)/;

const NO_POINTS: ReadonlyMap<number, Point> = new Map();
const pointsByMethod = new WeakMap<Method, ReadonlyMap<number, Point>>();
const roles = new WeakMap<JavaClass, "program" | "collection" | "between" | "other">();

function roleOf(type: JavaClass): ReturnType<typeof roles.get> {
  if (!roles.has(type)) {
    const { name, isHidden } = type;
    if (isHidden || GO_BETWEEN.test(name)) roles.set(type, "between");
    else roles.set(type, COLLECTION.test(name) ? "collection" : NOT_THE_PROGRAM.test(name) ? "other" : "program");
  }
  return roles.get(type);
}

/** Neither the class library's nor a test framework's. */
export function isOfProgram(type: JavaClass): boolean {
  return roleOf(type) === "program";
}

/** By bci. */
export function pointsOf(method: Method): ReadonlyMap<number, Point> {
  const role = roleOf(method.owner);
  if (role === "between" || (role === "other" && !isAlarm(method))) return NO_POINTS;
  const points = pointsByMethod.get(method) ?? findPoints(method, role === "collection");
  pointsByMethod.set(method, points);
  return points;
}

function findPoints(method: Method, isInLibrary: boolean): ReadonlyMap<number, Point> {
  const points = new Map<number, Point>();
  const add = (bci: number, kind: Point["kind"], writes = false): unknown =>
    points.set(bci, { method, bci, kind, writes, isInLibrary });
  const bytecode = method.code?.bytecode;
  if (bytecode === undefined) return points;
  if (isAlarm(method)) {
    add(0, "alarm");
    return points;
  }
  if (method.isSynchronized) add(PROLOGUE, "lock");
  for (let bci = 0; bci < bytecode.length; bci += instructionLength(bytecode, bci) || 1) {
    const opcode = bytecode[bci];
    if (opcode >= Opcode.iaload && opcode <= Opcode.saload) add(bci, "element");
    else if (opcode >= Opcode.iastore && opcode <= Opcode.sastore) add(bci, "element", true);
    else if (opcode === Opcode.monitorenter) add(bci, "lock");
    else if (opcode >= Opcode.getstatic && opcode <= Opcode.invokeinterface) {
      const { className, name } = method.version.constantPool.member(u2At(bytecode, bci + 1));
      if (opcode <= Opcode.putfield) {
        const own =
          className === method.owner.name ? method.owner.fields.find((each) => each.name === name) : undefined;
        if (!own || !isFinal(own)) add(bci, "field", opcode === Opcode.putstatic || opcode === Opcode.putfield);
      } else if (!isInLibrary && name !== "<init>") {
        const isShared = opcode === Opcode.invokestatic ? /^(un)?park/.test(name) : SHARED_CLASS.test(className);
        if (isShared || SHARED_METHOD.test(name)) add(bci, "call", !ONLY_LOOKS.test(name));
      }
    }
  }
  return points;
}

function isFinal({ accessFlags }: Field): boolean {
  return (accessFlags & Access.FINAL) !== 0;
}

/** The program's frame for which the thread is at a point, if there is one. */
export function programFrameAt(vm: Vm, thread: JavaThread): Frame | undefined {
  for (let frame: Frame | undefined = topFrame(vm, thread); frame?.method; frame = frame.caller) {
    const role = roleOf(frame.method.owner);
    if (role === "program") return frame;
    if (role === "other") break;
  }
  return undefined;
}

/** For the resolved bytecode that the thread stands at: whether it is a switch point this time. */
export function isLive(vm: Vm, thread: JavaThread, point: Point): boolean {
  if (point.isInLibrary && programFrameAt(vm, thread) === undefined) return false;
  if (point.kind !== "field") return true;
  const { version } = point.method;
  point.field ??= resolveField(vm, { ...vm.constants.memberQuery(version, memberIndexOf(point)), from: undefined });
  return !isFinal(point.field);
}

/** For a field or a call. */
export function memberIndexOf({ method, bci }: Point): number {
  return u2At(method.code?.bytecode as Uint8Array, bci + 1);
}
