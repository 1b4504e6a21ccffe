import { openAttribute, readInnerClasses, readLocalVariables } from "../../../classfile/attributes.ts";
import { binaryName } from "../../../classfile/descriptors.ts";
import { Access } from "../../../classfile/types.ts";
import type { JavaClass, JavaField, JavaObject, JavaValue, Location } from "../../api/index.ts";
import { supertypes } from "../../support/fields.ts";
import type { Parts } from "../parts.ts";
import { type Activation, type Declaration, declarationsAt, setLocal } from "../stacks.ts";
import { UNSURE } from "./arithmetic.ts";
import { EvaluationError, type Target } from "./results.ts";

/** What a name stands for in any frame at one location. */
export interface Binding extends Target {
  /** Missing for a local of the method. */
  readonly field?: JavaField;
  read(frame: Activation): JavaValue;
  write(frame: Activation, value: JavaValue): void;
}

interface Enclosing {
  readonly type: JavaClass;
  /** Missing in static code. */
  readonly instance: Binding | undefined;
}

export const packageOf = ({ name }: JavaClass): string => name.slice(0, name.lastIndexOf(".") + 1);

/** The names that the code at a location can use, as far as the class files tell. */
export class Scope {
  /** The method's class, and then those around it. */
  readonly enclosing: Enclosing[] = [];
  readonly location: Location;
  readonly imports: readonly string[];
  private readonly parts: Parts;
  private readonly locals: Map<string | undefined, Declaration>;

  constructor(parts: Parts, location: Location, imports: readonly string[]) {
    this.parts = parts;
    this.location = location;
    this.imports = imports;
    this.locals = new Map([...declarationsAt(parts.env, location).values()].map((each) => [each.name, each]));
    let instance = this.local("this");
    for (let type: JavaClass | undefined = location.method.declaringClass; type; type = this.outerOf(type)) {
      this.enclosing.push({ type, instance });
      const link = type.fields.find(({ name, modifiers }) => modifiers & Access.SYNTHETIC && name.startsWith("this$"));
      instance = instance && link && this.fieldOf(instance.read, link, "this");
    }
  }

  /** JLS 6.5.6.1, without static imports. */
  variable(name: string): Binding | undefined {
    const local = this.local(name);
    if (local) return local;
    for (const { type, instance } of this.enclosing) {
      const isInherited = ({ modifiers, declaringClass: owner }: JavaField): boolean =>
        owner === type ||
        (modifiers & (Access.PUBLIC | Access.PROTECTED)) !== 0 ||
        (!(modifiers & Access.PRIVATE) && packageOf(owner) === packageOf(type));
      const member = fieldNamed(type, name);
      const field = member && isInherited(member) ? member : type.fields.find((each) => each.name === `val$${name}`);
      if (field?.isStatic) return this.staticField(field);
      if (field) return instance && this.fieldOf(instance.read, field, "this");
    }
    return undefined;
  }

  /** A loaded class by its simple name. Undefined where javac must look. */
  type(name: string): JavaClass | undefined {
    const { classes } = this.parts;
    const { declaringClass } = this.location.method;
    const imported = this.imports.map((line) => /^import\s+([\w.$]+)\s*;$/.exec(line)?.[1] ?? "");
    const candidates = [
      ...this.enclosing.flatMap(({ type }) => supertypes(type).map((each) => `${each.name}$${name}`)),
      ...imported.filter((each) => each.endsWith(`.${name}`)),
      packageOf(declaringClass) + name,
      `java.lang.${name}`,
    ];
    for (const candidate of candidates) {
      const type = classes.find(candidate, declaringClass);
      if (type || classes.isCompiled(candidate) || imported.includes(candidate)) return type;
    }
    return undefined;
  }

  classOf(descriptor: string): JavaClass | undefined {
    if (descriptor[0] !== "L") return undefined;
    return this.parts.classes.find(binaryName(descriptor.slice(1, -1)), this.location.method.declaringClass);
  }

  staticField(field: JavaField): Binding {
    const { env } = this.parts;
    const check = (): void => {
      if (!field.declaringClass.status.startsWith("initializ")) throw UNSURE;
    };
    return {
      descriptor: field.descriptor,
      field,
      read() {
        check();
        return env.getStaticField(field);
      },
      write(_, value) {
        check();
        env.setStaticField(field, value);
      },
    };
  }

  /** `ownerText` is for the message where the owner is null. */
  fieldOf(owner: (frame: Activation) => unknown, field: JavaField, ownerText: string): Binding {
    return {
      descriptor: field.descriptor,
      field,
      read: (frame) => nonNull(owner(frame), ownerText).getField(field),
      write: (frame, value) => this.parts.env.setField(nonNull(owner(frame), ownerText), field, value),
    };
  }

  /**
   * The generic type of a local or a captured variable. javac keeps none for what a lambda captures, but the method
   * that declares the variable has it.
   */
  signatureOf(name: string, descriptor: string): string | undefined {
    const { classes } = this.parts;
    const { method, bci } = this.location;
    const local = this.locals.get(name);
    const tableOf = (each: Location["method"]) => {
      const code = classes.codeOf(each);
      return code ? readLocalVariables(classes.classFileOf(each), code, "LocalVariableTypeTable") : [];
    };
    const own = tableOf(method).find(
      ({ slot, startBci, length }) => slot === local?.slot && bci >= startBci && bci < startBci + length,
    );
    const host = /^lambda\$(.*)\$/.exec(method.name)?.[1].replace(/^new$/, "<init>");
    if (own || (local && !(host && local.role === "parameter"))) return own?.descriptor;
    const signatures = this.enclosing
      .flatMap(({ type }) => type.methods)
      .filter((each) => !local || each.name === host || each.name.startsWith(`lambda$${host}$`))
      .flatMap(tableOf)
      .filter((each) => each.name === name && each.descriptor.replace(/<.*>/, "") === descriptor);
    return new Set(signatures.map((each) => each.descriptor)).size === 1 ? signatures[0].descriptor : undefined;
  }

  private local(name: string): Binding | undefined {
    const { env } = this.parts;
    const declaration = this.locals.get(name);
    if (!declaration) return undefined;
    const { slot, descriptor } = declaration;
    return {
      descriptor,
      read({ thread, depth }) {
        const held = env.getLocal(thread, depth, slot);
        if (!held) throw new EvaluationError(`${name} has no value here.`);
        return descriptor === "Z" ? held.value !== 0 : held.value;
      },
      write: (frame, value) => setLocal(env, frame, declaration, value),
    };
  }

  private outerOf(type: JavaClass): JavaClass | undefined {
    const { classes } = this.parts;
    const classFile = classes.classFileOf(type);
    const { constantPool, name } = classFile;
    const own = readInnerClasses(classFile).find((each) => constantPool.className(each.innerClassIndex) === name);
    const index = own?.outerClassIndex || openAttribute(classFile, classFile, "EnclosingMethod")?.u2();
    return index ? classes.find(binaryName(constantPool.className(index)), type) : undefined;
  }
}

export function fieldNamed(type: JavaClass, name: string): JavaField | undefined {
  return supertypes(type)
    .flatMap(({ fields }) => fields)
    .find((field) => field.name === name);
}

export function nonNull(value: unknown, text: string): JavaObject {
  if (value === null) throw new EvaluationError(`Threw NullPointerException: ${text} is null`);
  if (typeof value !== "object") throw UNSURE;
  return value as JavaObject;
}
