import { lineAt, readAnnotationTypes, readCode, readLineNumbers } from "../../classfile/attributes.ts";
import { type MethodDescriptor, methodSignature, parseMethodDescriptor } from "../../classfile/descriptors.ts";
import { analyzeFrames, type FrameTypes } from "../../classfile/frame-types.ts";
import { Access, type ClassFile, type Code, type LineNumber, type MethodInfo } from "../../classfile/types.ts";
import type { Op } from "../interpreter/handlers.ts";
import { INTRINSICS } from "../interpreter/intrinsics/index.ts";

import type { Instrumentation } from "../profiling/instrumentation.ts";
import type { ClassVersion } from "./class-version.ts";
import type { JavaClass } from "./java-class.ts";

/** What sets a later version of a method, or a linker, apart from a method as it was first defined. */
export interface MethodOrigin {
  readonly identity?: Method;
  readonly lineage?: number;
  readonly isLinker?: boolean;
  /** Where its code is, if not in its version's class file. The two differ in nothing else. */
  readonly codeFile?: ClassFile | undefined;
  /** Makes it this other method of the same version, with probes. */
  readonly instruments?: { readonly original: Method; readonly instrumentation: Instrumentation };
}

export const TraceRole = { fills: 1, constructs: 2, hidden: 4 } as const;

/** What never changes about one version of a method. The rest is in its record. */
export class Method {
  readonly owner: JavaClass;
  readonly version: ClassVersion;
  readonly info: MethodInfo;
  readonly id: number;
  /** The method as it was first defined, which stands for all its versions. */
  readonly identity: Method;
  /** Versions with equivalent code share this number. */
  readonly lineage: number;
  /** A signature-polymorphic intrinsic, such as `invokeBasic`, which the VM made for one descriptor. */
  readonly isLinker: boolean;
  /** The method as Java and agents see it: itself, unless it has the profiler's probes. */
  readonly original: Method;
  readonly instrumentation: Instrumentation | undefined;
  readonly name: string;
  readonly descriptor: string;
  readonly accessFlags: number;
  readonly isNative: boolean;
  /** Set once, while it is laid out. */
  record = 0;
  /** Likewise. -1 for a method that no vtable holds. */
  vtableIndex: number;
  private readonly codeFile: ClassFile;
  private parsedType: MethodDescriptor | undefined;
  private parsedCode: Code | undefined;
  private parsedLines: LineNumber[] | undefined;
  private analyzedFrames: FrameTypes | undefined;
  private annotations: string[] | undefined;
  private letters: string | undefined;
  private role = -1;
  private localCount = -1;

  constructor(version: ClassVersion, info: MethodInfo, id: number, origin?: MethodOrigin) {
    this.owner = version.owner;
    this.version = version;
    this.info = info;
    this.id = id;
    this.identity = origin?.identity ?? this;
    this.lineage = origin?.lineage ?? id;
    this.isLinker = origin?.isLinker ?? false;
    this.codeFile = origin?.codeFile ?? version.classFile;
    this.original = origin?.instruments?.original ?? this;
    this.instrumentation = origin?.instruments?.instrumentation;
    this.parsedCode = this.instrumentation?.code;
    this.name = info.name;
    this.descriptor = info.descriptor;
    this.accessFlags = info.accessFlags;
    this.isNative =
      (info.accessFlags & Access.NATIVE) !== 0 || version.owner.replacedByNatives?.includes(info.name) === true;
    this.vtableIndex = origin?.identity?.vtableIndex ?? -1;
  }

  /** The record that calls name. */
  get address(): number {
    return this.identity.record;
  }

  get isStatic(): boolean {
    return (this.accessFlags & Access.STATIC) !== 0;
  }

  get isPrivate(): boolean {
    return (this.accessFlags & Access.PRIVATE) !== 0;
  }

  get isAbstract(): boolean {
    return (this.accessFlags & Access.ABSTRACT) !== 0;
  }

  get isSynchronized(): boolean {
    return (this.accessFlags & Access.SYNCHRONIZED) !== 0;
  }

  get isConstructor(): boolean {
    return this.name === "<init>";
  }

  /** Whether a call may run another method, depending on the receiver. */
  get canBeOverridden(): boolean {
    const fixed = this.accessFlags & (Access.STATIC | Access.PRIVATE | Access.FINAL);
    return fixed === 0 && !this.isConstructor && (this.owner.accessFlags & Access.FINAL) === 0;
  }

  /** Stack traces and stepping skip it. */
  get isHidden(): boolean {
    // HotSpot has no frames for the natives that switch stacks.
    if (this.isNative && this.owner.name === "jdk/internal/vm/Continuation") return true;
    return this.owner.isHidden || this.isLinker || this.hasVmAnnotation("Ljdk/internal/vm/annotation/Hidden;");
  }

  /** How a stack trace takes it. Comparing names for each frame of each exception would be slow. */
  get traceRole(): number {
    if (this.role < 0) {
      const byName = this.isConstructor ? TraceRole.constructs : this.name === "fillInStackTrace" ? TraceRole.fills : 0;
      this.role = byName | (this.isHidden ? TraceRole.hidden : 0);
    }
    return this.role;
  }

  /** HotSpot's wording in messages: `int shop.Cart.count(long)`. */
  get signature(): string {
    return methodSignature(`${this.owner.binaryName}.${this.name}`, this.descriptor);
  }

  get type(): MethodDescriptor {
    this.parsedType ??= parseMethodDescriptor(this.descriptor);
    return this.parsedType;
  }

  /** The first letter of each argument's descriptor, with the receiver's first. */
  get argumentLetters(): string {
    this.letters ??= (this.isStatic ? "" : "L") + this.type.parameters.map((parameter) => parameter[0]).join("");
    return this.letters;
  }

  get argumentSlots(): number {
    return this.type.parameterSlots + (this.isStatic ? 0 : 1);
  }

  /** Absent for an abstract or native method. */
  get code(): Code | undefined {
    if (!this.isNative) this.parsedCode ??= readCode(this.codeFile, this.info);
    return this.parsedCode;
  }

  /** An initializer that runs only the statements for added statics. Agents see all of it. */
  get isAbridged(): boolean {
    return this.codeFile !== this.version.classFile;
  }

  /** The number of locals, which is where the frame's header starts. */
  get headerSlot(): number {
    if (this.localCount < 0) this.localCount = this.code?.maxLocals ?? this.argumentSlots;
    return this.localCount;
  }

  /** The bottom of the operand stack. */
  get stackSlot(): number {
    return this.headerSlot + (this.isSynchronized ? 3 : 2);
  }

  /** With spare slots for a call site's appendix, and for a native's result. */
  get frameBytes(): number {
    return (this.stackSlot + (this.code?.maxStack ?? this.argumentSlots) + 2) * 4;
  }

  get frameTypes(): FrameTypes {
    this.analyzedFrames ??= analyzeFrames(this.original.codeFile, this.info, this.code);
    return this.analyzedFrames;
  }

  get intrinsic(): Op | undefined {
    return this.owner.isBoot ? INTRINSICS[this.owner.name]?.[this.name + this.descriptor] : undefined;
  }

  /** For a bci of `code`. */
  originalBci(bci: number): number {
    return this.instrumentation ? this.instrumentation.originalBci(bci) : bci;
  }

  /** For an original bci. -1 where the class file does not say. */
  lineAt(bci: number): number {
    this.parsedLines ??= this.code ? readLineNumbers(this.version.classFile, this.code) : [];
    return lineAt(this.parsedLines, bci);
  }

  /** Only the class library may use the annotations that steer the VM. */
  hasVmAnnotation(descriptor: string): boolean {
    if (!this.owner.isBoot) return false;
    this.annotations ??= readAnnotationTypes(this.version.classFile, this.info);
    return this.annotations.includes(descriptor);
  }
}
