/** Lasts as long as its thread. */
export type ThreadId = number;

/** Names a value's children until the program next moves. */
export type ChildrenRef = number;

export type StepKind = "over" | "into" | "out" | "instruction";

export type DebuggerCommand =
  /** Replaces all breakpoints; `breakpoints` answers. In a launch to `run`, they hold from the first pause on. */
  | { type: "setBreakpoints"; breakpoints: LineBreakpoint[] }
  /** Stops every thread; `paused` answers, with this thread or else the likeliest. */
  | { type: "pause"; thread?: ThreadId }
  /** This and `step` are ignored unless the program is paused. Nothing answers but the next `paused` or `exited`. */
  | { type: "resume" }
  /** Steps the thread's top frame, while the other threads run too. `intoJdk` lifts the step filter for this step. */
  | { type: "step"; kind: StepKind; thread: ThreadId; intoJdk?: boolean }
  | Request;

export type DebuggerEvent = { type: "breakpoints"; breakpoints: BreakpointStatus[] } | PausedEvent | Reply;

export interface LineBreakpoint {
  /** The page's own choice. */
  id: number;
  /** A `CompiledClass.sourcePath`. */
  path: string;
  line: number;
}

/** The event lists all breakpoints, whenever one changes. */
export interface BreakpointStatus {
  id: number;
  /** `pending`: its class is not loaded yet, and it will bind. `noCode`: it can never hit. */
  state: "bound" | "pending" | "noCode";
  /** Where it stops. A breakpoint on a method's header, a comment or a blank line moves down to the next code. */
  line: number;
}

export interface PausedEvent {
  type: "paused";
  /** `entry` is the pause at `main`. */
  reason: "entry" | "breakpoint" | "step" | "pause" | "framePop" | "limit";
  /** The thread to show. */
  thread: ThreadId;
  /** Its top frame, so that the line can be drawn without a request. Missing where the thread has no frame. */
  frame?: Frame;
  /** The breakpoints at this place. */
  breakpoints: number[];
  threads: ThreadInfo[];
}

export interface ThreadInfo {
  id: ThreadId;
  name: string;
  /** As `Thread.State` has it. */
  state: "NEW" | "RUNNABLE" | "BLOCKED" | "WAITING" | "TIMED_WAITING" | "TERMINATED";
  daemon: boolean;
  /** One of the class library's own, such as the Reference Handler. */
  system: boolean;
  ownedMonitors: Value[];
  /** The monitor that it is blocked on or waits on, and the thread that holds it. */
  awaitedMonitor?: { object: Value; owner?: ThreadId };
}

/** Questions about a paused program. Depth 0 is the top frame; hidden frames (lambdas' plumbing) do not count. */
export interface Queries {
  frames: {
    params: { thread: ThreadId; start: number; count: number };
    result: { frames: Frame[]; total: number };
  };
  variables: {
    params: { thread: ThreadId; depth: number };
    /** `statics` are those of the frame's class, where it has any. */
    result: { variables: Variable[]; statics?: Children };
  };
  children: {
    /** `raw` asks for the fields of a value that is shown by content. */
    params: { ref: ChildrenRef; start: number; count: number; raw?: boolean };
    result: { variables: Variable[]; total: number };
  };
  bytecode: {
    params: { thread: ThreadId; depth: number };
    result: FrameBytecode;
  };
}

export type Request = {
  [Query in keyof Queries]: { type: "request"; id: number; query: Query; params: Queries[Query]["params"] };
}[keyof Queries];

/** Every request gets one. It is an `error` where the program has moved on since. */
export type Reply<Query extends keyof Queries = keyof Queries> =
  { type: "reply"; id: number; result: Queries[Query]["result"] } | { type: "reply"; id: number; error: string };

export interface Frame {
  depth: number;
  /** The binary name. */
  className: string;
  methodName: string;
  descriptor: string;
  /** The workspace file, where the class was compiled from one. */
  sourcePath?: string;
  /** The class file's own `SourceFile`, such as `ArrayList.java`. */
  sourceFile?: string;
  line?: number;
  /** -1 in a native method. */
  bci: number;
  native: boolean;
  /** The class is the JDK's. */
  library: boolean;
  /** The parameters as they are now, in short, for `fib(n=3)`. */
  arguments: { name: string; text: string }[];
}

export interface Variable {
  /** `this`, a local's or field's name, `[3]`, or a map key's text. */
  name: string;
  role: "this" | "parameter" | "local" | "field" | "static" | "element" | "entry" | "operand";
  value: Value;
}

export interface Value {
  kind: "null" | "primitive" | "string" | "box" | "enum" | "array" | "collection" | "map" | "object";
  /** The runtime type's simple name: `int`, `ArrayList`, `Item[]`. */
  type: string;
  /** One bounded line: `42`, `'x'`, `"a\n"`, `RED`, `[1, 2, 3, …]`, `{"a"=1}`, `Point[x=1, y=2]`, `Cart{size=3}`. */
  text: string;
  /** For null, primitives, boxes and strings, what `String.valueOf` gives (a string's first 100,000 characters). */
  plain?: string;
  /** Tells objects apart, for as long as they live: two values with one id are one object. */
  objectId?: number;
  /** The elements of an array, collection or map. */
  size?: number;
  children?: Children;
}

export interface Children {
  ref: ChildrenRef;
  count: number;
}

export interface FrameBytecode {
  /** As `javap -p` declares it, with erased types: `static int fib(int)`. */
  declaration: string;
  /** Empty for a native method. */
  instructions: Instruction[];
  /** The instruction that runs next or, in a caller, the call under way. */
  bci: number;
  /** By slot. One that holds nothing is left out; a `long` or `double` is listed once. */
  locals: { slot: number; name?: string; value: Value }[];
  /** Bottom first. */
  operandStack: Value[];
}

/** `javap -c` prints it as `bci: mnemonic operands // comment`. */
export interface Instruction {
  bci: number;
  mnemonic: string;
  /** `#7`, `1, 1`, a jump's target, or a switch's `{ 1: 28, 2: 30, default: 32 }`; empty where there is none. */
  operands: string;
  /** The resolved constant: `Method java/io/PrintStream.println:(I)V`. */
  comment?: string;
  line?: number;
}
