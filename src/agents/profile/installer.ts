import { readCode } from "../../classfile/attributes.ts";
import { disassemble } from "../../classfile/disassembler.ts";
import { PROBE_BYTES, type ProbeCall, type ProbeName, readProbeCall } from "../../classfile/probe-calls.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { insertProbes, type Probes } from "../../classfile/rewriter.ts";
import type { ClassFile, Code } from "../../classfile/types.ts";
import { ClassWriter, TooLargeError } from "../../classfile/writer.ts";
import type { RewrittenBytecodeEvent } from "../../protocol/index.ts";
import type { CallTree, InstrumentedMethod, JavaMethod } from "../api/index.ts";
import type { Bodies, Body } from "./bodies.ts";
import type { PointProbes } from "./points.ts";
import { SERVLET_POINT } from "./servlets.ts";

/** Which probes a method is to have. */
export interface Plan {
  /** Absent where its calls are not counted. */
  entry?: ProbeName | undefined;
  isServlet?: boolean;
  points?: PointProbes | undefined;
}

function probesOf({ id }: JavaMethod, { entry, isServlet, points }: Plan): Probes {
  const servlet: ProbeCall[] = isServlet ? [{ name: "point", operand: SERVLET_POINT }] : [];
  const exit: ProbeCall[] = entry ? [{ name: "methodExit", operand: id }] : [];
  return {
    entry: entry ? [{ name: entry, operand: id }, ...servlet] : [],
    exit: [...(points?.exit ?? []), ...exit],
    before: points?.before ?? new Map(),
  };
}

/** Rewrites methods by their plans, a class file at a time, and has the VM run the result. */
export class Installer {
  private readonly tree: CallTree;
  private readonly bodies: Bodies;
  private readonly plans = new Map<JavaMethod, Plan>();
  private readonly due = new Set<JavaMethod>();

  constructor(tree: CallTree, bodies: Bodies) {
    this.tree = tree;
    this.bodies = bodies;
  }

  /** Changes a part of the method's plan. */
  plan(method: JavaMethod, change: Plan): void {
    const plan = { ...this.plans.get(method), ...change };
    this.plans.set(method, plan);
    if (plan.entry || plan.points) this.due.add(method);
    else this.due.delete(method);
  }

  /** Gives the methods that have no room for their probes. */
  install(): JavaMethod[] {
    const tooLarge: JavaMethod[] = [];
    const batches = new Map<ClassFile, { writer: ClassWriter; methods: InstrumentedMethod[] }>();
    const due = [...this.due];
    this.due.clear();
    for (const method of due) {
      const { classFile, info } = this.bodies.of(method) as Body;
      const batch = batches.get(classFile) ?? { writer: new ClassWriter(classFile), methods: [] };
      batches.set(classFile, batch);
      try {
        const starts = insertProbes(batch.writer, info, probesOf(method, this.plans.get(method) as Plan));
        batch.methods.push({ method, starts });
      } catch (error) {
        if (!(error instanceof TooLargeError)) throw error;
        this.plans.delete(method);
        tooLarge.push(method);
      }
    }
    for (const { writer, methods } of batches.values()) this.tree.instrument(writer.writeExcerpt(), methods);
    return tooLarge;
  }

  /** The class files that were installed are not kept, so this writes one again. */
  listing(method: JavaMethod): Pick<RewrittenBytecodeEvent, "before" | "after"> {
    const body = this.bodies.of(method);
    const plan = this.plans.get(method);
    const before = body ? disassemble(body.classFile, body.info) : [];
    if (!body || !(plan?.entry || plan?.points)) return { before };
    const writer = new ClassWriter(body.classFile);
    const end = insertProbes(writer, body.info, probesOf(method, plan)).at(-1) as number;
    const classFile = readClassFile(writer.write());
    const info = classFile.methods[body.classFile.methods.indexOf(body.info)];
    const { bytecode } = readCode(classFile, info) as Code;
    let probeEnd = 0;
    const after = disassemble(classFile, info).map((instruction) => {
      const { bci } = instruction;
      if (readProbeCall(classFile.constantPool, bytecode, bci)) probeEnd = bci + PROBE_BYTES;
      return { ...instruction, probe: bci < probeEnd || bci >= end };
    });
    return { before, after };
  }
}
