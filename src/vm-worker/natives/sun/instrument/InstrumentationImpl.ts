import { objectBytes } from "../../../memory/heap.ts";
import { NULL, type Ref } from "../../../memory/layout.ts";
import { AGENT_STARTER, javaAgents, startOf } from "../../../runtime/java-agents.ts";
import type { JavaClass } from "../../../runtime/java-class.ts";
import { isModifiable } from "../../../runtime/redefinition-checks.ts";
import { langError, nonNull } from "../../../runtime/requests.ts";
import { defineRoutine, type Routine, type Step } from "../../../runtime/routine.ts";
import type { Vm } from "../../../vm.ts";
import { natives } from "../../native.ts";
import { modifiableClass, redefine } from "./redefinition.ts";

const INSTRUMENTATION = "sun/instrument/InstrumentationImpl";

/** For a native without a result whose work is one call. */
function calling(step: Step): Routine {
  return defineRoutine({ steps: [step, (frame) => frame.returnFromNative(NULL)] });
}

/** Word: 1 for `premain`. References: the `Instrumentation`, the name of the agent's class, and its options. */
const callAgent = calling((frame, vm) => {
  const method = vm.bootClass(INSTRUMENTATION).method(`loadClassAndCall${frame.word(0) ? "Premain" : "Agentmain"}`);
  frame.call(method, frame.reference(0), frame.reference(1), frame.reference(2));
});

/** Reference: the JAR's path. */
const startForLauncher = calling((frame, vm) =>
  frame.call(vm.bootClass(AGENT_STARTER).method("startForLauncher"), frame.reference(0)),
);

/** Reference: the JAR's path. */
const appendToClassPath = calling((frame, vm) => {
  const { ClassLoader } = vm.classes.core;
  const loader = vm.objects.read(ClassLoader.mirror, ClassLoader.field("scl")) as Ref;
  for (let type: JavaClass | undefined = vm.objects.classOf(loader); type; type = type.superclass) {
    const method = type.declaredMethod("appendToClassPathForInstrumentation", "(Ljava/lang/String;)V");
    if (method) return frame.call(method, loader, frame.reference(0));
  }
  throw langError("UnsupportedOperationException", "The system loader has no appendToClassPathForInstrumentation");
});

function appendToBootClassPath(vm: Vm, path: Ref): void {
  vm.loading.bootClassPath.appended.push(vm.strings.read(path));
}

function setter(name: "hasTransformers" | "hasRetransformers") {
  return (vm: Vm, self: Ref, index: bigint, has: boolean): void => {
    const agent = javaAgents(vm)[Number(index)];
    agent.object ??= vm.cells.create(self);
    agent[name] = has;
  };
}

function loadedClasses({ classes }: Vm): JavaClass[] {
  return classes.loaded().filter((type) => !type.isPrimitive);
}

export const instrumentNatives = [
  natives(AGENT_STARTER, {
    "static create(ZZ)Ljava/lang/instrument/Instrumentation;": (vm, canRedefine, canRetransform) =>
      vm.construct(INSTRUMENTATION, vm.release.constructors.instrumentation, [
        BigInt(javaAgents(vm).push({ canRetransform }) - 1),
        canRedefine,
        // No prefixes for native methods and, where the library would give one, no warning.
        false,
        false,
      ]),
    "static appendToBootClassPath(Ljava/lang/String;)V": appendToBootClassPath,
    "static callAgent(Ljava/lang/instrument/Instrumentation;Ljava/lang/String;Ljava/lang/String;Z)V": (
      { routines },
      instrumentation,
      className,
      options,
      isPremain,
    ) => routines.request(callAgent, [Number(isPremain)], [instrumentation, className, options]),
  }),
  natives(INSTRUMENTATION, {
    "static loadAgent0(Ljava/lang/String;)V": ({ routines }, path) => routines.request(startForLauncher, [], [path]),
    "isModifiableClass0(JLjava/lang/Class;)Z": ({ classes }, _, _agent, type) => isModifiable(classes.ofMirror(type)),
    "isRetransformClassesSupported0(J)Z": (vm, _, agent) => javaAgents(vm)[Number(agent)].canRetransform,
    "setHasTransformers(JZ)V": setter("hasTransformers"),
    "setHasRetransformableTransformers(JZ)V": setter("hasRetransformers"),
    "retransformClasses0(J[Ljava/lang/Class;)V": (vm, _, _agent, mirrors) => {
      const types = vm.arrays.references(nonNull(mirrors)).map((mirror) => modifiableClass(vm, mirror));
      const definitions = types.map((type) => ({ type, bytes: startOf(vm, type) }));
      redefine(vm, definitions, true);
    },
    "redefineClasses0(J[Ljava/lang/instrument/ClassDefinition;)V": (vm, _, _agent, given) => {
      const definitions = vm.arrays.references(given).map((definition) => ({
        type: modifiableClass(vm, vm.objects.getReference(definition, "mClass")),
        bytes: vm.arrays.bytes(vm.objects.getReference(definition, "mClassFile")),
      }));
      redefine(vm, definitions, false);
    },
    "getAllLoadedClasses0(J)[Ljava/lang/Class;": (vm) => vm.arrays.ofClasses(loadedClasses(vm)),
    "getInitiatedClasses0(JLjava/lang/ClassLoader;)[Ljava/lang/Class;": (vm, _, _agent, loader) =>
      vm.arrays.ofClasses(
        loadedClasses(vm).filter((type) => vm.loaders.find(vm.loaders.idOf(loader), type.name) === type),
      ),
    "getObjectSize0(JLjava/lang/Object;)J": ({ memory }, _, _agent, object) => objectBytes(memory.i32, object),
    "appendToClassLoaderSearch0(JLjava/lang/String;Z)V": (vm, _, _agent, path, isForBoot) =>
      isForBoot ? appendToBootClassPath(vm, path) : vm.routines.request(appendToClassPath, [], [path]),
  }),
];
