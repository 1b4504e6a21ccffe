import { NORMAL_ENTRY, type Task } from "../compiler/types.ts";
import { type Command, CommandError, defineCommand, toggle } from "./command.ts";
import { flagAsOption, type VmFlag, vmFlags } from "./flags.ts";
import { printLoaders } from "./loader-tree.ts";
import { nativeMemoryReport, SCALES, type Scale } from "./native-memory-report.ts";
import { asText } from "./text.ts";
import { printThreads } from "./thread-print.ts";

const FLAG_TYPES: Readonly<Record<string, string>> = { boolean: "bool", number: "intx", string: "ccstr" };

function flagLine({ name, value, origin }: VmFlag): string {
  const text = String(value).replaceAll("\n", " ");
  return `${FLAG_TYPES[typeof value].padStart(9)} ${name.padEnd(40)} = ${text.padEnd(30)} {product} {${origin}}`;
}

function scaleOf(text: string): Scale {
  const scale = text
    .toUpperCase()
    .replace(/^[KMG]$/, "$&B")
    .replace(/^1$/, "B");
  if (!Object.hasOwn(SCALES, scale))
    throw new CommandError(`The argument 'scale' must be B, KB, MB or GB, not '${text}'.`);
  return scale as Scale;
}

function loopOf({ entryBci }: Task): string {
  return entryBci === NORMAL_ENTRY ? "" : ` @ ${entryBci}`;
}

function queueLines(title: string, tasks: readonly Task[]): string[] {
  const lines = tasks.map((task) => {
    const { method, level } = task;
    const name = `${method.owner.binaryName}::${method.name}${loopOf(task)}`;
    return `${loopOf(task) ? "%" : " "}     ${level}       ${name} (${method.original.code?.bytecode.length ?? 0} bytes)`;
  });
  return [`${title} compile queue:`, ...(lines.length > 0 ? lines : ["Empty"]), ""];
}

export const VM_COMMANDS: readonly Command[] = [
  defineCommand(
    {
      name: "Compiler.codelist",
      description: "Print all compiled code: its id, its level, its state (0 is in use), its method and its size.",
      impact: "Low",
      parameters: [],
    },
    ({ vm }) =>
      asText(
        vm.compiler
          .units()
          .sort((left, right) => left.id - right.id)
          .map((unit) => {
            const { id, level, method, bytes } = unit;
            return `${id} ${level} 0 ${method.owner.binaryName}.${method.name}${method.descriptor}${loopOf(unit)} [${bytes} bytes]`;
          }),
      ),
  ),
  defineCommand(
    {
      name: "Compiler.queue",
      description: "Print the methods that wait to be compiled.",
      impact: "Low",
      parameters: [],
    },
    ({ vm: { compiler } }) =>
      asText([
        // A compilation ends before anything else runs.
        "Current compiles: ",
        "",
        ...queueLines(
          "C1",
          compiler.queue.filter(({ level }) => level < 4),
        ),
        ...queueLines(
          "C2",
          compiler.queue.filter(({ level }) => level === 4),
        ),
      ]),
  ),
  defineCommand(
    {
      name: "Thread.print",
      description: "Print each thread's state, stack and locks, and any deadlock.",
      impact: "Medium: it grows with the threads, and -l walks the heap.",
      parameters: [
        toggle("-l", "Also list the locks of java.util.concurrent"),
        toggle("-e", "Also tell how often each thread has blocked and waited"),
      ],
    },
    ({ vm }, values) => printThreads(vm, { withSynchronizers: values["-l"], withCounts: values["-e"] }),
  ),
  defineCommand(
    {
      name: "VM.classloaders",
      description: "Print the class loaders as a tree.",
      impact: "Low",
      parameters: [
        toggle("show-classes", "List each loader's classes"),
        toggle("verbose", "Give each loader's address"),
        { name: "fold", type: "BOOLEAN", defaultValue: "true", description: "Show loaders that are alike as one" },
      ],
    },
    ({ vm }, values) =>
      printLoaders(vm, { showsClasses: values["show-classes"], isVerbose: values.verbose, folds: values.fold }),
  ),
  defineCommand(
    {
      name: "VM.flags",
      description: "Print the flags that were given or worked out.",
      impact: "Low",
      parameters: [toggle("-all", "Print every flag, with its origin")],
    },
    ({ vm }, values) => {
      const flags = vmFlags(vm);
      if (values["-all"]) return asText(["[Global flags]", ...flags.map(flagLine)]);
      return asText([flags.flatMap((flag) => (flag.origin === "default" ? [] : flagAsOption(flag))).join(" ")]);
    },
  ),
  defineCommand(
    {
      name: "VM.native_memory",
      description: "Print the VM's memory by category. It needs -XX:NativeMemoryTracking.",
      impact: "Low",
      parameters: [
        toggle("summary", "The totals, which are also the default"),
        toggle("detail", "Also the address ranges, and what takes the blocks"),
        { name: "scale", type: "STRING", defaultValue: "KB", description: "B, KB, MB or GB" },
      ],
    },
    ({ vm }, { summary, detail, scale }) => {
      if (summary && detail) throw new CommandError("Give either 'summary' or 'detail'.");
      return nativeMemoryReport(vm, detail ? "detail" : "summary", scaleOf(scale));
    },
  ),
];
