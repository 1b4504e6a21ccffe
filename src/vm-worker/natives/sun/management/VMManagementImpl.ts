import { OWN_PID } from "../../java/lang/Process.ts";
import { PROCESSORS } from "../../java/lang/Runtime.ts";
import { natives } from "../../native.ts";

const SUPPORTED = [
  "compTimeMonitoring",
  "threadContentionMonitoring",
  "currentThreadCpuTime",
  "otherThreadCpuTime",
  "objectMonitorUsage",
  "synchronizerUsage",
  "threadAllocatedMemory",
  "gcNotification",
  "remoteDiagnosticCommands",
];

export const vmManagementNatives = [
  natives("sun/management/VMManagementImpl", {
    "static getVersion0()Ljava/lang/String;": ({ strings, release }) => strings.create(release.managementVersion),
    "static initOptionalSupportFields()V": (vm) => {
      const type = vm.loading.loadBoot("sun/management/VMManagementImpl");
      for (const name of SUPPORTED) vm.objects.write(type.mirror, type.field(`${name}Support`), true);
    },
    "isThreadContentionMonitoringEnabled()Z": ({ threadAccounts }) => threadAccounts.state.timesWaits,
    // The thread bean asks these two when it is made. The API lets a meter start as late as that.
    "isThreadCpuTimeEnabled()Z": ({ threadAccounts }) => threadAccounts.startMetering(),
    "isThreadAllocatedMemoryEnabled()Z": ({ threadAccounts }) => threadAccounts.startMetering(),
    "getTotalClassCount()J": ({ classes }) => classes.loaded().length + classes.unloadedCount,
    "getUnloadedClassCount()J": ({ classes }) => classes.unloadedCount,
    "getVerboseClass()Z": ({ options }) => options.verboseClass,
    "getVerboseGC()Z": ({ options }) => options.verboseGc,
    "getProcessId()I": () => Number(OWN_PID),
    "getVmArguments0()[Ljava/lang/String;": ({ arrays, options }) => arrays.ofStrings(options.inputArguments),
    "getStartupTime()J": ({ clock }) => Math.floor(clock.wallMs() - clock.elapsedMs()),
    "getUptime0()J": ({ clock }) => Math.floor(clock.elapsedMs()),
    "getAvailableProcessors()I": () => PROCESSORS,
    "getTotalCompileTime()J": (vm) => vm.asRecorded(Math.floor(vm.compiler.totalMs)),
    "getTotalThreadCount()J": ({ threadAccounts }) => threadAccounts.state.startedCount,
    "getLiveThreadCount()I": ({ threads }) => threads.count,
    "getPeakThreadCount()I": ({ threadAccounts }) => threadAccounts.state.peakCount,
    "getDaemonThreadCount()I": ({ threads }) => threads.platform().filter((thread) => threads.isDaemon(thread)).length,
  }),
  natives("sun/management/ClassLoadingImpl", {
    "static setVerboseClass(Z)V": (vm, verboseClass) => vm.changeOptions({ verboseClass }),
  }),
];
