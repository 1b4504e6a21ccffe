import { COMMON_ADJUSTMENTS, inject, type Release } from "./release.ts";

export const java17: Release = {
  feature: 17,
  adjustments: new Map([
    ...COMMON_ADJUSTMENTS,
    ["java/lang/Class", inject({ protectionDomain: "Ljava/lang/Object;", signers: "[Ljava/lang/Object;" })],
  ]),
  natives: [],
  platformProperties: { file_encoding: "UTF-8" },
  constructors: { instrumentation: "(JZZ)V", directBuffer: "(JI)V" },
  managementVersion: "3.0",
  // The spelling is HotSpot's.
  verifier: { looksForRecovery: true, uninitializedObject: "unitialized object" },
  words: {
    missingField: ({ name }) => name,
    notPermitted(_, type, sealed) {
      const verb = !sealed.isInterface ? "inherit from" : type.isInterface ? "extend" : "implement";
      return `class ${type.binaryName} cannot ${verb} sealed ${sealed.isInterface ? "interface" : "class"} ${sealed.binaryName}`;
    },
  },
  constructMainGroup(frame, vm) {
    const type = vm.objects.classOf(vm.life.mainGroup);
    const constructorMethod = type.method("<init>", "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    frame.call(constructorMethod, vm.life.mainGroup, 0, frame.reference(0), "main");
  },
  fillMirror() {},
  blankThread: ({ objects, classes }) => objects.newInstance(classes.core.Thread),
  threadFields: (_, thread) => thread,
  linkingPlace: (owner, index) => [owner.mirror, index],
  mainMethod: () => ({ isStatic: true, takesArguments: true }),
};
