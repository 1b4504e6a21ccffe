import { u2At } from "../../../classfile/cursor.ts";
import { binaryName } from "../../../classfile/descriptors.ts";
import { nullPointerMessage } from "../../../classfile/null-pointer-message.ts";
import { Opcode } from "../../../classfile/opcodes.ts";
import type { ExceptionBreakpoint } from "../../../protocol/index.ts";
import type { ExceptionEvent, JavaThread, Location } from "../../api/index.ts";
import { lineage } from "../../support/fields.ts";
import { valueText } from "../../support/value-text.ts";
import { classTest } from "../class-patterns.ts";
import type { Classes } from "../classes.ts";
import type { Wiring } from "./binders.ts";
import { instructionsOf } from "./line-locations.ts";

const MESSAGE_ROOM = 200;

export function watchExceptions({ className, caught, uncaught }: ExceptionBreakpoint, wiring: Wiring): void {
  const { env, classes, holds } = wiring;
  const isMeant = classTest(className.trim() || "*", classes, true);
  /** The exception that a `finally` of the thread is going to throw again, which is no news. */
  const passing = new Map<JavaThread, number>();

  const thrown = (event: ExceptionEvent): void => {
    const { thread, exception } = event;
    const types = lineage(exception.class);
    if (holds.ignores(thread) || !types.some(isMeant)) return;
    const stack = env.getStackTrace(thread);
    const names = types.map(({ name }) => name);
    const { depth: catchDepth, passesCleanUp } = findCatch(classes, stack, names);
    const isRethrow = passing.has(thread) && passing.get(thread) === env.getTag(exception);
    if (passesCleanUp) passing.set(thread, wiring.idOf(exception));
    else if (isRethrow) passing.delete(thread);
    const userDepth = stack.findIndex(({ method }) => classes.isUserCode(method));
    const counts = catchDepth === undefined ? uncaught : caught && userDepth >= 0 && userDepth <= catchDepth;
    if (isRethrow || !counts) return;
    const depth = Math.max(0, userDepth);
    wiring.hit({ ...stack[depth], thread, depth }, () => ({
      description: `${catchDepth === undefined ? "Uncaught" : "Caught"} ${exceptionText(classes, event)}`,
      exception,
      isPassing: true,
    }));
  };
  const subscription = env.on("Exception", thrown);
  wiring.own(() => subscription.dispose());
}

/** The VM's own `NullPointerException` gets its message only when Java asks for it. */
function exceptionText(classes: Classes, { exception, method, bci }: ExceptionEvent): string {
  const text = valueText(exception, "", MESSAGE_ROOM);
  const isRaised = text === "NullPointerException" && classes.codeOf(method)?.bytecode[bci] !== Opcode.athrow;
  const message = isRaised && nullPointerMessage(classes.classFileOf(method), classes.methodInfoOf(method), bci);
  return message ? `${text}: ${message}` : text;
}

/** The VM counts `finally`, `synchronized` and `try` with resources as catches. To a user they only clean up. */
function findCatch(
  classes: Classes,
  stack: readonly Location[],
  names: readonly string[],
): { depth?: number; passesCleanUp: boolean } {
  let passesCleanUp = false;
  for (const [depth, { method, bci }] of stack.entries()) {
    if (method.isNative) {
      // Reflection catches what its callee throws, and throws an InvocationTargetException.
      if (depth > 0 && method.declaringClass.name.endsWith("AccessorImpl")) return { depth, passesCleanUp };
      continue;
    }
    const { constantPool } = classes.classFileOf(method);
    const code = classes.codeOf(method);
    if (!code) continue;
    const { bytecode, handlers } = code;
    /** javac's handler closes the resource, and adds what that throws as suppressed. */
    const closesResource = (handlerBci: number): boolean =>
      instructionsOf(bytecode)
        .filter(
          (at) => at > handlerBci && bytecode[at] >= Opcode.invokevirtual && bytecode[at] <= Opcode.invokeinterface,
        )
        .slice(0, 2)
        .map((at) => constantPool.member(u2At(bytecode, at + 1)).name)
        .join() === "close,addSuppressed";
    for (const { startBci, endBci, handlerBci, catchTypeIndex } of handlers) {
      if (bci < startBci || bci >= endBci) continue;
      const name = catchTypeIndex === 0 ? undefined : binaryName(constantPool.className(catchTypeIndex));
      if (!name || (name === "java.lang.Throwable" && closesResource(handlerBci))) passesCleanUp = true;
      else if (names.includes(name)) return { depth, passesCleanUp };
    }
  }
  return { passesCleanUp };
}
