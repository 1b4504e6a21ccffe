// `Method.invoke` and `Constructor.newInstance`, until the library generates an accessor of its own.

import { Access } from "../../../../../classfile/types.ts";
import { NULL, type Ref } from "../../../../memory/layout.ts";
import { box, unbox, type Value } from "../../../../runtime/boxes.ts";
import { methodOfReflected } from "../../../../runtime/reflection.ts";
import { JavaError, langError, nonNull, Throw } from "../../../../runtime/requests.ts";
import { defineRoutine } from "../../../../runtime/routine.ts";
import type { Vm } from "../../../../vm.ts";
import { natives } from "../../../native.ts";

function unboxArguments(vm: Vm, executable: Ref, array: Ref): Value[] {
  const { arrays, objects, classes } = vm;
  const types = arrays
    .references(objects.getReference(executable, "parameterTypes"))
    .map((type) => classes.ofMirror(type));
  const args = array === NULL ? [] : arrays.references(array);
  if (args.length !== types.length) throw langError("IllegalArgumentException", "wrong number of arguments");
  return types.map((type, index) => {
    const argument = args[index];
    if (type.isPrimitive) return unbox(vm, argument, type.descriptor);
    if (argument === NULL || objects.classOf(argument).isAssignableTo(type)) return argument;
    throw langError("IllegalArgumentException", "argument type mismatch");
  });
}

/** References: the `Method` or `Constructor`, the receiver, and the arguments. Word: 1 once the call has begun. */
const invokeReflected = defineRoutine({
  steps: [
    (frame, vm) => {
      const method = methodOfReflected(vm, frame.reference(0));
      const args = unboxArguments(vm, frame.reference(0), frame.reference(2));
      frame.setWord(0, 1);
      if (method.isConstructor) frame.setReference(1, vm.objects.newInstance(method.owner));
      if (method.isStatic) frame.call(method, ...args);
      else frame.callVirtual(method, frame.reference(1), ...args);
    },
    (frame, vm) => {
      const method = methodOfReflected(vm, frame.reference(0));
      const [letter] = method.type.returnType;
      frame.returnFromNative(method.isConstructor ? frame.reference(1) : box(vm, letter, frame.resultAs(letter)));
    },
  ],
  recover: [
    (frame) => {
      if (frame.word(0) === 0) throw new Throw(frame.exception);
      const wrapping = { descriptor: "(Ljava/lang/Throwable;)V", args: [frame.exception] };
      throw new JavaError("java/lang/reflect/InvocationTargetException", wrapping);
    },
  ],
});

export const methodAccessorNatives = natives("jdk/internal/reflect/NativeMethodAccessorImpl", {
  "static invoke0(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;": (
    vm,
    reflected,
    receiver,
    args,
  ) => {
    const { owner, isStatic } = methodOfReflected(vm, reflected);
    vm.initialization.initialize(owner);
    if (!isStatic && !vm.objects.classOf(nonNull(receiver)).isAssignableTo(owner)) {
      throw langError("IllegalArgumentException", "object is not an instance of declaring class");
    }
    return vm.routines.request(invokeReflected, [], [reflected, receiver, args]);
  },
});

export const constructorAccessorNatives = natives("jdk/internal/reflect/NativeConstructorAccessorImpl", {
  "static newInstance0(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;": (
    vm,
    reflected,
    args,
  ) => {
    const { owner } = methodOfReflected(vm, reflected);
    vm.initialization.initialize(owner);
    if (owner.accessFlags & Access.ABSTRACT) throw langError("InstantiationException", owner.binaryName);
    return vm.routines.request(invokeReflected, [], [reflected, NULL, args]);
  },
});
