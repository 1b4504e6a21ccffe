import type { CompileResult } from "../../protocol/index.ts";
import type { JavaRelease } from "../host/java-release.ts";
import { IncrementalCompiler } from "./incremental.ts";
import type { Inputs } from "./inputs.ts";
import { mainClassesIn } from "./jar-mains.ts";
import { toResult } from "./result.ts";
import type { ServiceRequest, ServiceResponse } from "./wire.ts";

export type WorkspaceBuild = Generator<ServiceRequest, CompileResult, ServiceResponse>;

/** Compiles a program with its tests or, where only those have errors, without them. */
export class WorkspaceCompiler {
  private readonly whole = new IncrementalCompiler();
  private readonly program = new IncrementalCompiler();
  private readonly release: JavaRelease;

  constructor(release: JavaRelease) {
    this.release = release;
  }

  *build({ sources, classes, jars }: Inputs, classPath: readonly string[], tests: ReadonlySet<string>): WorkspaceBuild {
    let result = toResult(yield* this.whole.build(sources, classPath), sources, classes, this.release);
    const errors = result.diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length > 0 && errors.every(({ path }) => tests.has(path ?? ""))) {
      const own = sources.filter(({ path }) => !tests.has(path));
      const alone = toResult(yield* this.program.build(own, classPath), own, classes, this.release);
      result = { ...alone, withoutTests: true, diagnostics: [...alone.diagnostics, ...errors] };
    }
    if (tests.size > 0) {
      // A project's JARs are its libraries, whatever their manifests say.
      const own = new Set(result.classes.map(({ name }) => name));
      return { ...result, mainClasses: result.mainClasses.filter((name) => own.has(name)) };
    }
    if (!result.success || result.mainClasses.length > 0) return result;
    // Only where there is no other: a library is full of main methods that nobody means to run.
    const dropped = jars.filter(({ path }) => !path.startsWith(".vitrine/"));
    return { ...result, mainClasses: dropped.flatMap(({ content }) => mainClassesIn(content, this.release)) };
  }
}
