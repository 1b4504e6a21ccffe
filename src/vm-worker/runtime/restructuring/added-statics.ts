import { openAttribute } from "../../../classfile/attributes.ts";
import { Access, type ClassFile, type MethodInfo } from "../../../classfile/types.ts";
import type { Vm } from "../../vm.ts";
import { ClassState } from "../class-table.ts";
import { javaFramesOf } from "../frames.ts";
import type { Field, JavaClass } from "../java-class.ts";
import { defineRoutine } from "../routine.ts";
import type { RoutineFrame } from "../routines.ts";
import { enumConstants, forgetEnumConstants, renumberConstants, VALUES_FIELD } from "./enums.ts";
import { sliceInitializer } from "./initializer-slice.ts";
import { byKey, memberKey, type Shape } from "./shape.ts";

const typeOf = (frame: RoutineFrame, vm: Vm): JavaClass => vm.classes.withId(frame.word(0));

/** Word: the class. What an initializer throws is printed, since the code that happened to need it did nothing wrong. */
export const initializeAddedStatics = defineRoutine({
  steps: [
    (frame, vm) => {
      const initializer = vm.classes.shapeOf(typeOf(frame, vm)).declaredMethod("<clinit>", "()V");
      if (initializer) frame.call(initializer);
      vm.addedStatics.begin(typeOf(frame, vm));
    },
    (frame, vm) => vm.addedStatics.end(typeOf(frame, vm), true),
  ],
  recover: [
    (frame, vm) => {
      vm.addedStatics.end(typeOf(frame, vm), false);
      vm.print(2, `HotSwap could not initialize the new static fields of ${typeOf(frame, vm).binaryName}: `);
      frame.callVirtual(vm.classes.core.Throwable.method("printStackTrace", "()V"), frame.exception);
    },
  ],
});

/** Names of fields, by the id of their class. */
type FieldsByClass = Map<number, string[]>;

/**
 * The statics that were added to a class after its initializer ran. Such a class counts as uninitialized again, so its
 * next use runs the initializer, of which only the statements for those fields are left.
 */
export class AddedStatics {
  private readonly vm: Vm;
  /** Those that failed are tried again after the next change. */
  private readonly state: { waiting: FieldsByClass; running: FieldsByClass; failed: FieldsByClass };

  constructor(vm: Vm) {
    this.vm = vm;
    this.state = vm.saved("addedStatics", () => ({ waiting: new Map(), running: new Map(), failed: new Map() }));
  }

  areWaiting(type: JavaClass): boolean {
    return this.state.waiting.has(type.id);
  }

  /** Once the class has its new fields, which are those of `classFile`. */
  note(type: JavaClass, before: Shape, classFile: ClassFile): void {
    const { classes, memory, initialization } = this.vm;
    const { fields } = classes.shapeOf(type);
    if (!this.hasRunInitializer(type)) return;
    const [declared, removed] = [byKey(before.fields), byKey(before.removedFields)];
    const isNew = (field: Field, index: number): boolean =>
      field.isStatic &&
      !declared.has(memberKey(field)) &&
      !(field.accessFlags & Access.ENUM && memory.word(type.mirror + field.offset) !== 0) &&
      !openAttribute(classFile, classFile.fields[index], "ConstantValue");
    const added = fields.filter(isNew);
    for (const field of added.filter((each) => removed.has(memberKey(each))))
      this.vm.objects.write(type.mirror, field, field.descriptor === "J" ? 0n : 0);

    const { waiting, failed } = this.state;
    const names = [...(waiting.get(type.id) ?? []), ...(failed.get(type.id) ?? []), ...added.map(({ name }) => name)];
    failed.delete(type.id);
    const [old, next] = [before.fields, fields].map((each) => enumConstants(each).map(({ name }) => name));
    if (old.join() !== next.join()) names.push(VALUES_FIELD);
    if (names.length === 0 || !classFile.methods.some(({ name }) => name === "<clinit>")) return;
    if (names.includes(VALUES_FIELD)) forgetEnumConstants(this.vm, type);
    waiting.set(type.id, names);
    if (initialization.isInitialized(type)) classes.setState(type, ClassState.linked);
  }

  /** The class file with the code that stands in for this method's, if there is one. */
  codeFor(type: JavaClass, classFile: ClassFile, info: MethodInfo): ClassFile | undefined {
    const names = info.name === "<clinit>" && this.state.waiting.get(type.id);
    return names ? sliceInitializer(classFile, info, names) : undefined;
  }

  forget(type: JavaClass): void {
    for (const fields of Object.values(this.state)) fields.delete(type.id);
  }

  begin(type: JavaClass): void {
    const { waiting, running } = this.state;
    running.set(type.id, waiting.get(type.id) ?? []);
    waiting.delete(type.id);
  }

  end(type: JavaClass, succeeded: boolean): void {
    const { running, failed } = this.state;
    const names = running.get(type.id) ?? [];
    running.delete(type.id);
    if (!succeeded) failed.set(type.id, names);
    else if (names.includes(VALUES_FIELD)) renumberConstants(this.vm, type, names);
    this.vm.initialization.release(type, ClassState.initialized);
  }

  private hasRunInitializer(type: JavaClass): boolean {
    const { vm } = this;
    if (vm.initialization.isInitialized(type) || this.areWaiting(type) || this.state.running.has(type.id)) return true;
    return [...vm.threads.all()].some((thread) =>
      [...javaFramesOf(vm, thread)].some(({ method }) => method.owner === type && method.name === "<clinit>"),
    );
  }
}
