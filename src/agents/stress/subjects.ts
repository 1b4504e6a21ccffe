import type { EventName, JavaClass, JavaMethod, JavaObject, JavaThread, MethodEvent } from "../api/index.ts";

/** What events have in common, where they have it. */
export interface Subject {
  readonly thread?: JavaThread;
  readonly method?: JavaMethod;
  readonly class?: JavaClass;
  readonly object?: JavaObject | null;
  readonly name?: string;
  readonly bci?: number;
}

// Asking the VM for the names of an event's thread, class and method is the work that a real handler would do. Each of
// these gives the length of the names.

export function resolveAny({ thread, method, class: type, object }: Subject): number {
  const owner = method?.declaringClass ?? type ?? object?.class;
  return (
    (thread?.name.length ?? 0) +
    (owner?.signature.length ?? 0) +
    (method ? method.name.length + method.descriptor.length : 0)
  );
}

/** For the three events that come by the million. Code that sees only a few shapes of object runs several times faster. */
export function resolveCall({ thread, method }: MethodEvent): number {
  return thread.name.length + method.declaringClass.signature.length + method.name.length + method.descriptor.length;
}

export function describe(event: EventName, { thread, method, class: type, object, name, bci }: Subject): string {
  const what = method
    ? `${method.declaringClass.name}.${method.name}${method.descriptor}`
    : ((type ?? object?.class)?.name ?? name);
  return [event, thread && `[${thread.name}]`, what, bci !== undefined && `@${bci}`].filter(Boolean).join(" ");
}
