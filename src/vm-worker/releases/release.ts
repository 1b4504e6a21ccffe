import type { Dialect } from "../../classfile/verifier/hierarchy.ts";
import type { JavaRelease } from "../host/java-release.ts";
import type { Ref } from "../memory/layout.ts";
import type { NativeTable } from "../natives/native.ts";
import type { VirtualScheduler } from "../runtime/carriers.ts";
import type { Adjustments, JavaClass } from "../runtime/java-class.ts";
import type { MemberQuery } from "../runtime/members.ts";
import type { Argument } from "../runtime/requests.ts";
import type { Step } from "../runtime/routine.ts";
import type { Vm } from "../vm.ts";

/** All that differs between the class libraries that the VM runs. The rest of the VM never asks which one it has. */
export interface Release {
  readonly feature: JavaRelease;
  /** By class. */
  readonly adjustments: ReadonlyMap<string, Adjustments>;
  /** They go before the natives that all releases share. */
  readonly natives: readonly NativeTable[];
  /** By the names of `SystemProps.Raw`'s indices, those that other releases lack. */
  readonly platformProperties: Readonly<Record<string, string>>;
  /** The descriptors of those that the VM calls: of `InstrumentationImpl`, and of a buffer over an address and a size. */
  readonly constructors: { readonly instrumentation: string; readonly directBuffer: string };
  /** Of the interface between the management beans and the VM. */
  readonly managementVersion: string;
  readonly verifier: Dialect;
  /** The messages that the release's HotSpot words in its own way. */
  readonly words: {
    missingField(query: MemberQuery): string;
    notPermitted(vm: Vm, type: JavaClass, sealed: JavaClass, obstacle: "module" | "package" | "unlisted"): string;
  };
  /** Constructs `vm.life.mainGroup`. The frame's first reference is its parent. */
  readonly constructMainGroup: Step;
  /** Where the library has virtual threads. */
  readonly virtualScheduler?: VirtualScheduler;
  /** Sets the fields of a new class's mirror that the library reads, where others call a native. */
  fillMirror(vm: Vm, type: JavaClass): void;
  /** A `Thread` that can run its own constructor. */
  blankThread(vm: Vm): Ref;
  /** The object that holds a `Thread`'s `group`, `priority`, `daemon`, `stackSize` and `threadStatus`. */
  threadFields(vm: Vm, thread: Ref): Ref;
  /** The first arguments of `linkCallSite` and `linkDynamicConstant`, for a constant of that class. */
  linkingPlace(owner: JavaClass, index: number): Argument[];
  /** What kind of `main` the library's launcher has found. */
  mainMethod(vm: Vm): { readonly isStatic: boolean; readonly takesArguments: boolean };
}

export function inject(fields: Record<string, string>): Adjustments {
  const entries = Object.entries(fields);
  return {
    injectedFields: entries.map(([name, descriptor]) => ({ name, descriptor, accessFlags: 0, attributesOffset: 0 })),
  };
}

export const COMMON_ADJUSTMENTS: readonly [string, Adjustments][] = [
  ["java/lang/ClassLoader", inject({ vmId: "I" })],
  ["java/lang/Module", inject({ vmId: "I" })],
  // For a method, its record and the offset of its vtable entry, or 0. For a field, `vmindex` is its offset.
  ["java/lang/invoke/MemberName", inject({ vmtarget: "I", vmindex: "I" })],
  // As on HotSpot.
  ["java/lang/Math", { replacedByNatives: ["sin", "cos", "tan", "exp", "log", "log10", "pow"] }],
  // The ways to a font, which refuse.
  ["sun/font/FontDesignMetrics", { replacedByNatives: ["getMetrics"] }],
  ["sun/font/FontManagerFactory", { replacedByNatives: ["getInstance"] }],
];
