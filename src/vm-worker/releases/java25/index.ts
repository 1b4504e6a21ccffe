import { modifiersOf } from "../../natives/java/lang/Class.ts";
import { COMMON_ADJUSTMENTS, inject, type Release } from "../release.ts";
import { fileNatives } from "./files.ts";
import { languageNatives } from "./language.ts";
import { stackNatives } from "./stacks.ts";
import { snapshotNatives } from "./thread-snapshots.ts";
import { threadNatives25 } from "./threads.ts";
import { virtualScheduler, virtualThreadNatives } from "./virtual-threads.ts";
import { words } from "./words.ts";

const MAX_PRIORITY = 10;

export const java25: Release = {
  feature: 25,
  adjustments: new Map([
    ...COMMON_ADJUSTMENTS,
    // Serialization calls it through a method handle, and it must register a finalizable object then too.
    ["java/lang/Object", { replacedByNatives: ["<init>"] }],
    [
      "java/lang/Thread",
      { ...inject({ vmScopedValueCache: "[Ljava/lang/Object;" }), replacedByNatives: ["setThreadContainer"] },
    ],
    // The method's record.
    ["java/lang/invoke/ResolvedMethodName", inject({ vmtarget: "I" })],
  ]),
  natives: [
    ...languageNatives,
    ...threadNatives25,
    ...virtualThreadNatives,
    snapshotNatives,
    ...stackNatives,
    ...fileNatives,
  ],
  platformProperties: { native_encoding: "UTF-8" },
  constructors: { instrumentation: "(JZZZ)V", directBuffer: "(JJ)V" },
  managementVersion: "4.0",
  verifier: { looksForRecovery: false, uninitializedObject: "uninitialized object" },
  words,
  virtualScheduler,
  constructMainGroup(frame, vm) {
    const type = vm.objects.classOf(vm.life.mainGroup);
    const constructorMethod = type.method("<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ)V");
    frame.call(constructorMethod, vm.life.mainGroup, frame.reference(0), "main", MAX_PRIORITY, false);
  },
  fillMirror({ objects }, type) {
    const { mirror } = type;
    objects.setInt(mirror, "modifiers", modifiersOf(type));
    if (type.isPrimitive) objects.setBoolean(mirror, "primitive", true);
  },
  blankThread({ objects, classes, loading }) {
    // The constructor replaces it.
    const holder = objects.newInstance(loading.loadBoot("java/lang/Thread$FieldHolder"));
    return objects.create(classes.core.Thread, { holder });
  },
  threadFields: ({ memory, classes }, thread) => memory.reference(thread + classes.core.Thread.field("holder").offset),
  linkingPlace: (owner) => [owner.mirror],
  mainMethod(vm) {
    const helper = vm.bootClass("sun/launcher/LauncherHelper");
    const isSet = (name: string): boolean => vm.objects.read(helper.mirror, helper.field(name)) !== 0;
    return { isStatic: isSet("isStaticMain"), takesArguments: !isSet("noArgMain") };
  },
};
