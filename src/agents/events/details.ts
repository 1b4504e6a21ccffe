import type { EventName, Events, ExceptionEvent, FieldAccessEvent, MethodExitEvent } from "../api/index.ts";

const field = ({ field }: FieldAccessEvent): string => `${field.declaringClass.name}.${field.name}`;
const leaving = ({ byException, exception }: MethodExitEvent): string | undefined =>
  byException ? `by ${exception?.class.name}` : undefined;
const thrown = ({ exception, catchMethod }: ExceptionEvent): string =>
  `${exception.class.name}, ${catchMethod ? `to be caught in ${catchMethod.declaringClass.name}.${catchMethod.name}` : "uncaught"}`;

/** What the log says of an event beyond its thread, class, method and place. */
export const DETAILS: { readonly [Name in EventName]?: (event: Events[Name]) => string | undefined } = {
  ClassFileLoadHook: ({ name, classBeingRedefined }) => (classBeingRedefined ? "redefinition" : name),
  ClassLoad: ({ origin }) => origin,
  ClassInitialize: ({ stage }) => stage,
  ClassLoadFailed: ({ name, error }) => `${name ?? "a class"}: ${error.className}`,
  ClassUnload: ({ name }) => name,
  MethodExit: leaving,
  FramePop: leaving,
  Exception: thrown,
  ExceptionCatch: ({ exception }) => exception.class.name,
  FieldAccess: field,
  FieldModification: field,
  MonitorWait: ({ timeoutMs }) => (timeoutMs > 0 ? `for ${timeoutMs} ms` : undefined),
  MonitorWaited: ({ timedOut }) => (timedOut ? "timed out" : undefined),
  GarbageCollectionFinish: ({ kind, cause }) => `${kind} (${cause})`,
  ObjectFree: ({ tag }) => `tag ${tag}`,
  VMObjectAlloc: ({ size }) => `${size} bytes`,
  CompiledMethodLoad: ({ level, size }) => `level ${level}, ${size} bytes`,
  CompiledMethodUnload: ({ level, reason }) => `level ${level}: ${reason}`,
  DynamicCodeGenerated: ({ name, size }) => `${name}, ${size} bytes`,
};
