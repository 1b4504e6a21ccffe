import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { GENERATED } from "../project/folders.ts";
import { resolvePath, writeFile } from "../vm-worker/host/files.ts";
import type { Host } from "../vm-worker/host/host.ts";
import { MemoryFileSystem } from "../vm-worker/host/memory-file-system.ts";
import { MountTable } from "../vm-worker/host/mount-table.ts";
import { compile, formatDiagnostic } from "../vm-worker/javac/index.ts";
import type { VmOptions } from "../vm-worker/options.ts";
import type { SourceProgram } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { toHostPath, toVmPath } from "./host/paths.ts";
import type { LaunchPlan } from "./launch-plan.ts";

/** The compiled classes exist only in memory, mounted here. */
const classesFolder = "/vitrine-classes";

/** Compiles `File.java` in a VM of its own, and plans the run of what it holds. */
export function compileSource(program: SourceProgram, options: Partial<VmOptions>, host: Host): LaunchPlan {
  const { name, args, encoding } = program;
  // "replacement" stands for the encodings that the Encoding Standard knows, but will not decode.
  if (encoding !== undefined && (normalizeEncoding(encoding) ?? "replacement") === "replacement") {
    throw new CommandError(`--encoding ${encoding}: unknown encoding. Some names are windows-1252, GBK and Shift_JIS.`);
  }
  // javac takes only names that end in .java, and a script need not have one.
  const files = [{ path: toVmPath(name.replace(/(\.java)?$/i, ".java")), content: readSource(name, host) }];
  const classPath = options.classPath || ".";
  const entries = [...(options.bootClassPath ?? []), ...classPath.split(":")].map((entry) =>
    resolvePath(host.workingDirectory, entry),
  );
  const result = compile(host, files, { encoding, classPath: entries });

  // Like `java File.java`, a compile that succeeds is silent.
  if (!result.success) {
    const text = result.diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, files, encoding)).join("");
    host.console.write(2, new TextEncoder().encode(text));
    throw new CommandError(`${name} did not compile.`);
  }
  const [main] = result.mainClasses;
  if (main === undefined) throw new CommandError(`${name} has no method public static void main(String[] args).`);

  const classes = new MemoryFileSystem({ device: 0x7603n });
  for (const { name, bytes } of result.classes) {
    writeFile(classes, `${classesFolder}/${name.replaceAll(".", "/")}.class`, bytes);
  }
  for (const { path, content } of result.generated ?? []) {
    writeFile(classes, `${classesFolder}/${path.slice(GENERATED.length)}`, content);
  }
  const withClasses = new MountTable(host.files, { [classesFolder]: classes.freeze() });
  return {
    host: Object.create(host, { files: { value: withClasses } }),
    options: {
      ...options,
      classPath: `${classesFolder}:${classPath}`,
      properties: { "jdk.launcher.sourcefile": name, ...options.properties },
    },
    launch: { mode: "class", name: main, args },
  };
}

function readSource(name: string, { workingDirectory }: Host): Uint8Array {
  try {
    return readFileSync(resolve(toHostPath(workingDirectory), name));
  } catch (error) {
    throw new CommandError(`Cannot read ${name}: ${reasonOf(error)}.`);
  }
}
