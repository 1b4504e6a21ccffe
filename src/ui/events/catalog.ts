import type { EventName, StressSettings } from "../../protocol/index.ts";

/** Each event with its group and what it means. */
const EVENTS: Record<EventName, [group: string, meaning: string]> = {
  MethodEntry: ["Execution", "A method is entered"],
  MethodExit: ["Execution", "A method returns, or an exception leaves it"],
  SingleStep: ["Execution", "An instruction is about to run"],
  Exception: ["Execution", "An exception is thrown"],
  ExceptionCatch: ["Execution", "An exception is caught"],
  Breakpoint: ["Execution", "A breakpoint of the debugger or of your agent is hit"],
  FramePop: ["Execution", "A frame ends that you, a step or your agent has flagged"],
  FieldAccess: ["Execution", "A field that your agent watches is read"],
  FieldModification: ["Execution", "A field that your agent watches is written"],
  MonitorContendedEnter: ["Monitors", "A thread must wait to enter a monitor"],
  MonitorContendedEntered: ["Monitors", "A thread enters the monitor that it waited for"],
  MonitorWait: ["Monitors", "A thread calls wait"],
  MonitorWaited: ["Monitors", "A wait ends"],
  ClassFileLoadHook: ["Classes", "The VM has a class's bytes, and an agent may replace them"],
  ClassLoad: ["Classes", "A class is loaded"],
  ClassPrepare: ["Classes", "A class is linked"],
  ClassInitialize: ["Classes", "A class's initialization begins or ends"],
  ClassLoadFailed: ["Classes", "A class could not be loaded"],
  ClassRedefine: ["Classes", "A class gets new code"],
  ClassUnload: ["Classes", "A class is unloaded"],
  NativeMethodBind: ["Classes", "A native method is bound to its implementation"],
  GarbageCollectionStart: ["Memory", "A collection begins"],
  GarbageCollectionFinish: ["Memory", "A collection ends"],
  ObjectFree: ["Memory", "An object that your agent has tagged is collected"],
  VMObjectAlloc: ["Memory", "The VM itself allocates an object"],
  VMStart: ["Life cycle", "The VM starts"],
  VMInit: ["Life cycle", "The VM is ready to run the program"],
  VMDeath: ["Life cycle", "The VM ends"],
  ThreadStart: ["Life cycle", "A thread starts"],
  ThreadEnd: ["Life cycle", "A thread ends"],
  DataDumpRequest: ["Life cycle", "A thread dump is asked for"],
  CompiledMethodLoad: ["Code", "A method is compiled"],
  CompiledMethodUnload: ["Code", "A compiled method is dropped"],
  DynamicCodeGenerated: ["Code", "The VM generates code for itself"],
};

export const EVENT_NAMES = Object.keys(EVENTS) as EventName[];
export const EVENT_GROUPS = [...new Set(Object.values(EVENTS).map(([group]) => group))];
export const groupOf = (name: EventName): string => EVENTS[name][0];
export const meaningOf = (name: EventName): string => EVENTS[name][1];

export type StressLevel = StressSettings["level"];
export type HotSwapMode = StressSettings["hotswap"];

export const STRESS_LEVELS: Record<StressLevel, string> = {
  0: "Every event but catches, calls and steps",
  1: "Catches too",
  2: "Method entries and exits too",
  3: "Every event, with each instruction",
};

export const HOTSWAP_MODES: { mode: HotSwapMode; needs: StressLevel; title: string }[] = [
  { mode: 0, needs: 0, title: "Never" },
  { mode: 2, needs: 2, title: "2: on entry to it" },
  { mode: 20, needs: 2, title: "20: on every entry" },
  { mode: 3, needs: 3, title: "3: on a step in it" },
  { mode: 4, needs: 3, title: "4: on an exception in it" },
  { mode: 40, needs: 3, title: "40: on every exception" },
];

const FIRST_LEVEL: Partial<Record<EventName, StressLevel>> = {
  ExceptionCatch: 1,
  MethodEntry: 2,
  MethodExit: 2,
  SingleStep: 3,
};

export const isOnAtLevel = (name: EventName, level: StressLevel): boolean => level >= (FIRST_LEVEL[name] ?? 0);
