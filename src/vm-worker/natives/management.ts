import { diagnosticNatives } from "./com/sun/management/internal/DiagnosticCommandImpl.ts";
import { flagNatives } from "./com/sun/management/internal/Flag.ts";
import { collectorNatives } from "./com/sun/management/internal/GcInfoBuilder.ts";
import { operatingSystemNatives } from "./com/sun/management/internal/OperatingSystemImpl.ts";
import type { NativeTable } from "./native.ts";
import { memoryNatives } from "./sun/management/MemoryImpl.ts";
import { threadBeanNatives } from "./sun/management/ThreadImpl.ts";
import { vmManagementNatives } from "./sun/management/VMManagementImpl.ts";

/** The natives of `java.management` and `jdk.management`. */
export const managementNatives: readonly NativeTable[] = [
  ...vmManagementNatives,
  ...memoryNatives,
  threadBeanNatives,
  ...collectorNatives,
  ...diagnosticNatives,
  flagNatives,
  operatingSystemNatives,
];
