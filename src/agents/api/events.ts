import type { JavaClass, JavaMethod, JavaThread, Location } from "./mirrors.ts";

export interface ThreadEvent {
  readonly thread: JavaThread;
}

export interface ClassEvent extends ThreadEvent {
  readonly class: JavaClass;
}

/** The instruction at the location has not run yet. */
export interface LocationEvent extends ThreadEvent, Location {}

/** The frame is still on the stack. */
export interface FramePopEvent extends ThreadEvent {
  readonly method: JavaMethod;
  readonly byException: boolean;
}

/** What each event's callback receives. */
export interface Events {
  VMStart: Record<string, never>;
  VMInit: ThreadEvent;
  VMDeath: Record<string, never>;
  ThreadStart: ThreadEvent;
  ThreadEnd: ThreadEvent;
  ClassLoad: ClassEvent;
  ClassPrepare: ClassEvent;
  SingleStep: LocationEvent;
  Breakpoint: LocationEvent;
  FramePop: FramePopEvent;
}

export type EventName = keyof Events;

export interface EventFilter {
  /** Only events on this thread. */
  readonly thread?: JavaThread;
  /** Only events of these classes: a binary name (`shop.Cart$Item`) or a prefix ending in `*`, or several such. */
  readonly classes?: string | readonly string[];
}

export interface Subscription {
  /** Holds at once. A second call does nothing. */
  dispose(): void;
}
