// Instructions that compute or store. Their meanings are the interpreter's: this adds what is known about their values.

import { Tag } from "../../classfile/constant-pool.ts";
import { isReference } from "../../classfile/descriptors.ts";
import { Opcode } from "../../classfile/opcodes.ts";
import { Access } from "../../classfile/types.ts";
import { classOf, int } from "../interpreter/emitter.ts";
import { type Meaning, OPERAND_FIELDS, widthOf } from "../interpreter/handlers.ts";
import {
  allocate,
  allocateArray,
  elementLoad,
  elementStore,
  fieldMeanings,
  REFERENCE,
  type Storage,
} from "../interpreter/object-access.ts";
import { ClassLayout, HEAP_START, ObjectLayout, type Ref } from "../memory/layout.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Vm } from "../vm.ts";
import { type Expr, type Statement, type ValueType, when } from "../wasm/code.ts";
import { accessOf, i32 } from "../wasm/instructions.ts";
import type { Compilation, Site } from "./compilation.ts";
import { countClass } from "./counting.ts";
import { isCheapToTest, KnowingEmitter, knownLength } from "./knowing-emitter.ts";
import { keyOf } from "./state.ts";
import { exactly, type Value } from "./values.ts";

/** Compiled code keeps floating values in floating registers. */
function floating(type: "f32" | "f64"): Record<number, Meaning | undefined> {
  const { load, store } = accessOf<ValueType>(type);
  const storage: Storage = { type, shift: widthOf(type) + 1, load, store: (_, ...args) => store(...args) };
  const { getstatic, putstatic, getfield, putfield } = fieldMeanings(storage);
  return {
    [Opcode.getstatic]: getstatic,
    [Opcode.putstatic]: putstatic,
    [Opcode.getfield]: getfield,
    [Opcode.putfield]: putfield,
    [type === "f32" ? Opcode.faload : Opcode.daload]: elementLoad(storage),
    [type === "f32" ? Opcode.fastore : Opcode.dastore]: elementStore(storage),
  };
}

const FLOATING: Record<string, Record<number, Meaning | undefined> | undefined> = {
  F: floating("f32"),
  D: floating("f64"),
};
const FLOATING_ELEMENTS = { ...FLOATING.F, ...FLOATING.D };

export function operandsOf(
  { builder }: Compilation,
  site: Site,
  types: readonly ValueType[],
  lastIsConstant: boolean,
): Value[] {
  return types.map((type, index) => {
    if (!lastIsConstant || index < types.length - 1) return builder.state.get(site.slot(OPERAND_FIELDS[index]));
    return widthOf(type) === 2 ? builder.constant(site.x, site.y) : builder.constant(site.y);
  });
}

/** The object that a word outside the heap holds for good. */
export function constantObject({ vm, builder }: Compilation, address: number): Value {
  const object = vm.memory.reference(address);
  const known = builder.state.fields.get(-address);
  if (known) return known;
  // Null and the mirrors of classes never move. No collection happens while compiled code runs.
  const value = object < HEAP_START ? builder.constant(object) : builder.value("i32", i32.load(int(0), address));
  builder.state.fields.set(-address, value);
  if (object === 0) return value;
  const type = vm.objects.classOf(object);
  value.facts = exactly(type);
  value.likelyObject = object;
  if (type.component) builder.state.bounds.set(keyOf(value, 0), builder.constant(vm.arrays.length(object)));
  return value;
}

function guessAt({ memory }: Vm, value: Value, address: number, holdsReference: boolean): void {
  if (holdsReference) value.likelyObject = memory.reference(address) || undefined;
  else value.likelyInt = memory.word(address);
}

/** A field of a reference that is not null. With `guesses`, it predicts the field's value from the likely object's. */
export function readField(
  compilation: Compilation,
  object: Value,
  offset: number,
  type: ValueType,
  load: Expr,
  guesses: boolean,
): Value {
  const { vm, builder } = compilation;
  const value = builder.state.fields.get(keyOf(object, offset)) ?? builder.computeIfUsed(type, () => load);
  builder.state.fields.set(keyOf(object, offset), value);
  const holder = guesses && object.likelyObject && vm.objects.classOf(object.likelyObject);
  if (holder && type === "i32" && offset % 4 === 0 && offset < holder.instanceBytes && value.constant === undefined)
    guessAt(vm, value, (object.likelyObject as Ref) + offset, holder.referenceOffsets.includes(offset));
  return value;
}

/** One instruction that has operands, while it is translated. */
class Translation {
  private readonly compilation: Compilation;
  private readonly site: Site;
  private readonly opcode: number;
  private readonly operands: readonly Value[];
  private readonly emitter: KnowingEmitter;
  private meaning: Meaning;

  constructor(compilation: Compilation, site: Site, meaning: Meaning, lastIsConstant: boolean) {
    this.compilation = compilation;
    this.site = site;
    this.opcode = site.scope.code.opcodeAt(site.pc);
    this.meaning = meaning;
    this.operands = operandsOf(compilation, site, meaning.types, lastIsConstant);
    this.emitter = new KnowingEmitter(compilation.vm, compilation.builder, site.x, this.operands);
  }

  /** Gives its result, if it has one. */
  translate(): Value | undefined {
    const { opcode, operands } = this;
    const { builder } = this.compilation;
    if (opcode >= Opcode.iadd && opcode <= Opcode.dcmpg) return this.compute();
    if (opcode >= Opcode.ldc && opcode <= Opcode.ldc2_w) return this.loadConstant();
    if (opcode >= Opcode.getstatic && opcode <= Opcode.putfield) return this.accessField();
    if (opcode === Opcode.checkcast || opcode === Opcode.instanceof) return this.testType();
    if (opcode >= Opcode.new && opcode <= Opcode.anewarray) return this.allocate();
    if (opcode === Opcode.arraylength) {
      builder.requireNonNull(operands[0]);
      return knownLength(builder, operands[0]);
    }
    this.meaning = FLOATING_ELEMENTS[opcode] ?? this.meaning;
    if (opcode >= Opcode.iaload && opcode <= Opcode.saload) return this.loadElement();
    if (opcode === Opcode.aastore && this.fitsArray()) this.meaning = elementStore(REFERENCE);
    builder.change(this.code() as Statement);
    return undefined;
  }

  private get resolvedClass(): JavaClass {
    return this.compilation.vm.classes.ofMirror(this.site.x as Ref);
  }

  private get descriptor(): string {
    const { scope, method, pc } = this.site;
    return method.version.constantPool.descriptorOf(scope.code.constantIndexAt(pc));
  }

  /** Method handles are trees of objects that hardly ever change. */
  private get guesses(): boolean {
    const { owner } = this.site.method;
    return this.compilation.isOptimizing && (owner.isHidden || owner.packageName === "java/lang/invoke");
  }

  private code(): Expr {
    const { meaning, operands } = this;
    return meaning.emit(this.emitter, ...operands.map((value, index) => value.as(meaning.types[index]))) as Expr;
  }

  private compute(): Value {
    return this.compilation.builder.compute(this.meaning.result as ValueType, this.code());
  }

  private loadConstant(): Value {
    const { scope, method, pc, x } = this.site;
    const isDynamic = method.version.constantPool.tag(scope.code.constantIndexAt(pc)) === Tag.Dynamic;
    return isDynamic && !isReference(this.descriptor) ? this.compute() : constantObject(this.compilation, x);
  }

  private loadElement(): Value {
    const { vm } = this.compilation;
    const [{ likelyObject: array }, { likelyInt: index = -1 }] = this.operands;
    const value = this.compute();
    const isGuessed = this.opcode === Opcode.aaload && array && this.guesses;
    if (
      isGuessed &&
      vm.objects.classOf(array).component?.isPrimitive === false &&
      index >>> 0 < vm.arrays.length(array)
    )
      guessAt(vm, value, array + ObjectLayout.elements + index * 4, true);
    return value;
  }

  private fitsArray(): boolean {
    const [array, , element] = this.operands.map((value) => this.compilation.builder.state.factsOf(value));
    const component = array.isExact ? array.type?.component : undefined;
    if (this.operands[2].constant === 0) return true;
    return (
      component !== undefined && (element.type ?? this.compilation.vm.classes.core.Object).isAssignableTo(component)
    );
  }

  private accessField(): Value | undefined {
    const { compilation, opcode, operands, descriptor } = this;
    const { builder } = compilation;
    const { fields } = builder.state;
    const { x } = this.site;
    this.meaning = FLOATING[descriptor]?.[opcode] ?? this.meaning;
    const type = this.meaning.result as ValueType;
    if (opcode === Opcode.getstatic) {
      const value = this.finalStatic() ?? fields.get(-x) ?? builder.computeIfUsed(type, () => this.code());
      fields.set(-x, value);
      return value;
    }
    if (opcode === Opcode.getfield) {
      builder.requireNonNull(operands[0]);
      return readField(compilation, operands[0], x, type, this.code(), this.guesses);
    }
    builder.change(this.code() as Statement);
    if (opcode === Opcode.putfield) builder.state.forgetFieldsAt(x);
    const key = opcode === Opcode.putfield ? keyOf(operands[0], x) : -x;
    // The small types are cut to size as they are stored.
    if ("ZBCS".includes(descriptor)) fields.delete(key);
    else fields.set(key, operands[operands.length - 1]);
    return undefined;
  }

  /** As on HotSpot, these count as constants. `System`'s streams are final only in name. */
  private finalStatic(): Value | undefined {
    const { vm, builder } = this.compilation;
    const { scope, pc, x } = this.site;
    const field = scope.code.memberAt(pc) as Field | undefined;
    if (!field || !(field.accessFlags & Access.FINAL) || !vm.initialization.isInitialized(field.owner))
      return undefined;
    if (field.owner.name === "java/lang/System") return undefined;
    this.compilation.dependencies.add(field.owner);
    const [letter] = field.descriptor;
    if (isReference(field.descriptor)) return constantObject(this.compilation, x);
    if (letter === "J" || letter === "D") return builder.constant(vm.memory.word(x), vm.memory.word(x + 4));
    return builder.constant(
      letter === "C" ? vm.memory.u16[x >> 1] : Number(vm.memory.read(letter === "F" ? "I" : letter, x)),
    );
  }

  private allocate(): Value {
    const { vm, builder } = this.compilation;
    const { emitter, resolvedClass: type } = this;
    const [length] = this.operands;
    const bytes = int(vm.memory.word(type.mirror + ClassLayout.instanceBytes));
    const object = builder.compute(
      "i32",
      length
        ? allocateArray(emitter, emitter.x, length.code, emitter.exit(), int(type.elementShift))
        : allocate(emitter, emitter.x, bytes, emitter.exit()),
    );
    builder.endRun();
    object.facts = exactly(type);
    if (length) builder.state.bounds.set(keyOf(object, 0), length);
    return object;
  }

  private testType(): Value {
    const { compilation, site, emitter, resolvedClass: wanted } = this;
    const { builder } = compilation;
    const [object] = this.operands;
    const isCast = this.opcode === Opcode.checkcast;
    if (!isCheapToTest(wanted)) this.predictClass(object);
    const { type, isExact, isNonNull } = builder.state.factsOf(object);
    if (object.constant === 0 || (isExact && !isCast && !type?.isAssignableTo(wanted))) return builder.constant(0);
    const isKnown = type?.isAssignableTo(wanted) === true;
    if (!isKnown && !isCheapToTest(wanted)) countClass(compilation, site, object);
    if (isCast) {
      if (isKnown) return object;
      const check = emitter.unlessInstance(object.code, emitter.x, emitter.exit());
      builder.emit(isNonNull ? check : when(object.code, check));
      builder.state.learn(object, { type: wanted, isExact: wanted.isLeaf });
      return object;
    }
    if (isKnown && isNonNull) return builder.constant(1);
    const result = isKnown ? builder.compute("i32", i32.ne(object.code, int(0))) : this.compute();
    result.proves = { object, type: isKnown ? (type as JavaClass) : wanted };
    return result;
  }

  /** Where only one class has ever been seen, a comparison takes the place of a search. */
  private predictClass(object: Value): void {
    const { compilation, site } = this;
    const { builder, knowledge } = compilation;
    const { isExact, isNonNull } = builder.state.factsOf(object);
    if (!compilation.isOptimizing || isExact || object.constant === 0 || !compilation.maySpeculate(site)) return;
    const { classes } = knowledge.profiles.classesAt(site.method, site.pc);
    if (classes.length !== 1) return;
    const [{ type }] = classes;
    const differs = i32.ne(classOf(object.code), int(type.mirror));
    // The word at address 0 is no class, so null needs no branch of its own.
    compilation.trap("class", site, isNonNull ? differs : i32.and(differs, i32.ne(object.code, int(0))));
    builder.state.learn(object, { type, isExact: true });
  }
}

export function translateOperation(
  compilation: Compilation,
  site: Site,
  meaning: Meaning,
  lastIsConstant: boolean,
): void {
  const result = new Translation(compilation, site, meaning, lastIsConstant).translate();
  if (result) compilation.builder.state.set(site.slot("a"), result);
}
