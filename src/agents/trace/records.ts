import type {
  ClassEvent,
  EventName,
  Events,
  ExceptionCatchEvent,
  FieldAccessEvent,
  JavaMember,
  JavaMethod,
  LocationEvent,
  MethodEvent,
  MethodExitEvent,
  MonitorEvent,
  ThreadEvent,
} from "../api/index.ts";

// The keys of each event's line. Scripts read them: add keys, and change none.

const qualified = ({ declaringClass, name }: JavaMember): string => `${declaringClass.name}.${name}`;
const methodKeys = ({ declaringClass, name, descriptor }: JavaMethod) => ({
  class: declaringClass.name,
  method: name,
  descriptor,
});

const nothing = () => ({});
const ofThread = ({ thread }: ThreadEvent) => ({ thread: thread.name });
const ofClass = (event: ClassEvent) => ({ ...ofThread(event), class: event.class.name });
const ofCode = ({ method }: { method: JavaMethod }) => methodKeys(method);
const ofCall = (event: MethodEvent) => ({ ...ofThread(event), ...methodKeys(event.method) });
const ofExit = (event: MethodExitEvent) => ({ ...ofCall(event), byException: event.byException });
const ofLocation = (event: LocationEvent) => ({ ...ofCall(event), bci: event.bci });
const ofCatch = (event: ExceptionCatchEvent) => ({ ...ofLocation(event), exception: event.exception.class.name });
const ofField = (event: FieldAccessEvent) => ({ ...ofLocation(event), field: qualified(event.field) });
const ofMonitor = (event: MonitorEvent) => ({ ...ofThread(event), class: event.object.class.name });

export const RECORDS: { readonly [Name in EventName]: (event: Events[Name]) => object } = {
  VMStart: nothing,
  VMInit: nothing,
  VMDeath: nothing,
  ThreadStart: ofThread,
  ThreadEnd: ofThread,
  DataDumpRequest: nothing,
  ClassFileLoadHook: ({ name }) => ({ class: name }),
  ClassLoad: ofClass,
  ClassPrepare: ofClass,
  NativeMethodBind: ofCode,
  MethodEntry: ofCall,
  MethodExit: ofExit,
  FramePop: ofExit,
  SingleStep: ofLocation,
  Breakpoint: ofLocation,
  Exception: (event) => ({
    ...ofCatch(event),
    catchMethod: event.catchMethod && qualified(event.catchMethod),
    catchBci: event.catchBci,
  }),
  ExceptionCatch: ofCatch,
  FieldAccess: ofField,
  FieldModification: ofField,
  MonitorContendedEnter: ofMonitor,
  MonitorContendedEntered: ofMonitor,
  MonitorWait: ofMonitor,
  MonitorWaited: ofMonitor,
  GarbageCollectionStart: nothing,
  GarbageCollectionFinish: nothing,
  ObjectFree: ({ tag }) => ({ tag }),
  VMObjectAlloc: (event) => ({ ...ofClass(event), size: event.size }),
  CompiledMethodLoad: (event) => ({ ...ofCode(event), level: event.level, size: event.size }),
  CompiledMethodUnload: (event) => ({ ...ofCode(event), level: event.level, reason: event.reason }),
  DynamicCodeGenerated: ({ name, size }) => ({ name, size }),
  ClassInitialize: (event) => ({ ...ofClass(event), stage: event.stage }),
  ClassLoadFailed: (event) => ({ ...ofThread(event), class: event.name, error: event.error.className }),
  ClassRedefine: (event) => ({ class: event.class.name }),
  ClassUnload: ({ name }) => ({ class: name }),
};
