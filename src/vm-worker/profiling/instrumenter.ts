import { instructionLength } from "../../classfile/opcodes.ts";
import { readProbeCall } from "../../classfile/probe-calls.ts";
import type { ClassFile, Code } from "../../classfile/types.ts";
import { PROLOGUE, Variant } from "../interpreter/code-writer.ts";
import { type Frame, framesOf, type JavaFrame } from "../runtime/frames.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import type { Vm } from "../vm.ts";
import { Instrumentation, type Probe } from "./instrumentation.ts";
import { keyOf } from "./keys.ts";

/**
 * HotSwap of single methods. An instrumented method belongs to the class version and the lineage of its original, so
 * nothing is resolved or linked again, breakpoints hold, and the class's other methods are not disturbed.
 */
export class Instrumenter {
  private readonly vm: Vm;
  /** First versions. */
  private readonly changed = new Set<Method>();
  /** For the frames that still run these, which no call leads to. */
  private readonly obsolete = new Map<Method, Method>();

  constructor(vm: Vm) {
    this.vm = vm;
  }

  /** `code` lies in `classFile`. */
  install(original: Method, classFile: ClassFile, code: Code, starts: Int32Array): void {
    const { vm } = this;
    // The probed code has all the statements, and would set the old statics again.
    if (original.isAbridged || vm.classes.isUnloaded(original.owner)) return;
    const probes = new Map<number, Probe>();
    for (let bci = 0; bci < code.bytecode.length; bci += instructionLength(code.bytecode, bci) || 1) {
      const call = readProbeCall(classFile.constantPool, code.bytecode, bci);
      if (call)
        probes.set(bci, { name: call.name, key: keyOf(vm, call.name === "point" ? "point" : "node", call.operand) });
    }
    const method = vm.classes.instrumented(original, new Instrumentation(original.code as Code, code, probes, starts));
    if (vm.redefinition.isObsolete(original)) {
      this.obsolete.set(original, method);
    } else {
      this.changed.add(original.identity);
      vm.code.makeCurrent(method);
    }
  }

  restoreAll(): void {
    const { classes, code } = this.vm;
    for (const identity of this.changed)
      if (!classes.isUnloaded(identity.owner)) code.makeCurrent(classes.current(identity).original);
    this.changed.clear();
    this.obsolete.clear();
  }

  /** Between slices. Each frame goes on in the code that was last chosen for its method. */
  moveFrames(thread: JavaThread): void {
    let callee: Frame | undefined;
    for (const frame of framesOf(this.vm, thread)) {
      if (frame.method?.code) this.move(frame as JavaFrame, callee);
      callee = frame;
    }
  }

  private move(frame: JavaFrame, callee: Frame | undefined): void {
    const { code, classes, redefinition } = this.vm;
    const { method, stateBci } = frame;
    const { original } = method;
    const target = redefinition.isObsolete(method)
      ? (this.obsolete.get(original) ?? original)
      : classes.current(method);
    if (target === method || !(target.instrumentation || method.instrumentation) || stateBci === PROLOGUE) return;
    // A routine may hold the index of a constant of the frame's own version.
    if (callee && !callee.method && target.version !== method.version) return;
    const originalBci = method.originalBci(stateBci);
    const { instrumentation } = target;
    const bci = callee ? instrumentation?.placeOf(originalBci) : instrumentation?.startOf(originalBci);
    const variant = code.variantAt(frame.pc) === Variant.watched ? Variant.watched : Variant.plain;
    frame.pc = code.pcAt(target, variant, bci ?? originalBci);
  }
}
