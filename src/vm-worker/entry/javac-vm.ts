import type { CompileExpression, CompileResult, ExpressionCompiled } from "../../protocol/index.ts";
import type { FileSystem } from "../host/file-system.ts";
import type { JavaRelease } from "../host/java-release.ts";
import { MemoryFileSystem } from "../host/memory-file-system.ts";
import { type Inputs, sortInputs } from "../javac/inputs.ts";
import { CompileService } from "../javac/service.ts";
import type { ServiceRequest, ServiceResponse } from "../javac/wire.ts";
import { WorkspaceCompiler } from "../javac/workspace-compiler.ts";
import { Libraries } from "./libraries.ts";
import { memoryHost } from "./memory-host.ts";
import { Pacer } from "./pacer.ts";

/** One release's javac, which stays warm. It does one thing at a time, and `settle` first. */
export class JavacVm {
  private readonly pacer = new Pacer();
  private readonly files = new MemoryFileSystem();
  private readonly libraries = new Libraries(this.files, "/libraries");
  private readonly programClasses = new Libraries(this.files, "/program");
  private readonly service: CompileService;
  private readonly compiler: WorkspaceCompiler;
  private readonly yieldThen: (callback: () => void) => void;

  constructor(image: FileSystem, release: JavaRelease, warmUp: boolean, yieldThen: JavacVm["yieldThen"]) {
    this.service = new CompileService(memoryHost(this.files, image), { warmUp });
    this.compiler = new WorkspaceCompiler(release);
    this.yieldThen = yieldThen;
  }

  /** Runs until javac waits for a request. */
  async settle(): Promise<void> {
    do await new Promise<void>((resolve) => this.yieldThen(resolve));
    while (this.pacer.slice((ticks) => this.service.run(ticks)));
  }

  async compile(inputs: Inputs, tests: ReadonlySet<string>): Promise<CompileResult> {
    const build = this.compiler.build(inputs, this.libraries.stage(inputs), tests);
    let step = build.next();
    while (!step.done) step = build.next(this.libraries.finish(await this.ask(step.value)));
    return step.value;
  }

  async compileExpression({ source, frame, classPath }: CompileExpression): Promise<ExpressionCompiled["outcome"]> {
    const staged = this.programClasses.stage({ classes: classPath.classes, jars: sortInputs(classPath.jars).jars });
    const response = await this.ask({ sources: [{ path: "Evaluation.java", text: source }], classPath: staged, frame });
    const { classes, problems } = this.programClasses.finish(response);
    // Its place is in a class that the user never wrote.
    const error = problems
      .at(0)
      ?.message.replace(/\n\s*location: .*\$\$Evaluation.*/, "")
      .replace(/\$this\d+/g, "this");
    return error === undefined ? { classes } : { error };
  }

  private async ask(request: ServiceRequest): Promise<ServiceResponse> {
    this.service.submit(request);
    await this.settle();
    return this.service.takeResponse();
  }
}
