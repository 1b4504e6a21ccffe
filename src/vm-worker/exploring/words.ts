// A thread's steps and waits, in words.

import { doubleText, escapeText, floatText } from "../../classfile/java-text.ts";
import type { SourcePlace } from "../../protocol/index.ts";
import { awaitedBy } from "../diagnostics/locks.ts";
import type { Handle } from "../memory/cells.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import { type JavaThread, ThreadState } from "../runtime/threads.ts";
import { captureBacktrace, type Location } from "../runtime/throwables.ts";
import { isOfProgram, memberIndexOf, type Point } from "../steering/points.ts";
import type { Vm } from "../vm.ts";
import { addressAt, objectAt, operandAt } from "./accesses.ts";

const LONGEST_STRING = 24;
const MOST_LABELS = 200;
const BOX = /^java\/lang\/(Integer|Long|Short|Byte|Character|Boolean|Float|Double)$/;

const simpleName = (name: string): string => name.replace(/^.*[./]/, "").replace(/^.*\$(?=\D)/, "");

export function placeOf({ method, bci }: Location): SourcePlace {
  const { binaryName, sourceFile } = method.owner;
  const line = method.lineAt(Math.max(0, bci));
  return {
    className: binaryName,
    methodName: method.name,
    ...(sourceFile && { file: sourceFile }),
    ...(line >= 0 && { line }),
  };
}

/** Of the first frame that is the program's own. */
export function placeIn(locations: readonly Location[]): { place?: SourcePlace } {
  const location = locations.find(({ method }) => isOfProgram(method.owner));
  return location ? { place: placeOf(location) } : {};
}

/** It names each object the same way throughout one run. */
export class Words {
  private readonly vm: Vm;
  private readonly labels: { readonly handle: Handle; readonly type: JavaClass; readonly text: string }[] = [];

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** What the thread is about to do: a verb without its ending, its object, and any value. */
  step(thread: JavaThread, point: Point): { verb: string; target: string; value: string } {
    const { vm } = this;
    const { kind, field, writes, method } = point;
    if (kind === "call") {
      const { className, name } = method.version.constantPool.member(memberIndexOf(point));
      return {
        verb: "call",
        target: `${className === "java/lang/Object" ? "" : `${simpleName(className)}.`}${name}()`,
        value: "",
      };
    }
    const object = objectAt(vm, thread, point);
    const inside = point.isInLibrary ? ` in ${simpleName(method.owner.name)}.${method.name}` : "";
    if (kind === "lock") return { verb: "lock", target: this.object(object), value: inside };
    const verb = writes ? "write" : "read";
    const index = field ? 0 : vm.memory.word(operandAt(vm, thread, "c"));
    const type = object === NULL ? undefined : vm.objects.classOf(object).component;
    const target = field?.name ?? `${this.staticHolding(object) ?? "element "}[${index}]`;
    const address = addressAt(vm, thread, point);
    if (address === undefined) return { verb, target, value: inside };
    const letter = (field?.descriptor ?? (type as JavaClass).descriptor)[0];
    const value = writes
      ? vm.memory.readSlot(letter, operandAt(vm, thread, !field ? "a" : field.isStatic ? "b" : "c"))
      : vm.memory.read(letter, address);
    return { verb, target, value: ` = ${this.value(letter, value)}${inside}` };
  }

  /** For a thread that cannot run. */
  wait(thread: JavaThread): string {
    const { vm } = this;
    const { object, owner } = awaitedBy(vm, thread) ?? { object: NULL, owner: undefined };
    if (thread.state === ThreadState.sleeping) return "sleeps";
    if (thread.state === ThreadState.awaitingClass) return "waits for a class to be initialized";
    if (thread.state === ThreadState.waiting) {
      const joined = vm.objects.classOf(object).isSubclassOf(vm.classes.core.Thread) && vm.threads.ofObject(object);
      return joined
        ? `waits for ${vm.threads.nameOf(joined)} to end`
        : `waits to be notified on ${this.object(object)}`;
    }
    const holder = owner ? `, which ${vm.threads.nameOf(owner)} holds` : "";
    if (thread.state === ThreadState.blocked) return `waits for the lock of ${this.object(object)}${holder}`;
    const locations = captureBacktrace(vm, thread);
    const called = locations[locations.findIndex(({ method }) => isOfProgram(method.owner)) - 1]?.method;
    return called ? `waits in ${simpleName(called.owner.name)}.${called.name}()${holder}` : "waits for work";
  }

  private value(letter: string, value: number | bigint): string {
    if (letter === "Z") return String(value !== 0);
    if (letter === "C") return `'${escapeText(String.fromCharCode(Number(value)), "'")}'`;
    if (letter === "F" || letter === "D") return (letter === "F" ? floatText : doubleText)(Number(value));
    if (letter !== "L" && letter !== "[") return String(value);
    const { objects, strings, classes } = this.vm;
    const object = value as Ref;
    if (object === NULL) return "null";
    const type = objects.classOf(object);
    if (BOX.test(type.name))
      return this.value(type.field("value").descriptor, objects.read(object, type.field("value")));
    if (type !== classes.core.String) return this.label(object, () => undefined);
    const text = strings.read(object);
    return `"${escapeText(text.slice(0, LONGEST_STRING), '"')}${text.length > LONGEST_STRING ? "…" : ""}"`;
  }

  private object(object: Ref): string {
    return object === NULL ? "null" : this.label(object, () => this.staticHolding(object));
  }

  /** As in `Account#2`, where the object has no better name. */
  private label(object: Ref, better: () => string | undefined): string {
    const { vm, labels } = this;
    const known = labels.find(({ handle }) => handle.reference === object);
    if (known) return known.text;
    const type = vm.objects.classOf(object);
    if (type === vm.classes.core.Class) return `${simpleName(vm.classes.ofMirror(object).typeName)}.class`;
    const name = type.isHidden ? "lambda" : simpleName(type.typeName);
    if (labels.length === MOST_LABELS) return name;
    const text = better() ?? `${name}#${labels.filter((each) => each.type === type).length + 1}`;
    labels.push({ handle: vm.handles.create(object, true), type, text });
    return text;
  }

  /** The name of one of the program's static fields that holds the object. */
  private staticHolding(object: Ref): string | undefined {
    const { classes, objects } = this.vm;
    for (let index = classes.all.length - 1; index >= 0; index--) {
      const type = classes.all[index];
      if (type.isBoot || !isOfProgram(type)) continue;
      const field = type.fields.find(
        (each) => each.isStatic && "L[".includes(each.descriptor[0]) && objects.read(type.mirror, each) === object,
      );
      if (field) return field.name;
    }
    return undefined;
  }
}
