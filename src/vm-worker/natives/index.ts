import type { Release } from "../releases/release.ts";
import { classNatives } from "./java/lang/Class.ts";
import { classLoaderNatives } from "./java/lang/ClassLoader.ts";
import { methodHandleNatives, polymorphicNatives } from "./java/lang/invoke/MethodHandleNatives.ts";
import { moduleNatives } from "./java/lang/Module.ts";
import { objectNatives } from "./java/lang/Object.ts";
import { runtimeNatives } from "./java/lang/Runtime.ts";
import { referenceNatives } from "./java/lang/ref/Reference.ts";
import { memberNatives } from "./java/lang/reflect/Executable.ts";
import { stringNatives } from "./java/lang/String.ts";
import { systemNatives } from "./java/lang/System.ts";
import { threadNatives } from "./java/lang/Thread.ts";
import { throwableNatives } from "./java/lang/Throwable.ts";
import { accessControllerNatives } from "./java/security/AccessController.ts";
import { loaderNatives } from "./jdk/internal/loader/BootLoader.ts";
import { unsafeNatives } from "./jdk/internal/misc/Unsafe.ts";
import { miscNatives } from "./jdk/internal/misc/VM.ts";
import { constructorAccessorNatives, methodAccessorNatives } from "./jdk/internal/reflect/accessors.ts";
import { reflectionNatives } from "./jdk/internal/reflect/Reflection.ts";
import { systemPropsNatives } from "./jdk/internal/util/SystemProps.ts";
import { managementNatives } from "./management.ts";
import type { NativeTable } from "./native.ts";
import { platformNatives } from "./platform.ts";
import { whiteBoxNatives } from "./sun/hotspot/WhiteBox.ts";
import { instrumentNatives } from "./sun/instrument/InstrumentationImpl.ts";

/** The natives that the releases share, and those of Java 17. A few more are intrinsics only: see `interpreter/intrinsics.ts`. */
const NATIVE_TABLES: readonly NativeTable[] = [
  objectNatives,
  classNatives,
  classLoaderNatives,
  moduleNatives,
  systemNatives,
  threadNatives,
  methodHandleNatives,
  polymorphicNatives,
  unsafeNatives,
  reflectionNatives,
  systemPropsNatives,
  accessControllerNatives,
  ...runtimeNatives,
  ...stringNatives,
  ...throwableNatives,
  referenceNatives,
  ...memberNatives,
  ...loaderNatives,
  ...miscNatives,
  methodAccessorNatives,
  constructorAccessorNatives,
  ...platformNatives,
  ...whiteBoxNatives,
  ...managementNatives,
  ...instrumentNatives,
];

export function findNativeTable(release: Release, className: string, declaration: string): NativeTable | undefined {
  const declares = (table: NativeTable): unknown => table.className === className && table.functions[declaration];
  return release.natives.find(declares) ?? NATIVE_TABLES.find(declares);
}
