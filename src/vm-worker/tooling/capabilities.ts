import type { Capability, EventName } from "../../agents/api/index.ts";

/** All can be had at any time: none slows the VM before it is used. */
export const CAPABILITIES: Readonly<Record<Capability, true>> = {
  canAccessLocalVariables: true,
  canGenerateBreakpointEvents: true,
  canGenerateFramePopEvents: true,
  canGenerateSingleStepEvents: true,
  canGetBytecodes: true,
  canGetCurrentContendedMonitor: true,
  canGetLineNumbers: true,
  canGetMonitorInfo: true,
  canGetOwnedMonitorInfo: true,
  canGetSourceFileName: true,
  canSuspend: true,
  canTagObjects: true,
};

/** Every event, with the capability that it needs. */
export const EVENT_CAPABILITIES: Readonly<Record<EventName, Capability | undefined>> = {
  VMStart: undefined,
  VMInit: undefined,
  VMDeath: undefined,
  ThreadStart: undefined,
  ThreadEnd: undefined,
  ClassLoad: undefined,
  ClassPrepare: undefined,
  SingleStep: "canGenerateSingleStepEvents",
  Breakpoint: "canGenerateBreakpointEvents",
  FramePop: "canGenerateFramePopEvents",
};
