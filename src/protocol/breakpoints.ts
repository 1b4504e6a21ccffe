export type Breakpoint =
  LineBreakpoint | InstructionBreakpoint | MethodBreakpoint | FieldBreakpoint | ClassBreakpoint | ExceptionBreakpoint;

/** What every kind takes. They apply in this order: the thread, the condition, the hit count. */
export interface BreakpointOptions {
  /** The page's own choice. A breakpoint that is sent again under its id, with the same hit count, keeps its hits. */
  id: number;
  /** Only on threads of this name. It may end in `*`. */
  thread?: string;
  /** A boolean Java expression, in the top frame. One that fails pauses, with `PausedEvent.problem`. */
  condition?: string;
  /** Only the hit with this number, every such hit, or all from it on. Hits count from 1. */
  hitCount?: { when: "equal" | "multiple" | "atLeast"; count: number };
  /** Writes this line to the output's `debugger` stream and goes on. `{…}` holds an expression. Empty names the place. */
  log?: string;
  /** What a hit pauses. The default is `all`. */
  suspend?: "all" | "thread";
}

export interface SourceLine {
  /** A `CompiledClass.sourcePath`. With `attached`, the file's package and name: `java/util/ArrayList.java`. */
  path: string;
  /** The source belongs to classes that were not compiled here: a JAR's, or the JDK's. */
  attached?: boolean;
  line: number;
}

export interface LineBreakpoint extends BreakpointOptions, SourceLine {
  kind?: "line";
  /**
   * One place of a line that holds several; by default, all. `of` counts the lambdas whose arrow and first code are both
   * on the line. `lambda` picks one of them, from 1 in the source's order, or with 0 the line's other code.
   */
  only?: { lambda: number; of: number };
}

/** For a class without source. The names are a `Frame`'s. */
export interface InstructionBreakpoint extends BreakpointOptions {
  kind: "instruction";
  className: string;
  methodName: string;
  descriptor: string;
  bci: number;
}

/** As users type one: `shop.Cart$Item`, `shop.Cart.Item`, `Cart.Item`, `Item`, or with `*` for any text, as in `shop.*`. */
export type ClassPattern = string;

/** On all overloads, and on the methods that override or implement them. */
export interface MethodBreakpoint extends BreakpointOptions {
  kind: "method";
  className: ClassPattern;
  /** A constructor is `<init>`, or has its class's name. `*` stands for any text. */
  methodName: string;
  entry: boolean;
  exit: boolean;
}

export interface FieldBreakpoint extends BreakpointOptions {
  kind: "field";
  className: ClassPattern;
  fieldName: string;
  access: boolean;
  modification: boolean;
}

/** When the class has been loaded and linked, before any of its code runs. */
export interface ClassBreakpoint extends BreakpointOptions {
  kind: "class";
  className: ClassPattern;
}

/** Where it is thrown. One that the JDK throws and catches by itself does not count, and `finally` is no catch. */
export interface ExceptionBreakpoint extends BreakpointOptions {
  kind: "exception";
  /** With its subclasses. Empty means any. */
  className: ClassPattern;
  caught: boolean;
  uncaught: boolean;
}

/** The event lists all breakpoints, whenever one binds, and before a pause if their hits have changed. */
export interface BreakpointStatus {
  id: number;
  /** `pending`: its class is not loaded yet. `noCode`: it can never hit, as its line or class has no such place. */
  state: "bound" | "pending" | "noCode";
  /** Where a line's stops; else 0. One on a method's header, a comment or a blank line moves down to the next code. */
  line: number;
  /** The line that was asked for, where that is another. */
  movedFrom?: number;
  /** How often its thread and condition have matched, if ever. */
  hits?: number;
}
