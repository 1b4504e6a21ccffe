import { javaFramesOf } from "../runtime/frames.ts";
import type { Vm } from "../vm.ts";

/** As a shell reports a process that has aborted. */
const ABORTED = 134;

/** Reports that the running thread has read a page that is not committed, and ends the VM. No shutdown hook runs. */
export function endWithFault(vm: Vm, address: number): void {
  const { thread, strings, objects } = vm;
  const frames = Array.from(javaFramesOf(vm, thread), ({ method, bci }) => {
    return `${method.owner.binaryName}.${method.name}${method.descriptor}${method.isNative ? "" : `+${bci}`}`;
  });
  const report = [
    "#",
    "# A fatal error has been detected by the Java Runtime Environment:",
    "#",
    `#  SIGSEGV (0xb) at address 0x${address.toString(16).padStart(16, "0")}, which is reserved but not committed`,
    "#",
    `# Java VM: Vitrine (${vm.options.compilation} mode)`,
    `# Current thread: "${strings.read(objects.getReference(thread.object, "name"))}"`,
    "# Java frames:",
    ...frames.map((frame) => `#  ${frame}`),
    "#",
  ];
  vm.print(1, `${report.join("\n")}\n`);
  vm.life.exit(ABORTED);
}
