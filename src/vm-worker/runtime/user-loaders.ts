// Asking a loader that is written in Java for a class (JVMS 5.3.2).

import { binaryName } from "../../classfile/descriptors.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import type { Vm } from "../vm.ts";
import { framesOf } from "./frames.ts";
import type { LoaderId } from "./java-class.ts";
import { JavaError, langError, Retry, Throw } from "./requests.ts";
import { defineRoutine } from "./routine.ts";
import { RoutineFrame } from "./routines.ts";

/** Who asks decides what a missing class is: an error for linking, an exception for `Class.forName`. */
export type Purpose = "link" | "forName";

export function missing(name: string, purpose: Purpose): JavaError {
  return langError(purpose === "link" ? "NoClassDefFoundError" : "ClassNotFoundException", name);
}

export function reportFailure(vm: Vm, loader: LoaderId, name: string | undefined, error: JavaError | Ref): void {
  const { hooks, objects, strings } = vm;
  if (hooks.classLoadFailed === undefined) return;
  const [errorClass, message] =
    error instanceof JavaError
      ? [error.className, error.args[0] as string | undefined]
      : [objects.classOf(error).name, strings.readOrUndefined(objects.getReference(error, "detailMessage"))];
  hooks.classLoadFailed({ name, loader, errorClass, message });
}

const Word = { loader: 0, isForName: 1, isLocked: 2 } as const;

function unlock(frame: RoutineFrame, vm: Vm): void {
  if (frame.word(Word.isLocked)) vm.monitors.exit(vm.loaders.objectOf(frame.word(Word.loader)));
  frame.setWord(Word.isLocked, 0);
}

/** References: the name, and that of the subclass that needs it. */
const loadThroughJava = defineRoutine({
  steps: [
    (frame, vm) => {
      // As on HotSpot, a loader that has not registered as parallel capable need not synchronize by itself.
      const object = vm.loaders.objectOf(frame.word(Word.loader));
      if (vm.objects.getReference(object, "parallelLockMap") !== NULL) return;
      if (!vm.monitors.enter(object)) throw new Retry();
      frame.setWord(Word.isLocked, 1);
    },
    (frame, vm) => {
      const [loader, name] = [frame.word(Word.loader), vm.strings.read(frame.reference(0))];
      const loadedMeanwhile = vm.loaders.find(loader, name);
      const loadClass = vm.classes.core.ClassLoader.method("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
      if (loadedMeanwhile) frame.setResult(loadedMeanwhile.mirror);
      else frame.callVirtual(loadClass, vm.loaders.objectOf(loader), binaryName(name));
    },
    (frame, vm) => {
      const [loader, name] = [frame.word(Word.loader), vm.strings.read(frame.reference(0))];
      const type = frame.result === NULL ? undefined : vm.classes.ofMirror(frame.result);
      if (type?.name !== name) throw missing(name, frame.word(Word.isForName) ? "forName" : "link");
      vm.loaders.checkConstraint(loader, name, type);
      vm.loaders.record(loader, type);
      unlock(frame, vm);
    },
  ],
  recover: [
    (frame, vm) => {
      unlock(frame, vm);
      const { exception } = frame;
      const notFound = vm.objects
        .classOf(exception)
        .isSubclassOf(vm.loading.loadBoot("java/lang/ClassNotFoundException"));
      const [name, subclass] = [vm.strings.read(frame.reference(0)), vm.strings.readOrUndefined(frame.reference(1))];
      const error = notFound && !frame.word(Word.isForName) ? missing(name, "link").causedBy(exception) : exception;
      // Where the loader found the class and the VM refused it, that has been reported.
      if (notFound) reportFailure(vm, frame.word(Word.loader), name, error);
      if (subclass !== undefined) reportFailure(vm, frame.word(Word.loader), subclass, error);
      throw error instanceof JavaError ? error : new Throw(error);
    },
  ],
});

/** Whether the running thread is already waiting for a supertype of this class. */
function isAwaitingSupertype(vm: Vm, loader: LoaderId, subclass: string): boolean {
  for (const { method, fp } of framesOf(vm, vm.thread)) {
    const frame = method ? undefined : new RoutineFrame(vm, vm.thread, fp);
    if (frame?.routine !== loadThroughJava || frame.word(Word.loader) !== loader) continue;
    if (vm.strings.readOrUndefined(frame.reference(1)) === subclass) return true;
  }
  return false;
}

/** Throws the request. When the instruction runs again, the loader is on record as having the class. */
export function askLoader(vm: Vm, loader: LoaderId, name: string, purpose: Purpose, subclass?: string): never {
  if (subclass !== undefined && isAwaitingSupertype(vm, loader, subclass))
    throw langError("ClassCircularityError", subclass);
  const references = [vm.strings.create(name), vm.strings.createOrNull(subclass)];
  return vm.routines.request(loadThroughJava, [loader, Number(purpose === "forName")], references);
}
