import { natives, nothingToDo } from "../../native.ts";
import { textToByteArray } from "../../unix/buffers.ts";
import { ioException } from "../../unix/errors.ts";

/** The program is the only process in its world, as in a container. */
export const OWN_PID = 1n;
const ALL_PROCESSES = 0n;
const ANY_START_TIME = 0;
const NO_PROCESS = -1;

export const processEnvironmentNatives = natives("java/lang/ProcessEnvironment", {
  "static environ()[[B": (vm) => {
    const namesAndValues = Object.entries(vm.host.environment).flat();
    return vm.arrays.ofReferences(
      "[[B",
      namesAndValues.map((text) => textToByteArray(vm, text)),
    );
  },
});

export const processNatives = natives("java/lang/ProcessImpl", {
  "static init()V": nothingToDo,
  "forkAndExec(I[B[B[BI[BI[B[IZ)I": () => {
    throw ioException("Vitrine cannot start processes");
  },
});

export const processHandleNatives = natives("java/lang/ProcessHandleImpl", {
  "static initNative()V": nothingToDo,
  "static getCurrentPid0()J": () => OWN_PID,
  "static isAlive0(J)J": (_, pid) => (pid === OWN_PID ? ANY_START_TIME : NO_PROCESS),
  "static parent0(JJ)J": () => NO_PROCESS,
  "static getProcessPids0(J[J[J[J)I": (vm, parent, pids) => {
    if (parent !== ALL_PROCESSES) return 0;
    vm.arrays.bytes(pids).set(new Uint8Array(BigInt64Array.of(OWN_PID).buffer));
    return 1;
  },
});

export const processInfoNatives = natives("java/lang/ProcessHandleImpl$Info", {
  "static initIDs()V": nothingToDo,
  "info0(J)V": (vm, self) => vm.objects.setReference(self, "user", vm.strings.create(vm.host.userName)),
});
