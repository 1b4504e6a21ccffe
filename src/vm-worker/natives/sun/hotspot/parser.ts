import { ArgumentError, type ArgumentSpec, isArgumentType, parseArguments } from "../../../diagnostics/arguments.ts";
import type { Ref } from "../../../memory/layout.ts";
import type { JavaClass } from "../../../runtime/java-class.ts";
import { langError, nonNull } from "../../../runtime/requests.ts";
import type { Vm } from "../../../vm.ts";

const TEXT = /^Ljava\/lang\/String;$/;
const FIELDS = { name: TEXT, type: /^L/, mandatory: /^Z$/, defaultValue: TEXT };

/** A user's own `DiagnosticCommand` may lack a field that the VM reads. */
export function missingCommandField({ binaryName, fields }: JavaClass): string | undefined {
  const missing = Object.entries(FIELDS).find(
    ([name, type]) => !fields.some((field) => field.name === name && !field.isStatic && type.test(field.descriptor)),
  );
  return missing && `${binaryName}.${missing[0]}`;
}

function specOf({ objects, strings, loading }: Vm, command: Ref): ArgumentSpec {
  const name = strings.read(nonNull(objects.getReference(nonNull(command), "name")));
  const constant = nonNull(objects.getReference(command, "type"));
  const isEnum = objects.classOf(constant).isSubclassOf(loading.loadBoot("java/lang/Enum"));
  const type = isEnum ? strings.read(objects.getReference(constant, "name")) : "";
  if (!isArgumentType(type)) throw new ArgumentError(`The argument '${name}' has a type that is not known.`);
  const defaultValue = strings.readOrUndefined(objects.getReference(command, "defaultValue"));
  return { name, type, isMandatory: objects.getBoolean(command, "mandatory"), defaultValue };
}

export function parseCommandLine(vm: Vm, line: Ref, commands: Ref): Ref {
  try {
    const specs = vm.arrays.references(nonNull(commands)).map((command) => specOf(vm, command));
    const values = parseArguments(vm.strings.read(nonNull(line)), specs);
    const texts = specs.flatMap(({ name }) => [name, String(values[name])]);
    return vm.arrays.ofReferences(
      "[Ljava/lang/Object;",
      texts.map((text) => vm.strings.create(text)),
    );
  } catch (error) {
    throw error instanceof ArgumentError ? langError("IllegalArgumentException", error.message) : error;
  }
}
