import type { CompileRequest, CompileResult, Diagnostic, JavacCommand, JavacEvent } from "../../protocol/index.ts";
import { ImageError } from "../host/image-file-system.ts";
import { DEFAULT_RELEASE, type JavaRelease, NEWEST_RELEASE, withoutImage } from "../host/java-release.ts";
import { sortInputs } from "../javac/inputs.ts";
import { evidentNeed, mayNeedNewest, needBetween } from "../javac/release-need.ts";
import { failure } from "../javac/result.ts";
import { JavacVm } from "./javac-vm.ts";
import { failedEvent, type Surroundings } from "./surroundings.ts";

type Command<Type> = Extract<JavacCommand, { type: Type }>;

const unavailable = (message: string): Diagnostic => ({ severity: "error", code: "vitrine.release.missing", message });

/** The javac worker: compiles the debugger's expressions, then the newest request, on the release that each needs. */
export class JavacSession {
  private readonly surroundings: Surroundings<JavacEvent>;
  private readonly vms = new Map<JavaRelease, JavacVm>();
  private readonly expressions: Command<"compileExpression">[] = [];
  private images: Command<"start">["images"] = {};
  private waiting: CompileRequest | undefined;
  private toWarm: JavaRelease | undefined;
  private busy = false;

  constructor(surroundings: Surroundings<JavacEvent>) {
    this.surroundings = surroundings;
  }

  handle(command: JavacCommand): void {
    if (command.type === "start") this.images = command.images;
    else if (command.type === "warmUp") this.toWarm = command.release;
    else if (command.type === "compileExpression") this.expressions.push(command);
    else {
      if (this.waiting) this.surroundings.post({ type: "superseded", id: this.waiting.id });
      this.waiting = command;
    }
    if (this.busy) return;
    this.busy = true;
    this.surroundings.yieldThen(() => this.work().catch((error) => this.surroundings.post(failedEvent(error))));
  }

  /** After a failure it stays busy, and so does nothing more. */
  private async work(): Promise<void> {
    for (;;) {
      const { waiting, toWarm } = this;
      const expression = this.expressions.shift();
      if (expression) {
        const outcome = await (await this.vmOf(expression.release)).compileExpression(expression);
        this.surroundings.post({ type: "expressionCompiled", id: expression.id, outcome });
      } else if (waiting) {
        this.waiting = undefined;
        this.surroundings.post({ type: "compiled", id: waiting.id, result: await this.compile(waiting) });
      } else if (toWarm) {
        this.toWarm = undefined;
        if (this.images[toWarm] !== undefined) await this.vmOf(toWarm, true);
        this.surroundings.post({ type: "ready" });
      } else break;
    }
    this.busy = false;
  }

  private async vmOf(release: JavaRelease, ahead = false): Promise<JavacVm> {
    const { surroundings, vms } = this;
    const [known, url] = [vms.get(release), this.images[release]];
    if (known) return known;
    if (url === undefined) throw new ImageError(withoutImage(release));
    const image = await surroundings.loadImage(url, "javac", (event) => surroundings.post(event));
    // A request that is already here warms javac up as well as a sample would.
    const warmUp = ahead && this.waiting === undefined && this.expressions.length === 0;
    surroundings.post({ type: "progress", phase: "warmUp" });
    const vm = new JavacVm(image, release, warmUp, (callback) => surroundings.yieldThen(callback));
    await vm.settle();
    vms.set(release, vm);
    return vm;
  }

  private async compile({ files, tests, release: fixed, need: earlier }: CompileRequest): Promise<CompileResult> {
    const inputs = sortInputs(files);
    const need = fixed ? undefined : evidentNeed(inputs, earlier);
    const release = fixed ?? need?.release ?? DEFAULT_RELEASE;
    const chosen = { ...(release !== DEFAULT_RELEASE && { release }), ...(need && { need }) };
    const compileOn = async (vm: JavacVm): Promise<CompileResult> => {
      this.surroundings.post({ type: "progress", phase: "compile" });
      return vm.compile(inputs, new Set(tests));
    };
    if (inputs.errors.length > 0) return { ...failure(inputs.errors), ...chosen };
    if (this.images[release] === undefined) {
      return { ...failure([unavailable(`${need?.reason ?? ""} ${withoutImage(release)}`.trim())]), ...chosen };
    }
    const first = await compileOn(await this.vmOf(release));
    if (fixed || need || !mayNeedNewest(first)) return { ...first, ...chosen };

    const newest = await this.vmOf(NEWEST_RELEASE).catch((error) => {
      if (error instanceof ImageError) return error;
      throw error;
    });
    if (newest instanceof ImageError) {
      return { ...first, diagnostics: [...first.diagnostics, { ...unavailable(newest.message), severity: "note" }] };
    }
    const second = await compileOn(newest);
    const found = needBetween(first, second, inputs.sources);
    return found ? { ...second, release: found.release, need: found } : first;
  }
}
