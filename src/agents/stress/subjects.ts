import type { EventName, JavaClass, JavaMethod, JavaObject, JavaThread } from "../api/index.ts";

/** What events have in common, where they have it. */
export interface Subject {
  readonly thread?: JavaThread;
  readonly method?: JavaMethod;
  readonly class?: JavaClass;
  readonly object?: JavaObject | null;
  readonly name?: string;
  readonly bci?: number;
}

/** Asks the VM for the names of an event's thread, class and method, and tells whether each that is due came. */
export function resolves({ thread, method, class: type, object }: Subject): boolean {
  if (thread !== undefined && thread.name === undefined) return false;
  if (method === undefined) return (type ?? object?.class)?.signature !== "";
  return method.declaringClass.signature !== "" && method.name !== "" && method.descriptor !== "";
}

export function describe(event: EventName, { thread, method, class: type, object, name, bci }: Subject): string {
  const what = method
    ? `${method.declaringClass.name}.${method.name}${method.descriptor}`
    : ((type ?? object?.class)?.name ?? name);
  return [event, thread && `[${thread.name}]`, what, bci !== undefined && `@${bci}`].filter(Boolean).join(" ");
}
