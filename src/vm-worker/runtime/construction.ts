// Runs a constructor for the VM: to throw the object, or to return it from a native.

import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { Argument, JavaError } from "./requests.ts";
import { defineRoutine, type Routine, type Step } from "./routine.ts";
import { throwException } from "./unwinding.ts";

/** The last of the references. The first holds the object, once the arguments have been passed. */
const CAUSE = 3;

/** Words: the constructor, then the primitive arguments. References: the others, up to three. */
const callConstructor: Step = (frame, vm) => {
  const constructorMethod = vm.classes.methods[frame.word(0)];
  vm.initialization.initialize(constructorMethod.owner);
  let [word, reference] = [1, 0];
  const args = constructorMethod.type.parameters.map(([letter]) => {
    if (letter === "L" || letter === "[") return frame.reference(reference++);
    const value = vm.memory.readSlot(letter, frame.wordAddress(word));
    word += letter === "J" || letter === "D" ? 2 : 1;
    return value;
  });
  const object = vm.objects.newInstance(constructorMethod.owner);
  frame.call(constructorMethod, object, ...args);
  frame.setReference(0, object);
};

const constructAndThrow = defineRoutine({
  steps: [
    callConstructor,
    (frame, vm) => {
      if (frame.reference(CAUSE) !== NULL) vm.objects.setReference(frame.reference(0), "cause", frame.reference(CAUSE));
      // Not as a request, because a host exception costs more than all the rest.
      throwException(vm, frame.reference(0));
    },
  ],
});

const constructAndReturn = defineRoutine({
  steps: [callConstructor, (frame) => frame.returnFromNative(frame.reference(0))],
});

function push(
  vm: Vm,
  routine: Routine,
  className: string,
  descriptor: string,
  args: readonly Argument[],
  cause = NULL,
): void {
  const constructorMethod = vm.loading.loadBoot(className).method("<init>", descriptor);
  const values = args.map((argument) => (typeof argument === "string" ? vm.strings.create(argument) : argument));
  const frame = vm.routines.push(routine, [constructorMethod.id]);
  frame.setReference(CAUSE, cause);
  let [word, reference] = [1, 0];
  constructorMethod.type.parameters.forEach(([letter], index) => {
    if (letter === "L" || letter === "[") frame.setReference(reference++, values[index] as Ref);
    else {
      vm.memory.writeSlot(letter, frame.wordAddress(word), values[index]);
      word += letter === "J" || letter === "D" ? 2 : 1;
    }
  });
}

export function raise(vm: Vm, { className, descriptor, args, cause }: JavaError): void {
  push(vm, constructAndThrow, className, descriptor, args, cause);
}

export function constructForNative(vm: Vm, className: string, descriptor: string, args: readonly Argument[]): void {
  push(vm, constructAndReturn, className, descriptor, args);
}
