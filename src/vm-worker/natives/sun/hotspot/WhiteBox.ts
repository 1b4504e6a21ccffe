// Binds WhiteBox's natives, under both of its names.

import type { Ref } from "../../../memory/layout.ts";
import { javaFramesOf } from "../../../runtime/frames.ts";
import { BOOT_LOADER } from "../../../runtime/java-class.ts";
import type { Method } from "../../../runtime/method.ts";
import type { Vm } from "../../../vm.ts";
import type { NativeFunction, NativeTable } from "../../native.ts";
import { compilerNatives } from "./compiler.ts";
import { heapNatives } from "./heap.ts";
import { nativeMemoryNatives } from "./native-memory.ts";
import { missingCommandField, parseCommandLine } from "./parser.ts";

const REGISTER = "registerNatives";

/** The names of the classes whose natives are bound. */
const registered = (vm: Vm): Set<string> => vm.saved("whiteBox.registered", () => new Set());

function obstacle(vm: Vm, { owner, name }: Method): string | undefined {
  const { unlockDiagnosticOptions, whiteBoxApi } = vm.options;
  if (!unlockDiagnosticOptions || !whiteBoxApi) return "run with -XX:+UnlockDiagnosticVMOptions -XX:+WhiteBoxAPI";
  if (owner.loader !== BOOT_LOADER) return "only a class of the boot loader can have it, as on -Xbootclasspath/a:";
  return name === REGISTER || registered(vm).has(owner.name) ? undefined : `${REGISTER}() has not bound it`;
}

function whiteBoxTable(packageName: string): NativeTable {
  const className = `${packageName}/WhiteBox`;
  const commandClass = `${packageName}/parser/DiagnosticCommand`;
  const parser = `parseCommandLine(Ljava/lang/String;[L${commandClass};)[Ljava/lang/Object;`;
  const members = Object.entries({
    ...heapNatives.functions,
    ...nativeMemoryNatives.functions,
    ...compilerNatives.functions,
    [parser]: (vm, _, line, commands) => parseCommandLine(vm, line as Ref, commands as Ref),
  } satisfies NativeTable["functions"]) as [string, NativeFunction][];

  const register = (vm: Vm): void => {
    const [{ method }] = javaFramesOf(vm, vm.thread);
    const { methods } = vm.classes.shapeOf(method.owner);
    const isDeclared = (member: string): boolean =>
      methods.some(({ name, descriptor, isNative }) => isNative && name + descriptor === member);
    const missingField = isDeclared(parser) ? missingCommandField(vm.loading.loadBoot(commandClass)) : undefined;
    const warn = (error: string, member: string, more = ""): void =>
      vm.print(1, `Warning: ${error} on register of ${method.owner.binaryName}::${member}${more}\n`);
    for (const [member] of members) if (!isDeclared(member)) warn("'NoSuchMethodError'", member);
    if (missingField === undefined) registered(vm).add(className);
    else warn("unexpected error", parser, ` (NoSuchFieldError: ${missingField}). All methods will be unregistered`);
  };

  // As with JNI, a class may declare any of them static.
  const statics = members.map(([member, native]): [string, NativeFunction] => [
    `static ${member}`,
    (vm, ...args) => native(vm, 0, ...args),
  ]);
  return {
    className,
    obstacle,
    functions: Object.fromEntries([...members, ...statics, [`static ${REGISTER}()V`, register]]),
  };
}

export const whiteBoxNatives = ["sun/hotspot", "jdk/test/whitebox"].map(whiteBoxTable);
