import { classOf, Emitter, int, lengthOf } from "../interpreter/emitter.ts";
import { ClassLayout, DISPLAY_DEPTH, type Ref } from "../memory/layout.ts";
import type { JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import { branch, branchSeldom, type Expr, type I32, type Statement, when } from "../wasm/code.ts";
import { i32 } from "../wasm/instructions.ts";
import type { Builder } from "./builder.ts";
import { callDriver } from "./convention.ts";
import { keyOf } from "./state.ts";
import type { Value } from "./values.ts";

/** Whether one comparison tells its instances. */
export function isCheapToTest(type: JavaClass): boolean {
  return type.isLeaf || (!type.component && !type.isInterface && type.depth < DISPLAY_DEPTH);
}

/** Nothing that a Java program does changes the length of an array. */
export function knownLength(builder: Builder, array: Value): Value {
  const { bounds } = builder.state;
  const length = bounds.get(keyOf(array, 0)) ?? builder.computeIfUsed("i32", () => lengthOf(array.code));
  bounds.set(keyOf(array, 0), length);
  return length;
}

/** Writes the meaning of one instruction in compiled code, without the checks whose outcome is known. */
export class KnowingEmitter extends Emitter {
  readonly x: I32;
  protected readonly fuelLeft: I32;
  private readonly vm: Vm;
  private readonly builder: Builder;
  private readonly resolved: number;
  private readonly operands: readonly Value[];

  constructor(vm: Vm, builder: Builder, resolved: number, operands: readonly Value[]) {
    super();
    this.vm = vm;
    this.builder = builder;
    this.resolved = resolved;
    this.operands = operands;
    this.x = int(resolved);
    this.fuelLeft = builder.fuelAfter(builder.state.ticks);
  }

  /** The operand that this is the code of, if any. */
  operand(code: Expr): Value | undefined {
    return this.operands.find((value) => value.isWrittenAs(code));
  }

  exit(): Statement {
    return branch(this.builder.exitLabel);
  }

  override exitIf(condition: I32): Statement {
    return branchSeldom(condition, this.builder.exitLabel);
  }

  protected hostImport(index: I32): Statement {
    return callDriver("host", index);
  }

  override fieldOf(object: I32): [I32, number] {
    return [object, this.resolved];
  }

  /** A card needs no mark for null, for a static, or for an object that this code has made, which is still in eden. */
  override storeReference(address: I32, value: I32, offset = 0): Statement {
    const needsNoCard = this.operand(value)?.constant === 0 || address === this.x || this.operands[0].isFresh;
    return needsNoCard ? i32.store(address, value, offset) : super.storeReference(address, value, offset);
  }

  override requireNonNull(object: I32): Statement {
    this.builder.requireNonNull(this.operand(object) as Value);
    return [];
  }

  override requireIndex(arrayCode: I32, indexCode: I32): Statement {
    const { builder } = this;
    const [array, index] = [this.operand(arrayCode), this.operand(indexCode)] as Value[];
    builder.requireNonNull(array);
    if (builder.state.bounds.has(keyOf(array, index.id))) return [];
    const length = knownLength(builder, array);
    const isInside = index.constant !== undefined && index.constant >>> 0 < (length.constant ?? 0);
    if (!isInside) builder.exitIf(i32.geU(indexCode, length.code));
    builder.state.bounds.set(keyOf(array, index.id), index);
    return [];
  }

  override unlessInstance(object: I32, typeCode: I32, otherwise: Statement): Statement {
    const mirror = typeCode === this.x ? this.resolved : this.operand(typeCode)?.constant;
    const type = mirror ? this.vm.classes.ofMirror(mirror as Ref) : undefined;
    if (type === undefined || !isCheapToTest(type)) return super.unlessInstance(object, typeCode, otherwise);
    const found = type.isLeaf ? classOf(object) : i32.load(classOf(object), ClassLayout.display + type.depth * 4);
    return when(i32.ne(found, typeCode), otherwise);
  }
}
