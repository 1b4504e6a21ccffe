import { Access, type ClassFile } from "../types.ts";
import { refuse } from "./attribute-rules.ts";
import { checkClassAttributes } from "./class-attribute-check.ts";
import { checkFields, checkMethods } from "./member-check.ts";
import { checkModifiers } from "./modifier-check.ts";
import { Names } from "./names.ts";
import { checkPool, isModule } from "./pool-check.ts";

const OBJECT = "java/lang/Object";

function checkSupertypeNames({ name, superName, interfaceNames, accessFlags }: ClassFile): void {
  if (name[0] === "[") refuse("Bad class name");
  if (superName === undefined && name !== OBJECT) refuse("Invalid superclass index 0");
  if (superName?.[0] === "[") refuse("Bad superclass name");
  if (accessFlags & Access.INTERFACE && superName !== OBJECT)
    refuse("Interfaces must have java.lang.Object as superclass");
  const seen = new Set<string>();
  for (const each of interfaceNames) {
    if (each[0] === "[") refuse("Bad interface name");
    if (seen.has(each)) refuse(`Duplicate interface name "${each}"`);
    seen.add(each);
  }
}

/**
 * Format checking (JVMS 4.8): reads all that the lazy reader passed over, but for the instructions and stack maps,
 * which are the verifier's. If lenient, it takes any name for a class or a member.
 */
export function checkFormat(classFile: ClassFile, isLenient = false): void {
  const names = new Names(classFile, isLenient);
  checkPool(classFile, names);
  if (isModule(classFile)) return;
  checkModifiers(classFile);
  checkSupertypeNames(classFile);
  checkFields(classFile, names);
  checkMethods(classFile, names);
  checkClassAttributes(classFile, names);
}
