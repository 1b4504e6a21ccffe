// Making exceptions, and their stack traces.

import { FrameLayout, NULL, ObjectLayout, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import type { JavaClass } from "./java-class.ts";
import { type Method, TraceRole } from "./method.ts";
import { RoutineLayout } from "./routine.ts";
import type { JavaThread } from "./threads.ts";

/** HotSpot's `MaxJavaStackTraceDepth`. */
const MAX_DEPTH = 1024;
const NATIVE_LINE = -2;

export interface Location {
  readonly method: Method;
  readonly bci: number;
}

export interface Backtrace {
  /** Top first, without hidden frames. */
  readonly locations: readonly Location[];
  /** Whether a hidden frame stood above them. */
  readonly hasHiddenTop: boolean;
}

/** What `walk` has found last. */
const found = { methods: [] as Method[], bcis: new Int32Array(MAX_DEPTH), hasHiddenTop: false };

/**
 * Gives the number of frames, without `throwable`'s own constructors and `fillInStackTrace`. Every exception comes
 * here, so it makes no `Frame`.
 */
function walk({ code, memory }: Vm, thread: JavaThread, throwable?: JavaClass): number {
  const { i32, u16 } = memory;
  let count = 0;
  found.hasHiddenTop = false;
  /** The `TraceRole` of the methods that are still being skipped, or 0. */
  let skipping: number = throwable ? TraceRole.fills : 0;
  const top = thread.fp;
  for (let pc = thread.pc, fp = top; pc !== 0 && count < MAX_DEPTH; ) {
    const method = code.isRoutine(pc) ? undefined : code.methodAt(pc);
    if (method === undefined) {
      // The VM constructed the exception, so a constructor below is the program's own.
      if (skipping === TraceRole.constructs) skipping = 0;
    } else {
      const role = method.traceRole;
      if (skipping !== 0 && !(role & skipping)) skipping = TraceRole.constructs;
      if (!(role & skipping) || !throwable?.isSubclassOf(method.owner)) {
        skipping = 0;
        if (role & TraceRole.hidden) found.hasHiddenTop ||= count === 0;
        else {
          found.methods[count] = method;
          found.bcis[count++] = method.originalBci(Math.max(0, fp === top ? code.startBciAt(pc) : code.bciAt(pc)));
        }
      }
    }
    const header = fp + (method ? method.headerSlot * 4 : RoutineLayout.header);
    pc = i32[(header + FrameLayout.callerPc) >> 2];
    fp -= u16[(header + FrameLayout.callerSlots) >> 1] * 4;
  }
  return count;
}

export function captureBacktrace(vm: Vm, thread: JavaThread): Location[] {
  return Array.from({ length: walk(vm, thread) }, (_, index) => ({
    method: found.methods[index],
    bci: found.bcis[index],
  }));
}

/** Keeps the trace in the exception as an `int[]`: `hasHiddenTop`, then for each frame a method, its version and a bci. */
export function fillInStackTrace(vm: Vm, throwable: Ref, skipsOwnFrames: boolean): void {
  const { objects, arrays, memory } = vm;
  const depth = walk(vm, vm.thread, skipsOwnFrames ? objects.classOf(throwable) : undefined);
  const array = arrays.create("[I", 1 + depth * 3);
  const { i32 } = memory;
  let at = (array + ObjectLayout.elements) >> 2;
  i32[at++] = Number(found.hasHiddenTop);
  for (let index = 0; index < depth; index++) {
    i32[at++] = found.methods[index].identity.id;
    i32[at++] = found.methods[index].version.id;
    i32[at++] = found.bcis[index];
  }
  const type = vm.classes.core.Throwable;
  memory.storeReference(throwable + type.field("backtrace").offset, array);
  memory.setWord(throwable + type.field("depth").offset, depth);
}

export function backtraceOf(vm: Vm, throwable: Ref): Backtrace {
  return readBacktrace(vm, vm.objects.getReference(throwable, "backtrace"));
}

export function readBacktrace(vm: Vm, array: Ref): Backtrace {
  const ints = array === NULL ? [0] : vm.arrays.ints(array);
  const locations = Array.from({ length: (ints.length - 1) / 3 }, (_, index) => {
    const identity = vm.classes.methods[ints[1 + index * 3]];
    const method = vm.classes.versionsOf(identity).find(({ version }) => version.id === ints[2 + index * 3]);
    // As on HotSpot, the line is lost with the version.
    return method ? { method, bci: ints[3 + index * 3] } : { method: identity, bci: -1 };
  });
  return { locations, hasHiddenTop: ints[0] !== 0 };
}

/** Those that could be unloaded, which the exception keeps alive. */
export function classesInTrace({ classes, memory, arrays }: Vm, throwable: Ref): JavaClass[] {
  const array = memory.reference(throwable + classes.core.Throwable.field("backtrace").offset);
  const ints = array === NULL ? [] : arrays.ints(array);
  const types: JavaClass[] = [];
  for (let at = 1; at < ints.length; at += 3) {
    const { owner } = classes.methods[ints[at]];
    if (!owner.isPermanent) types.push(owner);
  }
  return types;
}

/** An error of `java.lang` whose constructor does not run, for when there is no stack or heap left to run it in. */
export function bareThrowable(vm: Vm, simpleName: string, message?: string): Ref {
  const type = vm.loading.loadBoot(`java/lang/${simpleName}`);
  const throwable = vm.objects.create(type, { detailMessage: vm.strings.createOrNull(message) });
  fillInStackTrace(vm, throwable, false);
  return throwable;
}

export function fillStackTraceElement(vm: Vm, element: Ref, { method, bci }: Location): void {
  const { objects, strings, loaders } = vm;
  const { owner } = method;
  const module = vm.modules.of(owner);
  const texts = {
    declaringClass: owner.binaryName,
    methodName: method.name,
    fileName: owner.sourceFile,
    moduleName: module?.name,
    moduleVersion: module?.version,
  };
  for (const [name, text] of Object.entries(texts)) {
    if (text !== undefined) objects.setReference(element, name, strings.intern(text));
  }
  if (!owner.isBoot)
    objects.setReference(element, "classLoaderName", objects.getReference(loaders.objectOf(owner.loader), "name"));
  objects.setReference(element, "declaringClassObject", owner.mirror);
  objects.setInt(element, "lineNumber", method.isNative ? NATIVE_LINE : method.lineAt(bci));
}

/** A `StackTraceElement[]`. It may throw a request. */
export function stackTraceElements(vm: Vm, locations: readonly Location[]): Ref {
  const type = vm.bootClass("java/lang/StackTraceElement");
  const elements = locations.map((location) => {
    const element = vm.objects.newInstance(type);
    fillStackTraceElement(vm, element, location);
    return element;
  });
  return vm.arrays.ofReferences(vm.loading.arrayOf(type), elements);
}

/** Describes an exception without running Java, for when the library cannot. */
export function describeThrowable(vm: Vm, throwable: Ref): string {
  const { objects, strings } = vm;
  const message = strings.readOrUndefined(objects.getReference(throwable, "detailMessage"));
  const lines = backtraceOf(vm, throwable).locations.map(
    ({ method, bci }) =>
      `\n\tat ${method.owner.binaryName}.${method.name}(${method.owner.sourceFile}:${method.lineAt(bci)})`,
  );
  const cause = objects.getReference(throwable, "cause");
  const rest = cause === NULL || cause === throwable ? "" : `\nCaused by: ${describeThrowable(vm, cause)}`;
  return `${objects.classOf(throwable).binaryName}${message === undefined ? "" : `: ${message}`}${lines.join("")}${rest}`;
}
