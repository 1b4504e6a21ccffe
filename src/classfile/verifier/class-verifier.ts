import { readCode } from "../attributes.ts";
import { type ClassFile, ClassFormatError } from "../types.ts";
import { JAVA_6 } from "../versions.ts";
import type { Hierarchy } from "./hierarchy.ts";
import { type ClassContext, Subject, VerifyFault } from "./subject.ts";
import { TypeChecker } from "./type-checker.ts";
import { TypeInference } from "./type-inference.ts";

/** Verifies the code of a class whose format has been checked (JVMS 4.10). */
export class ClassVerifier {
  private readonly context: ClassContext;
  private infers: boolean;
  /** The type checker's, which HotSpot reports when inference fails too. */
  private firstMessage: string | undefined;
  private verifiedMethods = 0;
  private current: TypeChecker | TypeInference | undefined;

  constructor(classFile: ClassFile, hierarchy: Hierarchy) {
    this.context = { classFile, hierarchy, callTypes: new Map() };
    this.infers = classFile.majorVersion < JAVA_6;
  }

  /** Gives what is wrong, if anything. What the hierarchy throws passes through, and the next call goes on from there. */
  run(): VerifyFault | undefined {
    try {
      this.verifyRest();
      return undefined;
    } catch (error) {
      if (error instanceof ClassFormatError) return new VerifyFault(error.message, "ClassFormatError");
      if (!(error instanceof VerifyFault)) throw error;
      if (this.infers || this.context.classFile.majorVersion > JAVA_6)
        return new VerifyFault(this.firstMessage ?? error.message, error.errorClass);
      // The first version with stack maps may still do without.
      this.infers = true;
      this.firstMessage = error.message;
      this.verifiedMethods = 0;
      this.current = undefined;
      return this.run();
    }
  }

  private verifyRest(): void {
    const { classFile } = this.context;
    for (; this.verifiedMethods < classFile.methods.length; this.verifiedMethods++) {
      const method = classFile.methods[this.verifiedMethods];
      const code = this.current ? undefined : readCode(classFile, method);
      if (code) this.current = new (this.infers ? TypeInference : TypeChecker)(new Subject(this.context, method, code));
      this.current?.run();
      this.current = undefined;
    }
  }
}
