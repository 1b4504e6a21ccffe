import { compilationsAgent } from "../../agents/compilations/index.ts";
import { diagnosticsAgent } from "../../agents/diagnostics/index.ts";
import { heapAgent } from "../../agents/heap/index.ts";
import type { ProgramCommand, RecordingCommand, Request, VmQueries } from "../../protocol/index.ts";

export type VmRequest = Request<keyof VmQueries>;

/** The agent that answers each request which is not the debugger's. */
export const ANSWERED_BY: Record<keyof VmQueries, string> = {
  watchRegions: heapAgent.name,
  regions: heapAgent.name,
  collect: heapAgent.name,
  histogram: heapAgent.name,
  instances: heapAgent.name,
  inspectObject: heapAgent.name,
  nativeMemory: heapAgent.name,
  dumpHeap: heapAgent.name,
  findMethods: compilationsAgent.name,
  controlMethod: compilationsAgent.name,
  deoptimizeAll: compilationsAgent.name,
  diagnosticCommands: diagnosticsAgent.name,
  runCommand: diagnosticsAgent.name,
};

export function isVmRequest(command: ProgramCommand): command is VmRequest {
  return command.type === "request" && command.query in ANSWERED_BY;
}

export function isRecordingCommand(command: ProgramCommand): command is RecordingCommand {
  if (command.type === "request") return command.query === "lanes" || command.query === "exportRecording";
  return ["travel", "stepBack", "runBack", "runBackToWrite"].includes(command.type);
}
