/** Where each kind of breakpoint lies in a class, and what it says of a hit. */
import { parseMethodDescriptor } from "../../../classfile/descriptors.ts";
import { Opcode } from "../../../classfile/opcodes.ts";
import { jumpTargets } from "../../../classfile/stack-effects.ts";
import { Access } from "../../../classfile/types.ts";
import type {
  Breakpoint,
  ClassBreakpoint,
  FieldBreakpoint,
  InstructionBreakpoint,
  LineBreakpoint,
  MethodBreakpoint,
} from "../../../protocol/index.ts";
import type { FieldAccessEvent, JavaClass, JavaField, JavaMethod, JavaValue, Location } from "../../api/index.ts";
import { lineage, supertypes } from "../../support/fields.ts";
import { simpleName, valueText } from "../../support/value-text.ts";
import { classTest, globTest } from "../class-patterns.ts";
import { isSameMethod } from "../classes.ts";
import type { Parts } from "../parts.ts";
import type { Activation } from "../stacks.ts";
import { watchExceptions } from "./exceptions.ts";
import type { Details } from "./hits.ts";
import { instructionsOf, type LineStart, lambdasOf, lineStarts } from "./line-locations.ts";

const VALUE_ROOM = 60;

/** One breakpoint's way to the VM and back. */
export interface Wiring extends Parts {
  /** Takes what removes a trap, a watch or a subscription. Each counts as a place of the breakpoint. */
  own(remove: () => void): void;
  /** `details` is asked only if the hit may count. */
  hit(frame: Activation, details?: () => Details): void;
}

/** Looks at a prepared class. True if that is the class which was meant, and it lacks the place. */
export type Binder = (type: JavaClass) => boolean;

export function binderFor(breakpoint: Breakpoint, wiring: Wiring): Binder {
  switch (breakpoint.kind) {
    case "instruction":
      return instructionBinder(breakpoint, wiring);
    case "method":
      return methodBinder(breakpoint, wiring);
    case "field":
      return fieldBinder(breakpoint, wiring);
    case "class":
      watchClasses(breakpoint, wiring);
      return () => false;
    case "exception":
      watchExceptions(breakpoint, wiring);
      return () => false;
    default:
      return lineBinder(breakpoint, wiring);
  }
}

function trap(wiring: Wiring, { method, bci }: Location, details?: (frame: Activation) => Details): void {
  wiring.own(
    wiring.traps.add({ method, bci }, ({ thread }) => {
      const frame = { thread, method, bci, depth: 0 };
      wiring.hit(frame, details && (() => details(frame)));
    }),
  );
}

function lineBinder({ path, attached, line, only }: LineBreakpoint, wiring: Wiring): Binder {
  const { env, classes } = wiring;
  const attachedPath = (type: JavaClass): string =>
    type.name.replace(/[^.]*$/, "").replaceAll(".", "/") + env.getSourceFileName(type);
  const startsIn = (subject: JavaClass | JavaMethod): LineStart[] => {
    const classFile = classes.classFileOf(subject);
    const moved = lineStarts(classFile).filter((start) => classes.lineNow(subject, start.line) === line);
    // In old code, lines that an edit has deleted have moved to the line after them.
    const last = Math.max(...moved.map((start) => start.line));
    const starts = moved.filter((start) => start.line === last);
    if (!only || only.of === 0) return starts;
    // Any other lambda with code on the line began on an earlier one.
    const onLine = lambdasOf(classFile).filter((lambda) => starts.some(({ method }) => method === lambda));
    const choices = onLine.slice(-only.of);
    return starts.filter(({ method }) => choices.indexOf(method) + 1 === only.lambda);
  };
  return (type) => {
    if (type.isHidden || (attached ? attachedPath(type) : classes.sourcePathOf(type)) !== path) return false;
    for (const { method, bci } of startsIn(type)) {
      trap(wiring, { method: type.methods.find((each) => isSameMethod(method, each)) as JavaMethod, bci });
    }
    for (const old of classes.obsolete.filter(({ declaringClass }) => declaringClass === type)) {
      for (const { method, bci } of startsIn(old)) if (isSameMethod(method, old)) trap(wiring, { method: old, bci });
    }
    return false;
  };
}

function instructionBinder({ className, methodName, descriptor, bci }: InstructionBreakpoint, wiring: Wiring): Binder {
  return (type) => {
    if (type.name !== className) return false;
    const method = type.methods.find((each) => each.name === methodName && each.descriptor === descriptor);
    if (!method || !instructionsOf(wiring.env.getBytecodes(method)).includes(bci)) return true;
    trap(wiring, { method, bci });
    return false;
  };
}

function methodBinder({ className, methodName, entry, exit }: MethodBreakpoint, wiring: Wiring): Binder {
  const { env, classes } = wiring;
  const [isMeant, isNamed] = [classTest(className, classes), globTest(methodName)];
  const named = (type: JavaClass): JavaMethod[] =>
    type.methods.filter(({ name, modifiers }) => {
      if (modifiers & Access.SYNTHETIC) return name === methodName && !(modifiers & Access.BRIDGE);
      return name === "<init>" ? methodName === name || methodName === simpleName(type) : isNamed(name);
    });
  const isVirtual = ({ name, modifiers }: JavaMethod): boolean =>
    !name.startsWith("<") && !(modifiers & (Access.STATIC | Access.PRIVATE));
  const bound = new Set<JavaMethod>();

  const bind = (method: JavaMethod): void => {
    if (bound.has(method) || method.modifiers & Access.ABSTRACT) return;
    bound.add(method);
    const { declaringClass: owner, descriptor } = method;
    const title = `${simpleName(owner)}.${method.name}`;
    const entered = (): Details => ({ description: `Entered ${title}` });
    const bytecode = env.getBytecodes(method);
    const instructions = instructionsOf(bytecode);
    if (entry && (method.isNative || instructions.some((bci) => jumpTargets(bytecode, bci).includes(0)))) {
      // A trap at the start would also spring in each round of a loop that begins there.
      const subscription = env.on(
        "MethodEntry",
        ({ thread, method: called }) => called === method && wiring.hit({ thread, method, bci: 0, depth: 0 }, entered),
        { classes: owner.name },
      );
      wiring.own(() => subscription.dispose());
    } else if (entry) {
      trap(wiring, { method, bci: 0 }, entered);
    }
    const { returnType } = parseMethodDescriptor(descriptor);
    const leaving = ({ thread }: Activation): Details => {
      const value = returnType === "V" ? undefined : env.getOperandStack(thread, 0).at(-1)?.value;
      if (value === undefined) return { description: `${title} returns` };
      return {
        description: `${title} returns ${valueText(value, returnType, VALUE_ROOM)}`,
        returned: { className: owner.name, methodName: method.name, descriptor: returnType, value },
      };
    };
    for (const bci of exit ? instructions : []) {
      if (bytecode[bci] >= Opcode.ireturn && bytecode[bci] <= Opcode.return) trap(wiring, { method, bci }, leaving);
    }
  };

  return (type) => {
    if (classes.isGenerated(type)) return false;
    const declared = supertypes(type).filter(isMeant).flatMap(supertypes).flatMap(named);
    if (!isMeant(type)) {
      const overrides = (method: JavaMethod): boolean =>
        isVirtual(method) && declared.some((each) => isVirtual(each) && each.name === method.name);
      if (declared.length > 0) named(type).filter(overrides).forEach(bind);
      return false;
    }
    // A class that only inherits the method has it from the nearest supertype.
    const own = named(type);
    const owner = own.length > 0 || methodName.includes("*") ? type : declared.find(isVirtual)?.declaringClass;
    if (owner) named(owner).forEach(bind);
    return !owner && !className.includes("*");
  };
}

function fieldBinder({ className, fieldName, access, modification }: FieldBreakpoint, wiring: Wiring): Binder {
  const { env, classes, traps } = wiring;
  const [isMeant, isNamed] = [classTest(className, classes), globTest(fieldName)];
  const bound = new Set<JavaField>();
  const used = (event: FieldAccessEvent & { newValue?: JavaValue }): void => {
    const { thread, method, bci, field, object, newValue } = event;
    wiring.hit({ thread, method, bci, depth: 0 }, () => {
      const text = (value: JavaValue): string => valueText(value, field.descriptor, VALUE_ROOM);
      const now = text(object ? object.getField(field) : env.getStaticField(field));
      const what = newValue === undefined ? `be read, and is ${now}` : `change from ${now} to ${text(newValue)}`;
      return { description: `${simpleName(field.declaringClass)}.${field.name} is about to ${what}` };
    });
  };
  return (type) => {
    if (!isMeant(type)) return false;
    const owners = fieldName.includes("*") ? [type] : lineage(type);
    const fields = owners.map((each) => each.fields.filter(({ name }) => isNamed(name))).find(({ length }) => length);
    for (const field of fields?.filter((each) => !bound.has(each)) ?? []) {
      bound.add(field);
      if (access) wiring.own(traps.watch(field, "access", used));
      if (modification) wiring.own(traps.watch(field, "modification", used));
    }
    return !fields && !className.includes("*");
  };
}

function watchClasses({ className }: ClassBreakpoint, wiring: Wiring): void {
  const { env, classes } = wiring;
  const isMeant = classTest(className, classes);
  const subscription = env.on("ClassPrepare", ({ thread, class: type }) => {
    if (!isMeant(type)) return;
    const stack = env.getStackTrace(thread);
    const depth = Math.max(
      0,
      stack.findIndex(({ method }) => classes.isUserCode(method)),
    );
    if (stack[depth])
      wiring.hit({ ...stack[depth], thread, depth }, () => ({ description: `Loaded ${type.name}`, isPassing: true }));
  });
  wiring.own(() => subscription.dispose());
}
