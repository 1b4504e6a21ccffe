import { ClassFormatError } from "./types.ts";

export interface MethodDescriptor {
  readonly parameters: readonly string[];
  readonly returnType: string;
  /** The local-variable slots that the parameters take, `this` not counted. */
  readonly parameterSlots: number;
}

export const MAX_DIMENSIONS = 255;

export const PRIMITIVE_NAMES: Readonly<Record<string, string>> = {
  Z: "boolean",
  B: "byte",
  C: "char",
  S: "short",
  I: "int",
  J: "long",
  F: "float",
  D: "double",
  V: "void",
};

/** Where the field descriptor that starts at `start` ends, or -1 if there is none. */
export function endOfFieldDescriptor(text: string, start: number): number {
  let at = start;
  while (text[at] === "[") at++;
  if (text[at] !== "L") return at < text.length && "ZBCSIJFD".includes(text[at]) ? at + 1 : -1;
  const semicolon = text.indexOf(";", at);
  return semicolon > at + 1 ? semicolon + 1 : -1;
}

/** JVMS 4.3.3. */
export function parseMethodDescriptor(descriptor: string): MethodDescriptor {
  const parameters: string[] = [];
  let parameterSlots = 0;
  let at = 1;
  while (descriptor[at] !== ")") {
    const end = endOfFieldDescriptor(descriptor, at);
    if (end < 0) throw new ClassFormatError(`Illegal method descriptor "${descriptor}"`);
    const parameter = descriptor.slice(at, end);
    parameters.push(parameter);
    parameterSlots += slotsOf(parameter);
    at = end;
  }
  return { parameters, returnType: descriptor.slice(at + 1), parameterSlots };
}

/** The slots that a value of this type takes among locals or on the operand stack. */
export function slotsOf(descriptor: string): number {
  return descriptor === "J" || descriptor === "D" ? 2 : descriptor === "V" ? 0 : 1;
}

export function isReference(descriptor: string): boolean {
  return descriptor.length > 1;
}

/** `Ljava/lang/String;` gives `java/lang/String`. An array's class is named by its descriptor. */
export function classNameOf(descriptor: string): string {
  return descriptor[0] === "L" ? descriptor.slice(1, -1) : descriptor;
}

export function descriptorOfClass(internalName: string): string {
  return internalName[0] === "[" ? internalName : `L${internalName};`;
}

/** `java/util/Map$Entry` gives `java.util.Map$Entry`. */
export function binaryName(internalName: string): string {
  return internalName.replaceAll("/", ".");
}

/** `java/util/List` gives `java/util`; the unnamed package is the empty string. */
export function packageOf(internalName: string): string {
  return internalName.slice(0, Math.max(0, internalName.lastIndexOf("/")));
}

/** `[Ljava/lang/String;` gives `java.lang.String[]`. */
export function typeName(descriptor: string): string {
  if (descriptor[0] === "[") return `${typeName(descriptor.slice(1))}[]`;
  return PRIMITIVE_NAMES[descriptor] ?? binaryName(classNameOf(descriptor));
}

/** As HotSpot words a method in messages: `int shop.Cart.count(java.lang.String, long)`. */
export function methodSignature(qualifiedName: string, descriptor: string): string {
  const { parameters, returnType } = parseMethodDescriptor(descriptor);
  return `${typeName(returnType)} ${qualifiedName}(${parameters.map(typeName).join(", ")})`;
}
