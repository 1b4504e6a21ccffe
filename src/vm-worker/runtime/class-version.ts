import type { ConstantPool } from "../../classfile/constant-pool.ts";
import type { ClassFile } from "../../classfile/types.ts";
import type { JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";

/** One class file of a class: the one that defined it, or one that redefined it. Code runs against its own version. */
export class ClassVersion {
  readonly owner: JavaClass;
  readonly classFile: ClassFile;
  readonly constantPool: ConstantPool;
  /** The class's id for its first version, and a negative number that is never used again for a later one. */
  readonly id: number;
  /** Set once, while it is laid out: the address of a word for each constant. See `Constants`. */
  resolvedConstants = 0;
  /** Likewise. A later version has only those with code. */
  methods: readonly Method[] = [];

  constructor(owner: JavaClass, classFile: ClassFile, id: number) {
    this.owner = owner;
    this.classFile = classFile;
    this.constantPool = classFile.constantPool;
    this.id = id;
  }

  get isOriginal(): boolean {
    return this.id >= 0;
  }

  /** Whether it is never freed. */
  get isPermanent(): boolean {
    return this.isOriginal && this.owner.isPermanent;
  }
}
