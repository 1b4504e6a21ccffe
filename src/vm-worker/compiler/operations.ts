// Instructions that compute or store. Their meanings are the interpreter's: this adds what is known about their values.

import { Tag } from "../../classfile/constant-pool.ts";
import { isReference } from "../../classfile/descriptors.ts";
import { Opcode } from "../../classfile/opcodes.ts";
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
import { ClassLayout, ObjectLayout, type Ref } from "../memory/layout.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import { type Expr, type I32, type Statement, type ValueType, when } from "../wasm/code.ts";
import { accessOf, i32 } from "../wasm/instructions.ts";
import type { Compilation, Site } from "./compilation.ts";
import { constantObject, finalOfHandle, finalStatic, guessAt, INVOKE_PACKAGE, readField } from "./constants.ts";
import { countClass } from "./counting.ts";
import { isCheapToTest, KnowingEmitter, knownLength } from "./knowing-emitter.ts";
import { elementKey, elementsOfKind, keyOf } from "./state.ts";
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
    if (opcode >= Opcode.iastore && opcode <= Opcode.sastore) builder.wrote(elementsOfKind(opcode - Opcode.iastore));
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
    return this.compilation.isOptimizing && (owner.isHidden || owner.packageName === INVOKE_PACKAGE);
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
    const { vm, builder } = this.compilation;
    const [array, index] = this.operands;
    const code = this.code();
    const key = elementKey(array, index, this.opcode - Opcode.iaload);
    const value = builder.state.contents.get(key) ?? builder.compute(this.meaning.result as ValueType, code);
    builder.state.contents.set(key, value);
    const [{ likelyObject }, { likelyInt = -1 }] = [array, index];
    const holder = this.opcode === Opcode.aaload && this.guesses && likelyObject && vm.objects.classOf(likelyObject);
    if (holder && holder.component?.isPrimitive === false && likelyInt >>> 0 < vm.arrays.length(likelyObject))
      guessAt(vm, value, likelyObject + ObjectLayout.elements + likelyInt * 4, true);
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
    const { contents } = builder.state;
    const { x, scope, pc } = this.site;
    const field = scope.code.memberAt(pc) as Field | undefined;
    this.meaning = FLOATING[descriptor]?.[opcode] ?? this.meaning;
    const type = this.meaning.result as ValueType;
    const code = this.code();
    if (opcode === Opcode.getfield) {
      const fixed = field && finalOfHandle(compilation, operands[0], field, code as I32);
      return fixed ?? readField(compilation, operands[0], x, type, code, this.guesses);
    }
    if (opcode === Opcode.getstatic) {
      const fixed = field && finalStatic(compilation, field, x);
      if (!fixed && !contents.has(-x))
        contents.set(
          -x,
          builder.computeIfUsed(type, () => code),
        );
      return fixed ?? contents.get(-x);
    }
    builder.change(code as Statement);
    builder.wrote(opcode === Opcode.putfield ? x : -x);
    // The small types are cut to size as they are stored.
    if (!"ZBCS".includes(descriptor))
      contents.set(opcode === Opcode.putfield ? keyOf(operands[0], x) : -x, operands[operands.length - 1]);
    return undefined;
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
    object.isFresh = true;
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
    compilation.mention(type);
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
