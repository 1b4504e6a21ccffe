import { Access } from "../../classfile/types.ts";
import type { JavaClass, JavaMethod } from "../api/index.ts";

/** A method's name and descriptor. */
export type Signature = string;

export function signatureOf({ name, descriptor }: { name: string; descriptor: string }): Signature {
  return name + descriptor;
}

export function isOverridable({ modifiers, name }: JavaMethod): boolean {
  return (modifiers & (Access.STATIC | Access.PRIVATE)) === 0 && name[0] !== "<";
}

/** The loaded classes by their supertypes, and the methods that calls on them resolve to and select. */
export class Hierarchy {
  private readonly supertypes = new Map<JavaClass, ReadonlySet<JavaClass>>();
  private readonly subtypes = new Map<JavaClass, JavaClass[]>();
  private readonly methods = new Map<JavaClass, Map<Signature, JavaMethod>>();

  /** Once for each class. */
  add(type: JavaClass): void {
    for (const supertype of this.supertypesOf(type)) this.subtypesOf(supertype).push(type);
  }

  /** For a class that was redefined. */
  forgetMethods(type: JavaClass): void {
    this.methods.delete(type);
  }

  /** With the class itself, here and in `subtypesOf`. */
  supertypesOf(type: JavaClass): ReadonlySet<JavaClass> {
    let all = this.supertypes.get(type);
    if (all === undefined) {
      const direct = type.superclass ? [type.superclass, ...type.interfaces] : type.interfaces;
      all = new Set([type, ...direct.flatMap((each) => [...this.supertypesOf(each)])]);
      this.supertypes.set(type, all);
    }
    return all;
  }

  subtypesOf(type: JavaClass): JavaClass[] {
    const all = this.subtypes.get(type) ?? [];
    this.subtypes.set(type, all);
    return all;
  }

  declared(type: JavaClass, signature: Signature): JavaMethod | undefined {
    let methods = this.methods.get(type);
    if (methods === undefined) {
      methods = new Map(type.methods.map((method) => [signatureOf(method), method]));
      this.methods.set(type, methods);
    }
    return methods.get(signature);
  }

  /**
   * The method that a class declares or inherits (JVMS 5.4.3.3, 5.4.6). Where a package-private method is not
   * overridden, this names one too many, and the right one is found from the class that declares it.
   */
  lookUp(type: JavaClass, signature: Signature, overridableOnly = false): JavaMethod | undefined {
    for (let each: JavaClass | undefined = type; each; each = each.superclass) {
      const method = this.declared(each, signature);
      if (method && (!overridableOnly || isOverridable(method))) return method;
    }
    const inherited = [...this.supertypesOf(type)]
      .flatMap((each) => this.declared(each, signature) ?? [])
      .filter(isOverridable);
    const specific = inherited.filter(
      (method) =>
        !inherited.some(
          (other) => other !== method && this.supertypesOf(other.declaringClass).has(method.declaringClass),
        ),
    );
    return specific.find(({ modifiers }) => (modifiers & Access.ABSTRACT) === 0) ?? specific[0];
  }
}
