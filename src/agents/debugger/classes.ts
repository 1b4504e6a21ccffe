import { readCode } from "../../classfile/attributes.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { Access, type ClassFile, type Code, type MethodInfo } from "../../classfile/types.ts";
import type { CompiledClass, HotSwapCommand } from "../../protocol/index.ts";
import type { Environment, JavaClass, JavaMethod, Location } from "../api/index.ts";
import { isLibraryClass } from "../support/library.ts";
import { lineOf } from "../support/lines.ts";
import { ProgramVersions } from "../support/program-versions.ts";

/** With a number, the name of the class that holds a compiled expression. */
export const EXPRESSION_CLASS = "$$Evaluation";

/** What the debugger knows of classes: whose they are, their source, and their class files. */
export class Classes {
  /** The workspace's. */
  compiled: readonly CompiledClass[];
  /** The obsolete methods that frames ran at the last redefinition. */
  obsolete: readonly JavaMethod[] = [];
  private readonly env: Environment;
  private readonly sourcePaths: Map<string, string | undefined>;
  private readonly classFiles = new WeakMap<JavaClass | JavaMethod, ClassFile>();
  private readonly versions: ProgramVersions;
  /** Absent until the sources first change. */
  private lineMaps: WeakMap<ClassFile, (line: number) => number> | undefined;
  private codes = new WeakMap<JavaMethod, Code | undefined>();

  constructor(env: Environment, compiled: readonly CompiledClass[]) {
    this.env = env;
    this.compiled = compiled;
    this.versions = new ProgramVersions(compiled);
    this.sourcePaths = new Map(compiled.map(({ name, sourcePath }) => [name, sourcePath]));
  }

  isCompiled(name: string): boolean {
    return this.sourcePaths.has(name);
  }

  sourcePathOf(type: JavaClass): string | undefined {
    return type.isBoot ? undefined : this.sourcePaths.get(type.name);
  }

  /** The loaded class that a binary name means in another's code, if that is plain without asking a loader. */
  find(name: string, from: JavaClass): JavaClass | undefined {
    const named = this.env.getLoadedClasses().filter((type) => type.name === name);
    return named.length === 1 ? named[0] : named.find(({ loader }) => loader === from.loader);
  }

  /** The JDK's, with the proxies and accessors that it generates in other loaders. */
  isLibrary(type: JavaClass): boolean {
    return type.isBoot || (isLibraryClass(type) && !this.sourcePaths.has(type.name));
  }

  /** A lambda's class, or an evaluation's. */
  isGenerated(type: JavaClass): boolean {
    return type.isHidden || type.name.includes(EXPRESSION_CLASS);
  }

  /** A frame that nobody wrote, and where a step never ends. */
  isPlumbing(method: JavaMethod): boolean {
    return method.isHidden || (method.modifiers & Access.BRIDGE) !== 0 || this.isGenerated(method.declaringClass);
  }

  isUserCode(method: JavaMethod): boolean {
    return !this.isPlumbing(method) && !this.isLibrary(method.declaringClass);
  }

  lineOf(location: Location): number | undefined {
    const line = lineOf(this.env, location);
    return line && this.lineNow(location.method, line);
  }

  /** Where a line of the class's or the method's class file is in the source of the last HotSwap. */
  lineNow(subject: JavaClass | JavaMethod, line: number): number {
    const type = "declaringClass" in subject ? subject.declaringClass : subject;
    if (!this.lineMaps || this.sourcePathOf(type) === undefined) return line;
    const classFile = this.classFileOf(subject);
    const map = this.lineMaps.get(classFile) ?? this.versions.linesOf(type.name, classFile.bytes);
    this.lineMaps.set(classFile, map);
    return map(line);
  }

  /** A class that the workspace has lost keeps its source, since its objects may live on. */
  swapped(compiled: readonly CompiledClass[], movedLines: HotSwapCommand["movedLines"]): void {
    this.compiled = compiled;
    this.versions.add(compiled, movedLines);
    this.lineMaps = new WeakMap();
    for (const { name, sourcePath } of compiled) this.sourcePaths.set(name, sourcePath);
  }

  findObsolete(): void {
    const frames = this.env.getAllThreads().flatMap((thread) => this.env.getStackTrace(thread));
    this.obsolete = [...new Set(frames.map(({ method }) => method))].filter(({ isObsolete }) => isObsolete);
  }

  /** An obsolete method has a class file of its own. */
  classFileOf(subject: JavaClass | JavaMethod): ClassFile {
    const owner = "declaringClass" in subject && !subject.isObsolete ? subject.declaringClass : subject;
    const classFile = this.classFiles.get(owner) ?? readClassFile(this.env.getClassFileBytes(owner));
    this.classFiles.set(owner, classFile);
    return classFile;
  }

  redefined(type: JavaClass): void {
    this.codes = new WeakMap();
    this.classFiles.delete(type);
  }

  codeOf(method: JavaMethod): Code | undefined {
    if (!this.codes.has(method)) this.codes.set(method, readCode(this.classFileOf(method), this.methodInfoOf(method)));
    return this.codes.get(method);
  }

  methodInfoOf(method: JavaMethod): MethodInfo {
    return this.classFileOf(method).methods.find((info) => isSameMethod(info, method)) as MethodInfo;
  }
}

export function isSameMethod(info: MethodInfo, method: JavaMethod): boolean {
  return info.name === method.name && info.descriptor === method.descriptor;
}
