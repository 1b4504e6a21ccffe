import { type Agent, defineAgent } from "../api/index.ts";
import { Debugger, type DebuggerSettings } from "./debugger.ts";

/** The page's debugger, for one launch. It takes `DebuggerCommand`s and posts `DebuggerEvent`s. */
export function debuggerAgent(settings: DebuggerSettings): Agent {
  return defineAgent({
    name: "debugger",
    onLoad(env) {
      env.addCapabilities({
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
      });
      new Debugger(env, settings);
    },
  });
}
