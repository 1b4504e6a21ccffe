import { expandClassPath } from "../vm-worker/host/class-path.ts";
import { ErrnoError } from "../vm-worker/host/file-system.ts";
import { readRange, resolvePath } from "../vm-worker/host/files.ts";
import type { Host } from "../vm-worker/host/host.ts";
import { shippedClasses } from "../vm-worker/host/image-file-system.ts";
import { DEFAULT_RELEASE, type JavaRelease } from "../vm-worker/host/java-release.ts";
import type { Launch, VmOptions } from "../vm-worker/options.ts";
import type { JavacCommand, RunCommand } from "./arguments.ts";
import { endRecord, releaseOfProgram } from "./class-release.ts";
import { LauncherError } from "./failure.ts";
import { toVmClassPath } from "./host/paths.ts";

/** All that a VM needs to start. Making one is the work that the `java` and `javac` launchers do in C. */
export interface LaunchPlan {
  readonly host: Host;
  readonly options: Partial<VmOptions>;
  readonly launch: Launch;
}

/** The machine, with a release's class library. */
export type HostOn = (release: JavaRelease) => Host;

export async function runPlan(
  { options, program, release }: Pick<RunCommand, "options" | "program" | "release">,
  hostOn: HostOn,
): Promise<LaunchPlan> {
  const host = hostOn(release ?? DEFAULT_RELEASE);
  const plan = (launch: Launch, classPath: string): LaunchPlan => {
    const all = { ...options, classPath };
    const needed = release ?? releaseOfProgram(launch, all, host);
    return { host: needed === (release ?? DEFAULT_RELEASE) ? host : hostOn(needed), options: all, launch };
  };
  if (program.mode === "jar") {
    const name = toVmClassPath(program.name);
    checkJar(name, host);
    return plan({ ...program, name }, name);
  }
  const usual = program.mode === "module" ? "" : ".";
  const classPath = classPathOf(options.classPath ?? host.environment.CLASSPATH ?? usual, host);
  if (program.mode !== "source") return plan(program, classPath);
  // Loaded late, so that other runs do not set up the compile driver and its tables of encodings.
  const { compileSource } = await import("./source-program.ts");
  return compileSource(program, { ...options, classPath }, release, hostOn);
}

export function javacPlan({ options, args }: JavacCommand, host: Host): LaunchPlan {
  const withShipped = (typed: string): string => `${classPathOf(typed, host)}:${shippedClasses}`;
  const properties = {
    // With these, javac's default class path is the user's, and not the one that it runs on.
    "application.home": host.javaHome,
    "env.class.path": withShipped(host.environment.CLASSPATH ?? "."),
    ...options.properties,
  };
  const expanded = args.map((argument, index) => {
    if (["-cp", "-classpath", "--class-path"].includes(args[index - 1])) return withShipped(argument);
    return argument.replace(/(?<=^--class-path=).*/s, withShipped);
  });
  return {
    host,
    options: { ...options, properties },
    launch: { mode: "module", name: "jdk.compiler/com.sun.tools.javac.Main", args: expanded },
  };
}

/** The library's own message for a JAR that is missing or is no zip says only that "an unexpected error occurred". */
function checkJar(name: string, { files, workingDirectory }: Host): void {
  let tail: Uint8Array;
  try {
    const file = files.open(resolvePath(workingDirectory, name), { read: true });
    tail = readRange(file, Math.max(0, file.stat().size - endRecord.within), endRecord.within);
    file.close();
  } catch (error) {
    throw error instanceof ErrnoError ? new LauncherError(`Error: Unable to access jarfile ${name}`) : error;
  }
  if (!Buffer.from(tail).includes(endRecord.signature)) {
    throw new LauncherError(`Error: Invalid or corrupt jarfile ${name}`);
  }
}

function classPathOf(typed: string, host: Host): string {
  return expandClassPath(toVmClassPath(typed), host);
}
