import { u2At } from "../../classfile/cursor.ts";
import { binaryName, parseMethodDescriptor } from "../../classfile/descriptors.ts";
import { instructionLength, Opcode } from "../../classfile/opcodes.ts";
import { Access } from "../../classfile/types.ts";
import type { StepKind } from "../../protocol/index.ts";
import type {
  Environment,
  FramePopEvent,
  JavaClass,
  JavaMethod,
  JavaThread,
  JavaValue,
  Location,
  LocationEvent,
  Subscription,
} from "../api/index.ts";
import { exitsOfLine } from "./breakpoints/line-locations.ts";
import type { Classes } from "./classes.ts";
import type { Holds } from "./holds.ts";
import { Kept } from "./jobs.ts";
import type { Parts } from "./parts.ts";
import type { Traps } from "./traps.ts";

export interface StepRequest {
  readonly thread: JavaThread;
  readonly kind: StepKind;
  /** The step does not end in such a class. */
  readonly isFiltered: (type: JavaClass) => boolean;
}

export interface Returned {
  readonly className: string;
  readonly methodName: string;
  readonly descriptor: string;
  readonly value: JavaValue;
}

/** `byTrap` tells that a Breakpoint event ended the step, and not a SingleStep, which a Breakpoint may still follow. */
export type StepEnd = (returned: Returned | undefined, byTrap: boolean) => void;

interface Origin extends Location {
  readonly height: number;
  readonly line: number | undefined;
}

/** After this many instructions in one line, it is a loop, and traps are cheaper than single steps. */
const LONG_LINE_EVENTS = 1000;

/** Calls that javac adds to box and unbox. */
const BOXING = /^java\/lang\/(?:Boolean|Byte|Character|Short|Integer|Long|Float|Double)\.(?:valueOf\(.\)|\w+Value\(\))/;

/**
 * One step of one thread, with JDI's meaning. It single-steps only in frames where it could end. Any other frame runs
 * at full speed until its FramePop; while a step *into* waits so, traps at the start of the user's methods catch the
 * JDK calling back. Frames are known by their height above the stack's bottom, which calls don't change.
 */
export class Step {
  private readonly env: Environment;
  private readonly classes: Classes;
  private readonly traps: Traps;
  private readonly holds: Holds;
  private readonly kept: Kept;
  private readonly request: StepRequest;
  private readonly onEnd: StepEnd;
  /** The frame where the step began, for as long as it lives. */
  private origin: Origin | undefined;
  /** The instruction of the origin that ran last, while it is single-stepped. */
  private lastBci: number | undefined;
  private returned: Returned | undefined;
  /** Where the origin returned. */
  private exit: Location | undefined;
  private events = 0;
  private awaitedHeight = 0;
  /** An awaited frame ended by an exception. */
  private unwound = false;
  private singleSteps: Subscription | undefined;
  private trapped = false;
  private readonly undo: (() => void)[] = [];

  constructor(parts: Parts, request: StepRequest, onEnd: StepEnd) {
    this.env = parts.env;
    this.classes = parts.classes;
    this.traps = parts.traps;
    this.holds = parts.holds;
    this.kept = new Kept(parts.env);
    this.request = request;
    this.onEnd = onEnd;

    const { env } = this;
    const { thread } = request;
    const subscriptions = [
      env.on("FramePop", (event) => this.framePopped(event), { thread }),
      env.on("ThreadEnd", () => this.cancel(), { thread }),
    ];
    this.undo.push(...subscriptions.map((subscription) => () => subscription.dispose()));
    const stack = env.getStackTrace(thread);
    const depth = stack.findIndex(({ method }) => !method.isHidden);
    const top = stack[depth];
    if (top && !top.method.isNative && !this.isFiltered(top.method)) {
      this.origin = { ...top, height: stack.length - depth, line: this.classes.lineOf(top) };
      this.lastBci = top.bci;
      env.notifyFramePop(thread, depth);
    }
    this.singleStep();
    if (!this.origin) this.trapIfNoUserCaller(0);
  }

  cancel(): void {
    this.kept.clear();
    this.withdraw();
  }

  private withdraw(): void {
    this.singleSteps?.dispose();
    for (const undo of this.undo.splice(0)) undo();
  }

  private get entersCalls(): boolean {
    return this.request.kind === "into" || this.request.kind === "instruction";
  }

  private isFiltered(method: JavaMethod): boolean {
    return this.request.isFiltered(method.declaringClass);
  }

  private canEndIn(method: JavaMethod): boolean {
    return this.classes.isUserCode(method) && !this.isFiltered(method);
  }

  private singleStep(): void {
    this.singleSteps ??= this.env.on("SingleStep", (event) => this.stepped(event), { thread: this.request.thread });
  }

  private stepped(event: LocationEvent): void {
    const { thread, method, bci } = event;
    if (this.holds.ignores(thread)) return;
    const isFirst = ++this.events === 1;
    // A frame that was paused in its FramePop sends no second one.
    if (isFirst && this.origin && this.env.getFrameCount(thread) < this.origin.height) this.leaveOrigin(0);
    const { origin } = this;
    // That instruction only stores the exception. JDI passes it too, and so stops inside the `catch`.
    if (this.unwound && this.request.kind !== "instruction" && this.startsHandler(event)) return;
    // HotSpot reports no place twice in a row, so JDI passes the callers in a recursion that have only to return too.
    if (method === this.exit?.method && bci === this.exit.bci && this.request.kind !== "instruction") return;
    this.exit = undefined;
    // A recursive call also shows this method, but first at bci 0, so only there is the stack worth measuring.
    const inOrigin =
      origin && method.id === origin.method.id && (bci > 0 || this.env.getFrameCount(thread) === origin.height);
    if (inOrigin && this.request.kind !== "out") {
      this.noteResult(event);
      // A thread that was stopped from outside has yet to report the place where it stands.
      const stays = isFirst && bci === origin.bci;
      const byLine = this.request.kind !== "instruction" && origin.line !== undefined;
      if (!stays && !(byLine && this.classes.lineOf(event) === origin.line)) this.end(false);
      else if (this.events >= LONG_LINE_EVENTS && !method.isObsolete) this.runLine(origin);
    } else if (origin && !this.entersCalls) {
      this.runFrame();
    } else if (this.classes.isPlumbing(method)) {
      if (!this.entersCalls) this.runFrame();
    } else if (this.isFiltered(method) || this.isCalledByVm(event)) {
      if (this.entersCalls) this.trapUserMethods();
      this.runFrame();
    } else {
      this.end(false);
    }
  }

  /** After a call, its result is on the operand stack, even where the callee was native or had no frame. */
  private noteResult({ thread, method, bci }: LocationEvent): void {
    const { lastBci } = this;
    this.lastBci = bci;
    const bytecode = this.classes.codeOf(method)?.bytecode;
    if (lastBci === undefined || !bytecode) return;
    const isCall = bytecode[lastBci] >= Opcode.invokevirtual && bytecode[lastBci] <= Opcode.invokeinterface;
    if (!isCall || bci !== lastBci + instructionLength(bytecode, lastBci)) return;
    const { className, name, descriptor } = this.classes
      .classFileOf(method)
      .constantPool.member(u2At(bytecode, lastBci + 1));
    if (descriptor.endsWith(")V") || BOXING.test(`${className}.${name}${descriptor}`)) return;
    this.noteReturn(binaryName(className), name, descriptor, this.env.getOperandStack(thread, 0).at(-1)?.value);
  }

  private noteReturn(className: string, methodName: string, descriptor: string, value: JavaValue | undefined): void {
    this.kept.clear();
    const { returnType } = parseMethodDescriptor(descriptor);
    this.returned =
      value === undefined ? undefined : { className, methodName, descriptor: returnType, value: this.kept.add(value) };
  }

  /** Lets the top frame run to its end. */
  private runFrame(): void {
    const { thread } = this.request;
    this.env.notifyFramePop(thread, 0);
    this.await(this.env.getFrameCount(thread));
  }

  /** Lets a loop on one line run to its end, with a trap on each way out of the line. */
  private runLine({ method, line, height }: Origin): void {
    const { thread } = this.request;
    const sprung = (event: LocationEvent): void => {
      if (event.thread === thread && this.env.getFrameCount(thread) === height) this.end(true);
    };
    this.returned = this.lastBci = undefined;
    const code = this.classes.codeOf(method);
    for (const bci of code ? exitsOfLine(code, (at) => this.classes.lineOf({ method, bci: at }) === line) : []) {
      this.undo.push(this.traps.add({ method, bci }, sprung));
    }
    if (this.entersCalls) this.trapUserMethods();
    this.await(height);
  }

  private await(height: number): void {
    this.awaitedHeight = height;
    this.singleSteps?.dispose();
    this.singleSteps = undefined;
  }

  private leaveOrigin(callerDepth: number): void {
    this.origin = undefined;
    this.trapIfNoUserCaller(callerDepth);
  }

  /** Marks that earlier steps left behind report here too. */
  private framePopped({ method, byException, returnValue }: FramePopEvent): void {
    const height = this.env.getFrameCount(this.request.thread);
    if (height === this.origin?.height) {
      this.noteReturn(method.declaringClass.name, method.name, method.descriptor, returnValue);
      if (!byException) [this.exit] = this.env.getStackTrace(this.request.thread, 0, 1);
      this.leaveOrigin(1);
    }
    if (height <= this.awaitedHeight) {
      this.awaitedHeight = 0;
      this.unwound ||= byException;
      this.singleStep();
    }
  }

  /** With nothing of the user's to return to, the step ends in what the thread runs next: `main`, or a pool's task. */
  private trapIfNoUserCaller(depth: number): void {
    const callers = this.env.getStackTrace(this.request.thread, depth);
    if (!callers.some(({ method }) => this.canEndIn(method))) this.trapUserMethods();
  }

  private trapUserMethods(): void {
    if (this.trapped) return;
    this.trapped = true;
    const sprung = (event: LocationEvent): void => {
      if (event.thread !== this.request.thread) return;
      // The origin meets its own trap where it loops to its start, or retries its first instruction.
      if (this.env.getFrameCount(event.thread) !== this.origin?.height) this.end(true);
    };
    const trap = (type: JavaClass): void => {
      if (!type.isPrepared || this.classes.isLibrary(type) || this.request.isFiltered(type)) return;
      for (const method of type.methods) {
        if (!this.canEndIn(method) || method.modifiers & (Access.ABSTRACT | Access.NATIVE)) continue;
        this.undo.push(this.traps.add({ method, bci: 0 }, sprung));
      }
    };
    for (const type of this.env.getLoadedClasses()) trap(type);
    const subscription = this.env.on("ClassPrepare", (event) => trap(event.class));
    this.undo.push(() => subscription.dispose());
  }

  private startsHandler({ method, bci }: Location): boolean {
    return this.classes.codeOf(method)?.handlers.some(({ handlerBci }) => handlerBci === bci) ?? false;
  }

  /** The JDK's code that loads a class or links a call site is not what a step into that call is after. */
  private isCalledByVm({ thread, method }: LocationEvent): boolean {
    if (!this.classes.isLibrary(method.declaringClass)) return false;
    const [caller] = this.env.getStackTrace(thread, 1, 1);
    if (!caller || caller.method.isNative) return false;
    // The VM's own helpers are hidden frames of the boot loader, as are method handles.
    if (caller.method.isHidden) return caller.method.declaringClass.isBoot && !caller.method.declaringClass.isHidden;
    const classFile = this.classes.classFileOf(caller.method);
    const bytecode = this.classes.codeOf(caller.method)?.bytecode;
    const opcode = bytecode?.[caller.bci] ?? Opcode.nop;
    if (!bytecode || opcode < Opcode.invokevirtual || opcode > Opcode.invokeinterface) return true;
    return classFile.constantPool.member(u2At(bytecode, caller.bci + 1)).name !== method.name;
  }

  private end(byTrap: boolean): void {
    this.withdraw();
    this.onEnd(this.returned, byTrap);
    this.kept.clear();
  }
}
