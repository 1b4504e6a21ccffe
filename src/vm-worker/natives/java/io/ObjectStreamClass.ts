import { natives, nothingToDo } from "../../native.ts";

export const objectStreamClassNatives = natives("java/io/ObjectStreamClass", {
  "static initNative()V": nothingToDo,
  "static hasStaticInitializer(Ljava/lang/Class;)Z": (vm, mirror) => {
    const type = vm.classes.ofMirror(mirror);
    // HotSpot asks through JNI, which initializes the class.
    vm.initialization.initialize(type);
    return type.declaredMethod("<clinit>", "()V") !== undefined;
  },
});
