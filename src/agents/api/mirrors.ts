/** There is one mirror for each thread, class, method and field, so `===` compares them and a `Map` can hold them. */

export interface JavaThread {
  /** Never reused within one VM. */
  readonly id: number;
  /** A virtual thread without one is called `VirtualThread[#ID]`, by its Java id. */
  readonly name: string;
  readonly isDaemon: boolean;
  readonly isVirtual: boolean;
  /** The name of its `ThreadGroup`. */
  readonly groupName: string | undefined;
}

export interface JavaLoader {
  /** 0 is the boot loader. */
  readonly id: number;
  /** `boot`, `platform`, `app`, the name that it was given, or else its class's. */
  readonly name: string;
}

export type ClassStatus = "loaded" | "prepared" | "initializing" | "initialized" | "error" | "unloaded";

export interface JavaClass {
  /** Small, and never reused within one VM. */
  readonly id: number;
  /** As `Class.getName` gives it: `shop.Cart$Item`, `[I`. */
  readonly name: string;
  /** `Lshop/Cart$Item;`, `[I`, `I`. */
  readonly signature: string;
  readonly superclass: JavaClass | undefined;
  /** The direct ones. */
  readonly interfaces: readonly JavaClass[];
  /** For an array class. */
  readonly componentType: JavaClass | undefined;
  /** The class file's access flags. */
  readonly modifiers: number;
  /** The defining loader. */
  readonly loader: JavaLoader;
  readonly status: ClassStatus;
  /** Defined by the boot loader. */
  readonly isBoot: boolean;
  /** As `Class.isHidden`: a lambda's class, for one. */
  readonly isHidden: boolean;
  /** ClassPrepare has been sent for it. */
  readonly isPrepared: boolean;
  /** Those that it declares, in the class file's order. */
  readonly methods: readonly JavaMethod[];
  readonly fields: readonly JavaField[];
}

export interface JavaMember {
  readonly declaringClass: JavaClass;
  readonly name: string;
  readonly descriptor: string;
  /** The class file's access flags. */
  readonly modifiers: number;
}

/** It outlives a redefinition, and then stands for the new code. A frame that still runs the old has an obsolete one. */
export interface JavaMethod extends JavaMember {
  /** Small, and never reused within one VM. An obsolete method has its successor's. */
  readonly id: number;
  readonly isObsolete: boolean;
  readonly isNative: boolean;
  /** Stack traces leave it out: it belongs to a hidden class, or is plumbing of method handles or of the VM. */
  readonly isHidden: boolean;
}

export interface JavaField extends JavaMember {
  readonly isStatic: boolean;
}

/** A `long` is a bigint; a `char` and the other numeric types are numbers. */
export type JavaValue = null | boolean | number | bigint | JavaObject;

/**
 * Like a local reference of JNI, it holds only until the program runs again. A tag recognizes the object later.
 * Reading through it never runs Java code.
 */
export interface JavaObject {
  readonly class: JavaClass;
  /** For an array. */
  readonly length: number | undefined;
  /** For a `java.lang.Class`, the class that it stands for. */
  readonly reflectedClass: JavaClass | undefined;
  /** For a `java.lang.String`. */
  readonly stringValue: string | undefined;
  getField(field: JavaField): JavaValue;
  /** An array's elements from `start`: `count` of them, or as many as there are. */
  getElements(start: number, count: number): JavaValue[];
  isSameObject(other: JavaObject): boolean;
}

export interface Location {
  readonly method: JavaMethod;
  /** -1 in a native method. */
  readonly bci: number;
}

/** A local or an operand. As in bytecode, `int` also covers `boolean`, `byte`, `char` and `short`. */
export type SlotValue =
  | { readonly type: "int" | "float" | "double"; readonly value: number }
  | { readonly type: "long"; readonly value: bigint }
  | { readonly type: "reference"; readonly value: JavaObject | null };

export interface LineNumberEntry {
  readonly startBci: number;
  readonly line: number;
}

export interface LocalVariableEntry {
  readonly startBci: number;
  readonly length: number;
  readonly name: string;
  readonly descriptor: string;
  readonly slot: number;
}

/** The names of `Thread.State`. */
export type ThreadState = "NEW" | "RUNNABLE" | "BLOCKED" | "WAITING" | "TIMED_WAITING" | "TERMINATED";
