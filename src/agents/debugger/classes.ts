import { lineAt, readCode } from "../../classfile/attributes.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { Access, type ClassFile, type Code, type MethodInfo } from "../../classfile/types.ts";
import type { CompiledClass } from "../../protocol/index.ts";
import type { Environment, JavaClass, JavaMethod, Location } from "../api/index.ts";

const JDK_PACKAGES = /^(?:java|jdk|sun|com\.sun)\./;

/** What the debugger knows of classes: whose they are, their source, and their class files. */
export class Classes {
  private readonly env: Environment;
  private readonly sourcePaths: ReadonlyMap<string, string | undefined>;
  private readonly classFiles = new WeakMap<JavaClass, ClassFile>();

  constructor(env: Environment, compiled: readonly CompiledClass[]) {
    this.env = env;
    this.sourcePaths = new Map(compiled.map(({ name, sourcePath }) => [name, sourcePath]));
  }

  sourcePathOf(type: JavaClass): string | undefined {
    return type.isBoot ? undefined : this.sourcePaths.get(type.name);
  }

  /** The JDK's, with the proxies and accessors that it generates in other loaders. */
  isLibrary(type: JavaClass): boolean {
    return type.isBoot || (JDK_PACKAGES.test(type.name) && !this.sourcePaths.has(type.name));
  }

  /** A frame that nobody wrote, and where a step never ends. */
  isPlumbing(method: JavaMethod): boolean {
    return method.isHidden || (method.modifiers & Access.BRIDGE) !== 0;
  }

  isUserCode(method: JavaMethod): boolean {
    return !this.isPlumbing(method) && !this.isLibrary(method.declaringClass);
  }

  lineOf({ method, bci }: Location): number | undefined {
    const line = bci < 0 ? -1 : lineAt(this.env.getLineNumberTable(method), bci);
    return line < 0 ? undefined : line;
  }

  classFileOf(type: JavaClass): ClassFile {
    const classFile = this.classFiles.get(type) ?? readClassFile(this.env.getClassFileBytes(type));
    this.classFiles.set(type, classFile);
    return classFile;
  }

  codeOf(method: JavaMethod): Code | undefined {
    return readCode(this.classFileOf(method.declaringClass), this.methodInfoOf(method));
  }

  methodInfoOf(method: JavaMethod): MethodInfo {
    const { declaringClass } = method;
    return this.classFileOf(declaringClass).methods[declaringClass.methods.indexOf(method)];
  }
}
