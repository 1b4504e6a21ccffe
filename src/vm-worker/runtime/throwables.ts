// Making exceptions, and their stack traces.

import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { type Frame, topFrame } from "./frames.ts";
import type { JavaClass } from "./java-class.ts";
import type { Method } from "./method.ts";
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

/** `throwable`'s own constructors and `fillInStackTrace` are left out. */
export function captureBacktrace(vm: Vm, thread: JavaThread, throwable?: JavaClass): Backtrace {
  const locations: Location[] = [];
  let hasHiddenTop = false;
  /** The name of the methods that are still being skipped. */
  let skipping = throwable && "fillInStackTrace";
  for (
    let frame: Frame | undefined = topFrame(vm, thread);
    frame && locations.length < MAX_DEPTH;
    frame = frame.caller
  ) {
    const { method } = frame;
    if (method === undefined) {
      // The VM constructed the exception, so a constructor below is the program's own.
      if (skipping === "<init>") skipping = undefined;
      continue;
    }
    if (skipping) {
      if (method.name !== skipping) skipping = "<init>";
      if (method.name === skipping && throwable?.isSubclassOf(method.owner)) continue;
      skipping = undefined;
    }
    if (!method.isHidden) locations.push({ method, bci: frame.bci });
    else if (locations.length === 0) hasHiddenTop = true;
  }
  return { locations, hasHiddenTop };
}

/** Keeps the trace in the exception as an `int[]`: `hasHiddenTop`, then for each frame a method, its version and a bci. */
export function fillInStackTrace(vm: Vm, throwable: Ref, skipsOwnFrames: boolean): void {
  const { objects, arrays } = vm;
  const { locations, hasHiddenTop } = captureBacktrace(
    vm,
    vm.thread,
    skipsOwnFrames ? objects.classOf(throwable) : undefined,
  );
  const array = arrays.create("[I", 1 + locations.length * 3);
  const ints = arrays.ints(array);
  ints[0] = Number(hasHiddenTop);
  locations.forEach(({ method, bci }, index) => {
    ints[1 + index * 3] = method.identity.id;
    ints[2 + index * 3] = method.version.id;
    ints[3 + index * 3] = bci;
  });
  objects.setReference(throwable, "backtrace", array);
  objects.setInt(throwable, "depth", locations.length);
}

export function backtraceOf(vm: Vm, throwable: Ref): Backtrace {
  const array = vm.objects.getReference(throwable, "backtrace");
  const ints = array === NULL ? [0] : vm.arrays.ints(array);
  const locations = Array.from({ length: (ints.length - 1) / 3 }, (_, index) => {
    const identity = vm.classes.methods[ints[1 + index * 3]];
    const method = vm.classes.versionsOf(identity).find(({ version }) => version.id === ints[2 + index * 3]);
    // As on HotSpot, the line is lost with the version.
    return method ? { method, bci: ints[3 + index * 3] } : { method: identity, bci: -1 };
  });
  return { locations, hasHiddenTop: ints[0] !== 0 };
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
