// Objects, classes, reflection and references, and what the library asks about the VM.

import { Access } from "../../../classfile/types.ts";
import { classFileVersionOf } from "../../host/java-release.ts";
import { objectNatives } from "../../natives/java/lang/Object.ts";
import { referenceNatives } from "../../natives/java/lang/ref/Reference.ts";
import { constructorAccessorNatives, methodAccessorNatives } from "../../natives/jdk/internal/reflect/accessors.ts";
import { natives, nothingToDo } from "../../natives/native.ts";
import { movedTo, withZero } from "./renamed.ts";

export const languageNatives = [
  withZero(objectNatives, "wait"),
  natives("java/lang/Class", {
    "getClassAccessFlagsRaw0()I": ({ classes }, self) => classes.ofMirror(self).accessFlags & ~Access.MODULE,
    "getClassFileVersion0()I": ({ classes, release }, self) => {
      const type = classes.ofMirror(self);
      if (!type.hasClassFile) return classFileVersionOf(release.feature);
      return (type.classFile.minorVersion << 16) | type.classFile.majorVersion;
    },
  }),
  // Reflection runs on method handles. These serve until those can be made, and for what they cannot call.
  movedTo("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor", methodAccessorNatives),
  movedTo("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor", constructorAccessorNatives),
  movedTo("java/lang/ref/PhantomReference", referenceNatives),
  natives("java/lang/ref/Finalizer", {
    "static isFinalizationEnabled()Z": () => true,
    // For HotSpot's flight recorder.
    "static reportComplete(Ljava/lang/Object;)V": nothingToDo,
  }),
  natives("jdk/internal/misc/CDS", {
    // No archive is in use, or being written.
    "static getCDSConfigStatus()I": () => 0,
    "static needsClassInitBarrier0(Ljava/lang/Class;)Z": () => false,
  }),
  natives("jdk/internal/misc/PreviewFeatures", {
    "static isPreviewEnabled()Z": ({ options }) => options.enablePreview,
  }),
  natives("jdk/internal/platform/CgroupMetrics", { "static isContainerized0()Z": () => false }),
  natives("jdk/internal/vm/ForeignLinkerSupport", { "static isSupported0()Z": () => false }),
  natives("java/net/InetAddress", {
    "static isIPv4Available()Z": () => true,
    "static isIPv6Supported()Z": () => false,
  }),
];
