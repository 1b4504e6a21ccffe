import type { Command, Parameter } from "../../../../../diagnostics/command.ts";
import { COMMANDS, CommandError, commandNamed, runCommand } from "../../../../../diagnostics/commands.ts";
import { DUMP_CAUSE, dumpHeapToFile } from "../../../../../diagnostics/heap-dump.ts";
import type { Ref } from "../../../../../memory/layout.ts";
import { langError, nonNull, Retry } from "../../../../../runtime/requests.ts";
import type { Vm } from "../../../../../vm.ts";
import { natives, nothingToDo } from "../../../../native.ts";
import { orIOException } from "../../../../unix/errors.ts";

const PACKAGE = "com/sun/management/internal";
const NO_POSITION = -1;

/** The collection leaves the native's references stale, and those of compiled callers. So the native starts again. */
function collectAndRetry({ thread, collector }: Vm, cause: string): void {
  const hasCollected = thread.get("resuming") !== 0;
  thread.set("resuming", Number(!hasCollected));
  if (hasCollected) return;
  collector.collect(cause);
  throw new Retry();
}

function argumentInfo(vm: Vm, parameter: Parameter, position: number): Ref {
  const { strings } = vm;
  return vm.objects.create(vm.bootClass(`${PACKAGE}/DiagnosticCommandArgumentInfo`), {
    name: strings.create(parameter.name),
    description: strings.create(parameter.description),
    type: strings.create(parameter.type),
    defaultValue: strings.createOrNull(parameter.defaultValue),
    mandatory: parameter.isMandatory === true,
    option: position === NO_POSITION,
    position,
  });
}

function commandInfo(vm: Vm, { name, description, impact, parameters }: Command): Ref {
  const { strings, objects, arrays } = vm;
  const positional = parameters.filter(({ isPositional }) => isPositional);
  const infos = parameters.map((parameter) => argumentInfo(vm, parameter, positional.indexOf(parameter)));
  const list = vm.bootClass("java/util/Arrays$ArrayList");
  const type = vm.bootClass(`${PACKAGE}/DiagnosticCommandInfo`);
  return objects.create(type, {
    name: strings.create(name),
    description: strings.create(description),
    impact: strings.create(impact),
    // Only a library with a security manager has these.
    ...(type.findField("permissionClass") && {
      permissionClass: strings.create("java.lang.management.ManagementPermission"),
      permissionName: strings.create("monitor"),
    }),
    enabled: true,
    arguments: objects.create(list, { a: arrays.ofReferences("[Ljava/lang/Object;", infos) }),
  });
}

function execute(vm: Vm, _self: Ref, line: Ref): Ref {
  try {
    return vm.strings.create(runCommand(vm, vm.strings.read(nonNull(line)), (cause) => collectAndRetry(vm, cause)));
  } catch (error) {
    throw error instanceof CommandError ? langError("IllegalArgumentException", error.message) : error;
  }
}

export const diagnosticNatives = [
  natives(`${PACKAGE}/DiagnosticCommandImpl`, {
    // The commands never change, so there is nothing to hear.
    "setNotificationEnabled(Z)V": nothingToDo,
    "getDiagnosticCommands()[Ljava/lang/String;": ({ arrays }) => arrays.ofStrings(COMMANDS.map(({ name }) => name)),
    "getDiagnosticCommandInfo([Ljava/lang/String;)[Lcom/sun/management/internal/DiagnosticCommandInfo;": (
      vm,
      _self,
      names,
    ) =>
      vm.arrays.ofReferences(
        `[L${PACKAGE}/DiagnosticCommandInfo;`,
        vm.arrays.references(names).map((name) => commandInfo(vm, commandNamed(vm.strings.read(name)))),
      ),
    "executeDiagnosticCommand(Ljava/lang/String;)Ljava/lang/String;": execute,
  }),
  natives(`${PACKAGE}/HotSpotDiagnostic`, {
    "dumpHeap0(Ljava/lang/String;Z)V": (vm, _self, path, isLiveOnly) => {
      if (isLiveOnly) collectAndRetry(vm, DUMP_CAUSE);
      orIOException(() => dumpHeapToFile(vm, vm.strings.read(path)));
    },
  }),
];
