import { classIndices, openAttribute, textAttribute } from "../../classfile/attributes.ts";
import type { ConstantPool } from "../../classfile/constant-pool.ts";
import { binaryName, descriptorOfClass, PRIMITIVE_NAMES, packageOf } from "../../classfile/descriptors.ts";
import { Access, type ClassFile, type FieldInfo } from "../../classfile/types.ts";
import { alignObject, ClassLayout, MethodLayout, ObjectLayout, type Ref, Strength } from "../memory/layout.ts";
import { buildVtable, makeField, placeFields, referenceOffsetsOf, sizeShift } from "./class-layout.ts";
import { ClassVersion } from "./class-version.ts";
import { Method } from "./method.ts";
import { VmFailure } from "./requests.ts";
import type { Shape } from "./restructuring/shape.ts";

/** A class loader's number in `Loaders`. */
export type LoaderId = number;
export const BOOT_LOADER: LoaderId = 0;

export interface Field {
  readonly owner: JavaClass;
  readonly info: FieldInfo;
  readonly name: string;
  readonly descriptor: string;
  readonly accessFlags: number;
  readonly isStatic: boolean;
  /** From the instance, or for a static field from its class's mirror. */
  readonly offset: number;
}

/** What the VM changes in a class of the library. */
export interface Adjustments {
  /** Fields that it adds for itself. Bytecode and reflection do not see them. */
  readonly injectedFields?: readonly FieldInfo[];
  /** Methods whose Java code never runs. They count as native for all but reflection. */
  readonly replacedByNatives?: readonly string[];
}

export interface ClassDefinition {
  /** The internal name. A hidden class's has a suffix; a primitive's is its keyword. */
  readonly name: string;
  readonly loader: LoaderId;
  readonly superclass?: JavaClass | undefined;
  readonly interfaces: readonly JavaClass[];
  readonly classFile?: ClassFile;
  readonly adjustments?: Adjustments | undefined;
  readonly component?: JavaClass;
  /** A primitive type's descriptor. */
  readonly primitive?: string;
  readonly isHidden?: boolean;
  /** Whether it is one of the runtime image, which are trusted. */
  readonly isFromImage?: boolean;
  /** Whether it can never be unloaded. */
  readonly isPermanent: boolean;
}

const NONE: readonly never[] = [];

const STRENGTHS: Record<string, number | undefined> = {
  "java/lang/ref/SoftReference": Strength.soft,
  "java/lang/ref/Reference": Strength.weak,
  "java/lang/ref/FinalReference": Strength.final,
  "java/lang/ref/PhantomReference": Strength.phantom,
};

/**
 * What never changes about a class, array class or primitive type. It knows no VM, so that checkpoints can share it.
 * All that changes is in its record, at `mirror`. Its members are those that it was defined with: see `Shape`.
 */
export class JavaClass implements Shape {
  readonly id: number;
  readonly name: string;
  readonly descriptor: string;
  readonly loader: LoaderId;
  readonly packageName: string;
  readonly accessFlags: number;
  readonly isHidden: boolean;
  readonly isFromImage: boolean;
  readonly isPrimitive: boolean;
  readonly isPermanent: boolean;
  readonly superclass: JavaClass | undefined;
  /** How many superclasses it has. */
  readonly depth: number;
  readonly interfaces: readonly JavaClass[];
  readonly component: JavaClass | undefined;
  readonly replacedByNatives: readonly string[] | undefined;
  /** In the class file's order. */
  readonly fields: readonly Field[];
  readonly methods: readonly Method[];
  readonly removedFields = NONE;
  readonly removedMethods = NONE;
  readonly vtable: readonly Method[];
  /** The `java.lang.Class` object, and the address of the class's record. */
  readonly mirror: Ref;
  /** 0 for an array class. Added fields make it grow: see `ClassTable.instanceBytes`. */
  readonly instanceBytes: number;
  readonly elementShift: number;
  readonly strength: number;
  /** Without a `Reference`'s referent. */
  readonly referenceOffsets: readonly number[];
  readonly staticReferenceOffsets: readonly number[];
  readonly fieldsEnd: number;
  readonly described: ClassVersion | undefined;
  /** From `Object` down to itself. */
  private readonly ancestors: readonly JavaClass[];
  private readonly injectedFields: readonly Field[];
  private readonly methodsByName = new Map<string, Method[]>();
  private fieldsByName: Map<string, Field | undefined> | undefined;
  private interfaceSet: Set<JavaClass> | undefined;

  constructor(
    definition: ClassDefinition,
    inherited: Shape | undefined,
    id: number,
    firstMethodId: number,
    allocate: (bytes: number) => number,
  ) {
    const { name, classFile, superclass, component, primitive } = definition;
    this.id = id;
    this.name = name;
    this.descriptor = primitive ?? descriptorOfClass(name);
    this.loader = definition.loader;
    this.packageName = component?.packageName ?? packageOf(name);
    const visibility = component ? component.accessFlags & Access.PUBLIC : Access.PUBLIC;
    this.accessFlags = classFile?.accessFlags ?? visibility | Access.FINAL | Access.ABSTRACT;
    this.isHidden = definition.isHidden ?? false;
    this.isFromImage = definition.isFromImage ?? false;
    this.isPrimitive = primitive !== undefined;
    this.isPermanent = definition.isPermanent;
    this.superclass = superclass;
    this.ancestors = [...(superclass?.ancestors ?? []), this];
    this.depth = this.ancestors.length - 1;
    this.interfaces = definition.interfaces;
    this.component = component;
    this.replacedByNatives = definition.adjustments?.replacedByNatives;
    const version = classFile && new ClassVersion(this, classFile, id);
    this.described = version;
    this.elementShift = component ? sizeShift(component.descriptor) : 0;
    this.strength = (this.isBoot ? STRENGTHS[name] : undefined) ?? superclass?.strength ?? Strength.notReference;

    this.methods =
      version?.classFile.methods.map((info, index) => new Method(version, info, firstMethodId + index)) ?? [];
    if (version) version.methods = this.methods;
    for (const method of this.methods) {
      const overloads = this.methodsByName.get(method.name);
      if (overloads) overloads.push(method);
      else this.methodsByName.set(method.name, [method]);
    }
    this.vtable = buildVtable(this);

    const fields = classFile?.fields.map((info) => makeField(this, info)) ?? [];
    const injected = (definition.adjustments?.injectedFields ?? NONE).map((info) => makeField(this, info));
    const statics = fields.filter((field) => field.isStatic);
    const instanceFields = [...fields.filter((field) => !field.isStatic), ...injected];
    this.fields = fields;
    this.injectedFields = injected;
    this.fieldsEnd = placeFields(instanceFields, inherited?.fieldsEnd ?? ObjectLayout.fields);
    this.instanceBytes = component ? 0 : alignObject(this.fieldsEnd);
    const addsReferent = this.strength !== Strength.notReference && superclass?.strength === Strength.notReference;
    const strongFields = addsReferent ? instanceFields.filter((field) => field.name !== "referent") : instanceFields;
    this.referenceOffsets = [...(inherited?.referenceOffsets ?? []), ...referenceOffsetsOf(strongFields)];

    const recordBytes = alignObject(placeFields(statics, ClassLayout.vtable + this.vtable.length * 4));
    this.staticReferenceOffsets = referenceOffsetsOf(statics);
    this.mirror = allocate(recordBytes + this.methods.length * MethodLayout.size) as Ref;
    this.methods.forEach((method, index) => {
      method.record = this.mirror + recordBytes + index * MethodLayout.size;
    });
  }

  get isBoot(): boolean {
    return this.loader === BOOT_LOADER;
  }

  get isInterface(): boolean {
    return (this.accessFlags & Access.INTERFACE) !== 0;
  }

  /** Whether it can have no subtype. */
  get isLeaf(): boolean {
    return (this.elementType.accessFlags & Access.FINAL) !== 0;
  }

  /** False for array classes and primitive types. */
  get hasClassFile(): boolean {
    return this.described !== undefined;
  }

  /** The version that defined it. A redefinition changes none of what is read from here: see `ClassTable.latestVersion`. */
  get original(): ClassVersion {
    if (this.described === undefined) throw new VmFailure(`${this.binaryName} has no class file.`);
    return this.described;
  }

  get classFile(): ClassFile {
    return this.original.classFile;
  }

  get constantPool(): ConstantPool {
    return this.classFile.constantPool;
  }

  /** What `Class.getName` gives. */
  get binaryName(): string {
    const name = binaryName(this.name);
    return this.elementType.isHidden ? name.replace(/\+(?=0x[0-9a-f]+;?$)/, "/") : name;
  }

  /** As in source: `java.lang.String[]`. */
  get typeName(): string {
    return this.component ? `${this.component.typeName}[]` : this.binaryName;
  }

  /** The class itself, or what an array finally holds. */
  get elementType(): JavaClass {
    return this.component?.elementType ?? this;
  }

  get sourceFile(): string | undefined {
    return this.described && textAttribute(this.classFile, this.classFile, "SourceFile");
  }

  get nestMembers(): readonly string[] {
    return this.described ? nestMembersOf(this.classFile) : NONE;
  }

  get isRecord(): boolean {
    const isFinalRecord = this.superclass?.name === "java/lang/Record" && (this.accessFlags & Access.FINAL) !== 0;
    return isFinalRecord && openAttribute(this.classFile, this.classFile, "Record") !== undefined;
  }

  /** Direct and indirect ones, a superclass's first. */
  get allInterfaces(): ReadonlySet<JavaClass> {
    this.interfaceSet ??= new Set([
      ...(this.superclass?.allInterfaces ?? []),
      ...this.interfaces.flatMap((each) => [each, ...each.allInterfaces]),
    ]);
    return this.interfaceSet;
  }

  isInSamePackageAs(other: JavaClass): boolean {
    return this.loader === other.loader && this.packageName === other.packageName;
  }

  isSubclassOf(other: JavaClass): boolean {
    return other.depth <= this.depth && this.ancestors[other.depth] === other;
  }

  /** The rules of `checkcast`. */
  isAssignableTo(other: JavaClass): boolean {
    if (this === other) return true;
    if (other.isInterface) return this.allInterfaces.has(other);
    if (this.component && other.component) return this.component.isAssignableTo(other.component);
    return this.isSubclassOf(other);
  }

  declaredMethods(name: string): readonly Method[] {
    return this.methodsByName.get(name) ?? [];
  }

  declaredMethod(name: string, descriptor: string): Method | undefined {
    return this.methodsByName.get(name)?.find((method) => method.descriptor === descriptor);
  }

  /** A method that the VM relies on the class library to have. */
  method(name: string, descriptor?: string): Method {
    const method = descriptor === undefined ? this.declaredMethods(name)[0] : this.declaredMethod(name, descriptor);
    if (method === undefined)
      throw new VmFailure(`The class library lacks ${this.binaryName}.${name}${descriptor ?? ""}.`);
    return method;
  }

  /** The VM always means the library's field, so a superclass's wins over a subclass's of the same name. */
  findField(name: string): Field | undefined {
    this.fieldsByName ??= new Map();
    let field = this.fieldsByName.get(name);
    if (field === undefined) {
      const inherited = this.superclass?.findField(name);
      const own = [...this.fields, ...this.injectedFields].find((each) => each.name === name);
      field = inherited && !(inherited.isStatic && own) ? inherited : own;
      this.fieldsByName.set(name, field);
    }
    return field;
  }

  /** A field that the VM relies on the class library to have. */
  field(name: string): Field {
    const field = this.findField(name);
    if (field === undefined) throw new VmFailure(`The class library lacks the field ${this.binaryName}.${name}.`);
    return field;
  }
}

export function nestMembersOf(classFile: ClassFile): string[] {
  return (
    classIndices(classFile, classFile, "NestMembers")?.map((index) => classFile.constantPool.className(index)) ?? []
  );
}

export function primitiveDefinition(descriptor: string): ClassDefinition {
  return {
    name: PRIMITIVE_NAMES[descriptor],
    loader: BOOT_LOADER,
    interfaces: [],
    primitive: descriptor,
    isPermanent: true,
  };
}
