import { type Agent, defineAgent } from "../api/index.ts";
import { Debugger, type DebuggerSettings } from "./debugger.ts";

export type { DebuggerInput } from "./debugger.ts";
export type { DebuggerMessage } from "./parts.ts";
export type { Whereabouts } from "./views/values.ts";

/** The page's debugger, for one launch. It takes `DebuggerInput`s and posts `DebuggerMessage`s. */
export function debuggerAgent(settings: DebuggerSettings): Agent {
  return defineAgent({
    name: "debugger",
    onLoad(env) {
      env.addCapabilities({
        canAccessLocalVariables: true,
        canCallMethods: true,
        canForceEarlyReturn: true,
        canGenerateBreakpointEvents: true,
        canGenerateExceptionEvents: true,
        canGenerateFieldAccessEvents: true,
        canGenerateFieldModificationEvents: true,
        canGenerateFramePopEvents: true,
        canGenerateMethodEntryEvents: true,
        canGenerateSingleStepEvents: true,
        canGetBytecodes: true,
        canGetCurrentContendedMonitor: true,
        canGetLineNumbers: true,
        canGetMonitorInfo: true,
        canGetOwnedMonitorInfo: true,
        canGetSourceFileName: true,
        canModifyObjects: true,
        canPopFrame: true,
        canSignalThread: true,
        canSuspend: true,
        canTagObjects: true,
      });
      new Debugger(env, settings);
    },
  });
}
