// dist/node/vm.js: the VM and its hosts, for the tests that boot Java. Other programs use embedding/.

export { profileAgent } from "../agents/profile/index.ts";
export { stressAgent } from "../agents/stress/index.ts";
export { OptionError, parseVmOptions } from "../vm-worker/command-options.ts";
export { CommandError, runCommand } from "../vm-worker/diagnostics/commands.ts";
export { search } from "../vm-worker/exploring/search.ts";
export * from "../vm-worker/host/file-system.ts";
export * from "../vm-worker/host/files.ts";
export { javaHome, vitrineClasses } from "../vm-worker/host/image-file-system.ts";
export { JImage } from "../vm-worker/host/jimage.ts";
export { MemoryFileSystem } from "../vm-worker/host/memory-file-system.ts";
export { MountTable } from "../vm-worker/host/mount-table.ts";
export { mountRuntime } from "../vm-worker/host/mounts.ts";
export * from "../vm-worker/index.ts";
export { Tooling } from "../vm-worker/tooling/tooling.ts";
export { nodeFileSystem } from "./host/node-file-system.ts";
export { nodeHost } from "./host/node-host.ts";
export { openImage } from "./host/node-image.ts";
