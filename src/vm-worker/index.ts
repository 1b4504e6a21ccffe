export type { Checkpoint } from "./checkpoint.ts";
export type { Host } from "./host/host.ts";
export { DEFAULT_OPTIONS, type Launch, type VmOptions } from "./options.ts";
export { VmFailure } from "./runtime/requests.ts";
export { type RunStatus, Vm, type VmSetup, type VmStats } from "./vm.ts";
