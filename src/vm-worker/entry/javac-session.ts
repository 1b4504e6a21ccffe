import type {
  CompileExpression,
  CompileResult,
  JavacCommand,
  JavacEvent,
  WorkspaceFile,
} from "../../protocol/index.ts";
import { MemoryFileSystem } from "../host/memory-file-system.ts";
import { sortInputs } from "../javac/inputs.ts";
import { failure } from "../javac/result.ts";
import { CompileService } from "../javac/service.ts";
import type { ServiceResponse } from "../javac/wire.ts";
import { type WorkspaceBuild, WorkspaceCompiler } from "../javac/workspace-compiler.ts";
import { Libraries } from "./libraries.ts";
import { memoryHost } from "./memory-host.ts";
import { Pacer } from "./pacer.ts";
import { failedEvent, type Surroundings } from "./surroundings.ts";

/** The javac worker: warms up, then compiles the debugger's expressions and the newest request. */
export class JavacSession {
  private readonly surroundings: Surroundings<JavacEvent>;
  private readonly pacer = new Pacer();
  private readonly files = new MemoryFileSystem();
  private readonly libraries = new Libraries(this.files, "/libraries");
  private readonly programClasses = new Libraries(this.files, "/program");
  private readonly compiler = new WorkspaceCompiler();
  private readonly expressions: CompileExpression[] = [];
  private service: CompileService | undefined;
  private waiting: { id: number; files: WorkspaceFile[]; tests?: string[] } | undefined;
  /** Takes the response to the request under way. */
  private finish: ((response: ServiceResponse) => void) | undefined;
  private busy = true;
  private ready = false;

  constructor(surroundings: Surroundings<JavacEvent>) {
    this.surroundings = surroundings;
  }

  handle(command: JavacCommand): void {
    if (command.type === "start") {
      this.start(command.imageUrl).catch((error) => this.surroundings.post(failedEvent(error)));
      return;
    }
    if (command.type === "compileExpression") {
      this.expressions.push(command);
    } else {
      if (this.waiting) this.surroundings.post({ type: "superseded", id: this.waiting.id });
      this.waiting = command;
    }
    if (!this.busy) this.schedule();
  }

  private async start(imageUrl: string): Promise<void> {
    const image = await this.surroundings.loadImage(imageUrl, "javac", (event) => this.surroundings.post(event));
    // A request that is already here warms javac up as well as a sample would.
    const warmUp = this.waiting === undefined && this.expressions.length === 0;
    this.surroundings.post({ type: "progress", phase: "warmUp" });
    this.service = new CompileService(memoryHost(this.files, image), { warmUp });
    this.schedule();
  }

  /** After a failure it stays busy, and so does nothing more. */
  private schedule(): void {
    this.busy = true;
    this.surroundings.yieldThen(() => {
      try {
        if (this.service && this.advance(this.service)) this.schedule();
        else this.busy = false;
      } catch (error) {
        this.surroundings.post(failedEvent(error));
      }
    });
  }

  /** Tells whether work is left. */
  private advance(service: CompileService): boolean {
    if (this.pacer.slice((ticks) => service.run(ticks))) return true;
    if (!this.ready) this.surroundings.post({ type: "ready" });
    this.ready = true;
    const { finish } = this;
    this.finish = undefined;
    finish?.(service.takeResponse());
    if (this.finish) return true;
    const expression = this.expressions.shift();
    if (expression) {
      this.submitExpression(service, expression);
      return true;
    }
    if (!this.waiting) return false;
    const { id, files, tests } = this.waiting;
    this.waiting = undefined;
    const inputs = sortInputs(files);
    if (inputs.errors.length > 0) {
      this.answer(id, failure(inputs.errors));
      return false;
    }
    this.surroundings.post({ type: "progress", phase: "compile" });
    const build = this.compiler.build(inputs, this.libraries.stage(inputs), new Set(tests));
    this.drive(service, id, build, build.next());
    return true;
  }

  private drive(
    service: CompileService,
    id: number,
    build: WorkspaceBuild,
    step: ReturnType<WorkspaceBuild["next"]>,
  ): void {
    if (step.done) {
      this.answer(id, step.value);
      return;
    }
    service.submit(step.value);
    this.finish = (response) => this.drive(service, id, build, build.next(this.libraries.finish(response)));
  }

  private submitExpression(service: CompileService, { id, source, frame, classPath }: CompileExpression): void {
    const staged = this.programClasses.stage({ classes: classPath.classes, jars: sortInputs(classPath.jars).jars });
    service.submit({ sources: [{ path: "Evaluation.java", text: source }], classPath: staged, frame });
    this.finish = (response) => {
      const { classes, problems } = this.programClasses.finish(response);
      // Its place is in a class that the user never wrote.
      const error = problems
        .at(0)
        ?.message.replace(/\n\s*location: .*\$\$Evaluation.*/, "")
        .replace(/\$this\d+/g, "this");
      this.surroundings.post({
        type: "expressionCompiled",
        id,
        outcome: error === undefined ? { classes } : { error },
      });
    };
  }

  private answer(id: number, result: CompileResult): void {
    this.surroundings.post({ type: "compiled", id, result });
  }
}
