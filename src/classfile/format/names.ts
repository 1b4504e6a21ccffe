// Which names and descriptors are legal (JVMS 4.2 and 4.3).

import { classNameOf, endOfFieldDescriptor, MAX_DIMENSIONS, slotsOf } from "../descriptors.ts";
import { type ClassFile, ClassFormatError } from "../types.ts";
import { JAVA_5, JAVA_7 } from "../versions.ts";

const SPELLINGS = { class: /^[^.;[/]+(\/[^.;[/]+)*$/, field: /^[^.;[/]+$/, method: /^[^.;[/<>]+$/ };

/** Before version 49, names are Java's identifiers. */
function isOldName(text: string, mayHaveSlashes: boolean): boolean {
  if (text.includes(mayHaveSlashes ? "//" : "/")) return false;
  return /^[\p{L}\p{Nl}\p{Sc}\p{Pc}/][\p{L}\p{Nl}\p{Sc}\p{Pc}\p{Nd}\p{Mn}\p{Mc}\p{Cf}\x80-\x9f/]*$/u.test(text);
}

export class Names {
  private readonly classFile: ClassFile;
  private readonly isLenient: boolean;
  /** The slots of the parameters, for each method descriptor that has passed. */
  private readonly parameterSlots = new Map<string, number>();

  /** If lenient, it checks descriptors only. */
  constructor(classFile: ClassFile, isLenient: boolean) {
    this.classFile = classFile;
    this.isLenient = isLenient;
  }

  checkClass(name: string): void {
    if (this.isLenient || (name[0] === "[" ? this.isFieldDescriptor(name) : this.isLegal("class", name))) return;
    throw new ClassFormatError(`Illegal class name "${name}"`);
  }

  checkName(kind: "field" | "method", name: string): void {
    if (this.isLenient || this.isLegal(kind, name)) return;
    if (kind === "method" && (name === "<init>" || name === "<clinit>")) return;
    throw new ClassFormatError(`Illegal ${kind} name "${name}" in class ${this.classFile.name}`, true);
  }

  checkField(name: string, descriptor: string): void {
    this.checkName("field", name);
    if (!this.isFieldDescriptor(descriptor)) throw this.illegalSignature("Field", name, descriptor);
  }

  /** Gives the slots of its parameters. */
  checkMethodType(name: string, descriptor: string): number {
    const slots = this.parameterSlots.get(descriptor) ?? this.measure(descriptor);
    const ending = name === "<clinit>" && this.classFile.majorVersion >= JAVA_7 ? "()V" : name[0] === "<" ? ")V" : "";
    if (slots < 0 || !descriptor.endsWith(ending)) throw this.illegalSignature("Method", name, descriptor);
    this.parameterSlots.set(descriptor, slots);
    return slots;
  }

  illegalSignature(kind: string, name: string, descriptor: string): ClassFormatError {
    const message = `${kind} "${name}" in class ${this.classFile.name} has illegal signature "${descriptor}"`;
    return new ClassFormatError(message, true);
  }

  private isLegal(kind: keyof typeof SPELLINGS, name: string): boolean {
    return this.classFile.majorVersion < JAVA_5 ? isOldName(name, kind === "class") : SPELLINGS[kind].test(name);
  }

  private isFieldDescriptor(text: string): boolean {
    return this.endOfType(text, 0) === text.length;
  }

  private endOfType(text: string, start: number): number {
    const end = endOfFieldDescriptor(text, start);
    let element = start;
    while (text[element] === "[") element++;
    if (element - start > MAX_DIMENSIONS)
      throw new ClassFormatError(`Array type descriptor has more than ${MAX_DIMENSIONS} dimensions`);
    if (end < 0 || text[element] !== "L" || this.isLegal("class", classNameOf(text.slice(element, end)))) return end;
    if (this.classFile.majorVersion < JAVA_5) return -1;
    throw new ClassFormatError("Class name is empty or contains illegal character in descriptor");
  }

  /** -1 if it is no method descriptor. */
  private measure(descriptor: string): number {
    if (descriptor[0] !== "(") return -1;
    let [slots, at] = [0, 1];
    while (descriptor[at] !== ")") {
      slots += slotsOf(descriptor[at]);
      at = this.endOfType(descriptor, at);
      if (at < 0) return -1;
    }
    const result = descriptor.slice(at + 1);
    return result === "V" || this.isFieldDescriptor(result) ? slots : -1;
  }
}
