import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { GENERATED } from "../project/folders.ts";
import type { CompileResult, WorkspaceFile } from "../protocol/index.ts";
import { resolvePath, writeFile } from "../vm-worker/host/files.ts";
import type { Host } from "../vm-worker/host/host.ts";
import { DEFAULT_RELEASE, type JavaRelease, NEWEST_RELEASE, withoutImage } from "../vm-worker/host/java-release.ts";
import { MemoryFileSystem } from "../vm-worker/host/memory-file-system.ts";
import { MountTable } from "../vm-worker/host/mount-table.ts";
import { compile, formatDiagnostic } from "../vm-worker/javac/index.ts";
import { isMeantForNewest, needsNewestRelease } from "../vm-worker/javac/release-choice.ts";
import { decodeSource } from "../vm-worker/javac/source-text.ts";
import type { VmOptions } from "../vm-worker/options.ts";
import type { SourceProgram } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { hasImage } from "./host/node-image.ts";
import { toHostPath, toVmPath } from "./host/paths.ts";
import type { HostOn, LaunchPlan } from "./launch-plan.ts";
import { filesNamedBy } from "./source-tree.ts";

/** The compiled classes exist only in memory, mounted here. */
const classesFolder = "/vitrine-classes";

interface Attempt {
  readonly host: Host;
  readonly files: readonly WorkspaceFile[];
  readonly result: CompileResult;
}

/** Compiles `File.java` in a VM of its own, and plans the run of what it holds. */
export function compileSource(
  program: SourceProgram,
  options: Partial<VmOptions>,
  release: JavaRelease | undefined,
  hostOn: HostOn,
): LaunchPlan {
  const { name, args, encoding } = program;
  // "replacement" stands for the encodings that the Encoding Standard knows, but will not decode.
  if (encoding !== undefined && (normalizeEncoding(encoding) ?? "replacement") === "replacement") {
    throw new CommandError(`--encoding ${encoding}: unknown encoding. Some names are windows-1252, GBK and Shift_JIS.`);
  }
  const classPath = options.classPath || ".";
  const compileOn = (each: JavaRelease): Attempt => {
    const host = hostOn(each);
    const files = sourceFiles(program, each, host);
    const entries = [...(options.bootClassPath ?? []), ...classPath.split(":")].map((entry) =>
      resolvePath(host.workingDirectory, entry),
    );
    return {
      host,
      files,
      result: compile(host, files, { encoding, classPath: entries, enablePreview: options.enablePreview }),
    };
  };
  const [first] = sourceFiles(program, DEFAULT_RELEASE, hostOn(DEFAULT_RELEASE));
  const { host, files, result } = release ? compileOn(release) : onFittingRelease(textOf(first, encoding), compileOn);

  // Like `java File.java`, a compile that succeeds is silent.
  if (!result.success) {
    const text = result.diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, files, encoding)).join("");
    host.console.write(2, new TextEncoder().encode(text));
    const lacksNewest =
      !hasImage(NEWEST_RELEASE) && result.diagnostics.some(({ hint }) => hint?.includes("needs Java"));
    throw new CommandError(`${name} did not compile.${lacksNewest ? ` ${withoutImage(NEWEST_RELEASE)}` : ""}`);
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

function onFittingRelease(text: string, compileOn: (release: JavaRelease) => Attempt): Attempt {
  if (!hasImage(NEWEST_RELEASE)) return compileOn(DEFAULT_RELEASE);
  if (needsNewestRelease(text)) return compileOn(NEWEST_RELEASE);
  const places = ({ result }: Attempt): string[] =>
    result.diagnostics.flatMap(({ severity, path, range }) =>
      severity === "error" ? `${path}:${range?.caret.line}` : [],
    );
  const usual = compileOn(DEFAULT_RELEASE);
  if (usual.result.success) return usual;
  const newest = compileOn(NEWEST_RELEASE);
  return isMeantForNewest(places(usual), places(newest)) ? newest : usual;
}

/** The program's file, and then those that the release's launcher would find for it. */
function sourceFiles({ name, encoding }: SourceProgram, release: JavaRelease, host: Host): WorkspaceFile[] {
  // javac takes only names that end in .java, and a script need not have one.
  const files = [{ path: toVmPath(name.replace(/(\.java)?$/i, ".java")), content: readSource(name, host) }];
  if (release === DEFAULT_RELEASE || !/\.java$/i.test(name)) return files;
  const cwd = toHostPath(host.workingDirectory);
  const seen = new Set([resolve(cwd, name)]);
  for (const file of files) {
    for (const path of filesNamedBy(toHostPath(file.path), textOf(file, encoding), cwd)) {
      if (!seen.has(resolve(cwd, path))) files.push({ path: toVmPath(path), content: readSource(path, host) });
      seen.add(resolve(cwd, path));
    }
  }
  return files;
}

/** Empty for bytes that are no text, which the compile then reports. */
function textOf(file: WorkspaceFile, encoding: string | undefined): string {
  const source = decodeSource(file, encoding);
  return "text" in source ? source.text : "";
}

function readSource(name: string, { workingDirectory }: Host): Uint8Array {
  try {
    return readFileSync(resolve(toHostPath(workingDirectory), name));
  } catch (error) {
    throw new CommandError(`Cannot read ${name}: ${reasonOf(error)}.`);
  }
}
