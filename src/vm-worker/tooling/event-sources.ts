/** Turns the VM's hooks into agents' events, and has the VM watch only what someone listens to. */

import type * as api from "../../agents/api/index.ts";
import { binaryName } from "../../classfile/descriptors.ts";
import type { FieldUse } from "../interpreter/probes.ts";
import { objectBytes } from "../memory/heap.ts";
import { NULL, type Ref } from "../memory/layout.ts";
import { type JavaFrame, topFrame } from "../runtime/frames.ts";
import type { Hooks } from "../runtime/hooks.ts";
import type { Field, JavaClass } from "../runtime/java-class.ts";
import type { Method } from "../runtime/method.ts";
import type { JavaThread } from "../runtime/threads.ts";
import { findCatch } from "../runtime/unwinding.ts";
import type { Shared } from "./agent-state.ts";
import { compilerHooks } from "./compiler-functions.ts";

import { ObjectMirror, objectOrNull, readSlotValue } from "./object-mirror.ts";
import { type Channel, Stage } from "./subscriptions.ts";

/** Beyond every stage of an instruction's events, so that none is left to send. */
const ALL_ANNOUNCED = 100;

export function connect(shared: Shared): void {
  const { vm, subscriptions, transformer } = shared;
  const { channels } = subscriptions;
  const { exception, ...execution } = executionHooks(shared);
  const { vmObjectAlloc, ...memory } = memoryHooks(shared);
  Object.assign(
    vm.hooks,
    lifeHooks(shared),
    classHooks(shared),
    monitorHooks(shared),
    compilerHooks(shared),
    execution,
    memory,
  );
  const watchCalls = (end: "entry" | "exit", { listeners }: Channel): void => {
    const isHeard = ({ owner }: { owner: JavaClass }): boolean =>
      listeners.some((each) => each.hears(undefined, owner));
    vm.probes.watchCalls(end, listeners.length > 0 ? isHeard : undefined);
  };
  vm.hooks.redefine = (definitions) => transformer.redefine(definitions, false);
  // The VM does extra work wherever one of these three hooks is set.
  subscriptions.onChange = (name) => {
    const { isHeard } = channels[name];
    if (name === "ClassFileLoadHook")
      vm.hooks.classFileLoad = isHeard ? (request) => transformer.load(request) : undefined;
    else if (name === "Exception") vm.hooks.exception = isHeard ? exception : undefined;
    else if (name === "VMObjectAlloc") vm.hooks.vmObjectAlloc = isHeard ? vmObjectAlloc : undefined;
    else if (name === "MethodEntry") watchCalls("entry", channels.MethodEntry);
    else if (name === "MethodExit") watchCalls("exit", channels.MethodExit);
    else if (name === "SingleStep") for (const thread of vm.threads.all()) updateStepping(shared, thread);
  };
}

function updateStepping({ subscriptions }: Shared, thread: JavaThread): void {
  thread.singleStep = subscriptions.channels.SingleStep.listeners.some((listener) => listener.hears(thread, undefined));
}

function start({ vm, subscriptions, agents }: Shared, stage: number): void {
  subscriptions.enter(stage);
  const { VMStart, DynamicCodeGenerated } = subscriptions.channels;
  const starting = [...agents].filter(({ firstStage }) => firstStage === stage);
  VMStart.send({}, undefined, undefined, starting);
  for (const { name, bytes } of vm.engine.generated)
    DynamicCodeGenerated.send({ name, size: bytes }, undefined, undefined, starting);
}

function lifeHooks(shared: Shared): Hooks {
  const { vm, mirrors, subscriptions, files } = shared;
  const { VMInit, VMDeath, ThreadStart, ThreadEnd, DynamicCodeGenerated } = subscriptions.channels;
  return {
    vmStart: () => start(shared, Stage.start),
    vmInit() {
      subscriptions.enter(Stage.live);
      VMInit.send({ thread: mirrors.ofThread(vm.thread) }, vm.thread);
    },
    vmDeath() {
      VMDeath.send({});
      subscriptions.enter(Stage.dead);
      files.flushAll();
    },
    threadStart(thread) {
      updateStepping(shared, thread);
      if (ThreadStart.isHeard) ThreadStart.send({ thread: mirrors.ofThread(thread) }, thread);
    },
    threadEnd(thread) {
      if (ThreadEnd.isHeard) ThreadEnd.send({ thread: mirrors.ofThread(thread) }, thread);
      mirrors.threadEnds(thread);
    },
    codeGenerated: ({ name, bytes }) => DynamicCodeGenerated.send({ name, size: bytes }),
  };
}

function classHooks(shared: Shared): Hooks {
  const { vm, mirrors, subscriptions } = shared;
  const { ClassLoad, ClassPrepare, ClassInitialize, ClassLoadFailed, NativeMethodBind } = subscriptions.channels;
  const about = (type: JavaClass): api.ClassEvent => ({
    thread: mirrors.ofThread(vm.thread),
    class: mirrors.ofClass(type),
  });
  const initialize = (type: JavaClass, stage: api.ClassInitializeEvent["stage"]): void => {
    if (ClassInitialize.isHeard) ClassInitialize.send({ ...about(type), stage }, vm.thread, type);
  };
  return {
    classLoad(type, origin) {
      // An agent's own call between slices can load a class, on no thread.
      if (!ClassLoad.isHeard || !vm.scheduler.current) return;
      ClassLoad.send({ ...about(type), origin, size: type.classFile.bytes.length }, vm.thread, type);
    },
    classUnload(type) {
      const { ClassUnload } = subscriptions.channels;
      if (ClassUnload.isHeard)
        ClassUnload.send(
          { id: type.id, name: type.binaryName, loader: mirrors.ofLoader(type.loader) },
          undefined,
          type,
        );
    },
    classRecorded(loader, type) {
      if (shared.awaited.size > 0)
        for (const callback of shared.awaited.get(`${loader} ${type.name}`) ?? []) callback(type);
    },
    classPrepare(type) {
      // The first thread links a class before it runs any Java code.
      if (subscriptions.stage === Stage.onLoad && vm.scheduler.current) start(shared, Stage.early);
      if (ClassPrepare.isHeard) ClassPrepare.send(about(type), vm.thread, type);
    },
    classInitializeStart: (type) => initialize(type, "start"),
    classInitializeEnd: (type, failed) => initialize(type, failed ? "failed" : "done"),
    classLoadFailed({ name: internalName, loader, errorClass, message }) {
      if (!ClassLoadFailed.isHeard) return;
      const name = internalName && binaryName(internalName);
      const error = { className: binaryName(errorClass), message };
      ClassLoadFailed.send(
        { thread: mirrors.ofThread(vm.thread), name, loader: mirrors.ofLoader(loader), error },
        vm.thread,
        name,
      );
    },
    nativeBind(method) {
      if (!NativeMethodBind.isHeard) return;
      NativeMethodBind.send(
        { thread: mirrors.ofThread(vm.thread), method: mirrors.ofMethod(method) },
        vm.thread,
        method.owner,
      );
    },
  };
}

function executionHooks(shared: Shared): Hooks {
  const { vm, mirrors, requests } = shared;
  const { MethodEntry, MethodExit, FramePop, SingleStep, Breakpoint } = shared.subscriptions.channels;
  const { Exception, ExceptionCatch, FieldAccess, FieldModification } = shared.subscriptions.channels;
  const at = ({ thread, method, bci }: JavaFrame): api.LocationEvent => ({
    thread: mirrors.ofThread(thread),
    method: mirrors.ofMethod(method),
    bci,
  });
  const leaving = (thread: JavaThread, method: Method, exception: Ref, resultAddress: number): api.MethodExitEvent => {
    const { returnType } = method.type;
    const byException = exception !== NULL;
    return {
      thread: mirrors.ofThread(thread),
      method: mirrors.ofMethod(method),
      byException,
      returnValue: byException || returnType === "V" ? undefined : readSlotValue(shared, returnType, resultAddress),
      exception: byException ? new ObjectMirror(shared, exception) : undefined,
    };
  };
  const using = (frame: JavaFrame, field: Field, object: Ref): api.FieldAccessEvent => ({
    ...at(frame),
    field: mirrors.ofField(field),
    object: objectOrNull(shared, object),
  });
  const watchers = (field: Field, use: FieldUse) => requests.watchOwners(field, use);
  const returnIfAsked = (thread: JavaThread): void => {
    if (shared.earlyReturn === undefined) return;
    vm.control.forceEarlyReturn(thread, shared.earlyReturn.value);
    shared.earlyReturn = undefined;
    thread.announced = ALL_ANNOUNCED;
  };
  return {
    methodEntry(thread, method) {
      MethodEntry.send({ thread: mirrors.ofThread(thread), method: mirrors.ofMethod(method) }, thread, method.owner);
      returnIfAsked(thread);
    },
    methodExit(thread, method, exception, resultAddress) {
      MethodExit.send(leaving(thread, method, exception, resultAddress), thread, method.owner);
    },
    framePop(frame, exception, resultAddress) {
      const { thread, method } = frame;
      FramePop.send(
        leaving(thread, method, exception, resultAddress),
        thread,
        method.owner,
        requests.takeFramePopOwners(frame),
      );
    },
    singleStep(thread, method, bci) {
      SingleStep.send(
        { thread: mirrors.ofThread(thread), method: mirrors.ofMethod(method), bci },
        thread,
        method.owner,
      );
      returnIfAsked(thread);
    },
    breakpoint(frame) {
      Breakpoint.send(at(frame), frame.thread, frame.method.owner, requests.breakpointOwners(frame.method, frame.bci));
      returnIfAsked(frame.thread);
    },
    fieldAccess(frame, field, object) {
      FieldAccess.send(using(frame, field, object), frame.thread, frame.method.owner, watchers(field, "access"));
    },
    fieldModification(frame, field, object, valueAddress) {
      const event = { ...using(frame, field, object), newValue: readSlotValue(shared, field.descriptor, valueAddress) };
      FieldModification.send(event, frame.thread, frame.method.owner, watchers(field, "modification"));
    },
    exception(thread, exception, { method, bci }) {
      const handler = findCatch(vm, thread, exception);
      const event = {
        thread: mirrors.ofThread(thread),
        method: mirrors.ofMethod(method),
        bci: method.isNative ? -1 : bci,
        exception: new ObjectMirror(shared, exception),
        catchMethod: handler ? mirrors.ofMethod(handler.method) : null,
        catchBci: handler?.bci ?? null,
      };
      Exception.send(event, thread, method.owner);
    },
    exceptionCatch(thread, exception) {
      if (!ExceptionCatch.isHeard) return;
      const frame = topFrame(vm, thread) as JavaFrame;
      ExceptionCatch.send({ ...at(frame), exception: new ObjectMirror(shared, exception) }, thread, frame.method.owner);
    },
  };
}

function monitorHooks(shared: Shared): Hooks {
  const { vm, mirrors, subscriptions } = shared;
  const send = <Name extends Extract<api.EventName, `Monitor${string}`>>(
    name: Name,
    thread: JavaThread,
    object: Ref,
    more: Omit<api.Events[Name], "thread" | "object">,
  ): void => {
    const channel = subscriptions.channels[name] as Channel<Name>;
    if (!channel.isHeard) return;
    const event = { thread: mirrors.ofThread(thread), object: new ObjectMirror(shared, object), ...more };
    channel.send(event as unknown as api.Events[Name], thread, vm.objects.classOf(object));
  };
  return {
    monitorContendedEnter: (thread, object) => send("MonitorContendedEnter", thread, object, {}),
    monitorContendedEntered: (thread, object) => send("MonitorContendedEntered", thread, object, {}),
    monitorWait: (thread, object, timeoutMs) => send("MonitorWait", thread, object, { timeoutMs }),
    monitorWaited: (thread, object, timedOut) => send("MonitorWaited", thread, object, { timedOut }),
  };
}

function memoryHooks(shared: Shared): Hooks {
  const { vm, mirrors, agents } = shared;
  const { GarbageCollectionStart, GarbageCollectionFinish, ObjectFree, VMObjectAlloc } = shared.subscriptions.channels;
  return {
    collectionStart: () => GarbageCollectionStart.send({}),
    collectionFinish(report) {
      for (const agent of ObjectFree.isHeard ? [...agents] : []) {
        for (const tag of agent.tags.catchUp()) ObjectFree.send({ tag }, undefined, undefined, [agent]);
      }
      if (GarbageCollectionFinish.isHeard) GarbageCollectionFinish.send(structuredClone(report));
    },
    vmObjectAlloc(thread, reference) {
      const object = new ObjectMirror(shared, reference);
      const event = {
        thread: mirrors.ofThread(thread),
        class: object.class,
        object,
        size: objectBytes(vm.memory.i32, reference),
      };
      VMObjectAlloc.send(event, thread, vm.objects.classOf(reference));
    },
  };
}
