import type { Breakpoint, BreakpointStatus, ClassPattern, SourceLine } from "./breakpoints.ts";
import type { CompileExpression, ExpressionCompiled } from "./expressions.ts";
import type { Reply, Request } from "./requests.ts";

/** Lasts as long as its thread. */
export type ThreadId = number;

/** Names a value's children until the next `resume`, `step` or `runTo`. */
export type ChildrenRef = number;

export type StepKind = "over" | "into" | "out" | "instruction";

/** Code where no step ends, though one still ends in other code that it calls. By default, the JDK alone. */
export interface StepFilters {
  jdk: boolean;
  classes: ClassPattern[];
}

export type DebuggerCommand =
  /** Replaces all breakpoints; `breakpoints` answers. In a launch to `run`, they hold from the first pause on. */
  | { type: "setBreakpoints"; breakpoints: Breakpoint[] }
  | { type: "setStepFilters"; filters: StepFilters }
  /** Stops every thread; `paused` answers, with this thread or else the likeliest. */
  | { type: "pause"; thread?: ThreadId }
  /**
   * Lets all but the frozen threads go on. This, `step` and `runTo` are ignored unless the program is paused, and cut
   * off an evaluation under way. Nothing answers but the next `paused` or `exited`.
   */
  | {
      type: "resume";
      /** As `Launch.maxTicks`, from here on. In the past it is ignored. */
      maxTicks?: number;
    }
  /**
   * Steps the thread's top frame, while the other threads run too, but for those that are frozen or paused alone. It
   * thaws its own thread. `intoJdk` lifts the step filters for this step.
   */
  | { type: "step"; kind: StepKind; thread: ThreadId; intoJdk?: boolean }
  /** Resumes until any thread reaches the line, which pauses with the reason `step`, or until another pause. */
  | ({ type: "runTo" } & SourceLine)
  /** Cuts off the evaluations that were asked for and are not yet answered. */
  | { type: "cancelEvaluation" }
  | ExpressionCompiled
  | Request<keyof DebuggerQueries>;

export type DebuggerEvent =
  { type: "breakpoints"; breakpoints: BreakpointStatus[] } | PausedEvent | CompileExpression | Reply;

/** One may follow another without a `resume`: after a frame was changed, and while `othersRun`. */
export interface PausedEvent {
  type: "paused";
  /**
   * `entry` is the pause at `main`. `frame` follows `dropFrame`, `forceReturn` and `throwException`. With `deadlock`, a
   * launch to `debug` pauses by itself, once no thread can go on and some wait for each other's locks.
   */
  reason: "entry" | "breakpoint" | "step" | "pause" | "framePop" | "limit" | "frame" | "deadlock" | "travel";
  /** The thread to show. */
  thread: ThreadId;
  /** Its top frame, so that the line can be drawn without a request. Missing where the thread has no frame. */
  frame?: Frame;
  /** The breakpoints that hit here. */
  breakpoints: number[];
  /** Every platform thread. Of the virtual ones: the first few, and those that run, are held or are named here. */
  threads: ThreadInfo[];
  /** How many there are in all, if any. */
  virtualThreads?: number;
  /** Only the threads marked `paused` or `frozen` stand still, and only they can be asked about. */
  othersRun?: boolean;
  /** What hit, unless it was a line: `Cart.total is about to change from 3 to 4`, `Uncaught IOException: "full"`. */
  description?: string;
  /** Why a breakpoint's condition could not be evaluated, or a journey did not arrive. */
  problem?: string;
  /** The exception of an exception's breakpoint. */
  exception?: Value;
  /** What the last call returned during a step, or what the method of an exit's breakpoint returns. */
  returned?: { className: string; methodName: string; value: Value };
  /** Cycles of threads. Each awaits a monitor or lock that the next one holds, and the last the first's. */
  deadlocks?: ThreadId[][];
}

export interface ThreadInfo {
  id: ThreadId;
  name: string;
  /** As `Thread.State` has it. */
  state: "NEW" | "RUNNABLE" | "BLOCKED" | "WAITING" | "TIMED_WAITING" | "TERMINATED";
  daemon: boolean;
  /** One of the class library's own, such as the Reference Handler. */
  system: boolean;
  virtual?: boolean;
  ownedMonitors: Value[];
  /** The monitor that it is blocked on or waits on, and the thread that holds it. */
  awaitedMonitor?: { object: Value; owner?: ThreadId };
  /** The same for a lock of `java.util.concurrent`. */
  awaitedLock?: { object: Value; owner?: ThreadId };
  /** Those of its `java.util.concurrent` locks that another thread awaits. */
  ownedLocks?: Value[];
  /** It stays where it is when the program goes on. */
  frozen?: boolean;
  /** It was paused alone, by a breakpoint or at the end of its step. */
  paused?: boolean;
}

/** Questions about a paused program. Depth 0 is the top frame; hidden frames (lambdas' plumbing) do not count. */
export interface DebuggerQueries {
  /** The first so many to have started, with the owners of what they wait for. */
  virtualThreads: {
    params: { count: number };
    result: { threads: ThreadInfo[] };
  };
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
  /** The thread's frames and what they reach, nearest first, for the box-and-arrow diagram. */
  diagram: {
    params: { thread: ThreadId; maxFrames: number; maxObjects: number; maxChildren: number };
    result: Diagram;
  };
  /**
   * Any Java expression, or statements. Evaluations are answered in order, and one that needs javac takes a moment.
   * With `readOnly`, as for a hover, nothing is compiled, run or assigned: what would need that is an `error`. With
   * `asText` the value is the string that `String.valueOf` gives, which may call `toString`. In a recorded run, what it
   * did is undone, unless it has `keepEffects`.
   */
  evaluate: {
    params: {
      thread: ThreadId;
      depth: number;
      expression: string;
      readOnly?: boolean;
      asText?: boolean;
      keepEffects?: boolean;
    };
    result: Evaluation;
  };
  /** Calls an object's `toString`, as the user asked. */
  callToString: {
    params: { thread: ThreadId; objectId: number; keepEffects?: boolean };
    result: Evaluation;
  };
  /** Evaluates in the frame, and assigns to one of its variables or to the child with this index. */
  setVariable: {
    params: {
      thread: ThreadId;
      depth: number;
      target: { name: string } | { ref: ChildrenRef; index: number; raw?: boolean };
      expression: string;
    };
    result: Evaluation;
  };
  /**
   * Drops this frame and those above it, so that its caller makes the call again; `restart` goes on into that call. This
   * and the next two are refused with an `error`, or else followed by `paused` once the thread stands again.
   */
  dropFrame: {
    params: { thread: ThreadId; depth: number; restart?: boolean };
    result: null;
  };
  /** Returns from the top frame, without its `finally` blocks. A `void` method takes no expression. */
  forceReturn: {
    params: { thread: ThreadId; expression?: string };
    result: null;
  };
  /** Throws from the top frame, and pauses where it is caught. */
  throwException: {
    params: { thread: ThreadId; expression: string };
    result: null;
  };
  /** Also while the program runs. */
  freeze: {
    params: { thread: ThreadId; frozen: boolean };
    result: { threads: ThreadInfo[] };
  };
}

/** `value` is missing after a `void` call, and is the exception after a throw. */
export interface Evaluation {
  value?: Value;
  /** A sentence for the user: javac's message, what was thrown, or why it was cut off. */
  error?: string;
  /** Java ran or something was assigned, so what is shown may be out of date. */
  sideEffects: boolean;
  /** Java ran or something was assigned, and all of it was undone. */
  rolledBack?: boolean;
}

/** An arrow leads from a variable to the object with its value's `objectId`, where that is among `objects`. */
export interface Diagram {
  /** Top first. The JDK's are left out, but for the top one. */
  frames: { frame: Frame; variables: Variable[] }[];
  /** The static fields of those frames' classes. */
  statics: { className: string; variables: Variable[] }[];
  /** Strings, boxes and enum constants get no box. `total` counts all children, of which `variables` are the first. */
  objects: { value: Value; variables: Variable[]; total: number }[];
  /** What the limits left out. */
  omitted: { frames: number; objects: boolean };
}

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
  /** It still runs the code from before a HotSwap. */
  obsolete?: boolean;
  /** How it ran until the pause, unless it was interpreted. */
  tier?: "compiled" | "inlined";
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
  /** A map entry's key, where that is an object with children. */
  key?: Value;
  /** `setVariable` takes it. */
  settable?: boolean;
  /** `runBackToWrite` takes it. */
  traceable?: boolean;
  /** The last step changed it, or brought it into being. */
  changed?: boolean;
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
  /** For a value that is shown by content, and has fields: these, as `raw` lists them. */
  rawChildren?: Children;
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
