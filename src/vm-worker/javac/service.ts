import { Cursor } from "../../classfile/cursor.ts";
import type { Console, Host } from "../host/host.ts";
import { vitrineClasses } from "../host/image-file-system.ts";
import { InputQueue } from "../host/input-queue.ts";
import type { JavaRelease } from "../host/java-release.ts";
import { Vm } from "../vm.ts";
import { concatBytes, decodeResponse, encodeRequest, type ServiceRequest, type ServiceResponse } from "./wire.ts";

/** The same as in `java/javac.args`. */
const EXPORTED_PACKAGES = ["api", "code", "comp", "resources", "tree", "util"];

/** Long chains of `+` and `else if` make javac recurse deeply. */
const STACK_BYTES = 16 * 1024 * 1024;

/** A VM that runs the compile service. It takes the host's files, and has a console of its own. */
export class CompileService {
  private readonly vm: Vm;
  private readonly input = new InputQueue();
  private readonly written: Record<1 | 2, Uint8Array[]> = { 1: [], 2: [] };

  /** `warmUp` has it compile a sample first, so that the first request finds javac loaded. */
  constructor(host: Host, { warmUp, enablePreview }: { warmUp: boolean; enablePreview?: boolean }) {
    const console: Console = {
      write: (stream, bytes) => void this.written[stream].push(bytes.slice()),
      read: (into) => this.input.read(into),
      available: () => this.input.available(),
    };
    const exports = EXPORTED_PACKAGES.map((name, index) => [
      `jdk.module.addexports.${index}`,
      `jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`,
    ]);
    this.vm = new Vm({
      host: Object.create(host, { console: { value: console } }),
      options: {
        compilation: "mixed",
        classPath: vitrineClasses,
        stackBytes: STACK_BYTES,
        properties: { ...Object.fromEntries(exports), ...(enablePreview && { "vitrine.preview": "true" }) },
      },
    });
    this.vm.launch({ mode: "class", name: "vitrine.javac.CompileService", args: warmUp ? ["--warm-up"] : [] });
  }

  get release(): JavaRelease {
    return this.vm.release.feature;
  }

  /** One at a time: take each response before the next request. */
  submit(request: ServiceRequest): void {
    this.input.push(encodeRequest(request));
  }

  /** Runs one slice, and tells whether work is left. */
  run(maxTicks: number): boolean {
    const status = this.vm.run(maxTicks, true);
    if (status.kind === "exited") {
      const reason = new TextDecoder().decode(concatBytes(this.written[2]));
      throw new Error(`The compiler ended with status ${status.status}. ${reason}`.trim());
    }
    return !(status.kind === "idle" && status.wantsInput);
  }

  /** Once `run` has no work left after a request. */
  takeResponse(): ServiceResponse {
    const response = decodeResponse(new Cursor(concatBytes(this.written[1].splice(0))));
    const message = new TextDecoder().decode(concatBytes(this.written[2].splice(0))).trim();
    const printed = {
      severity: "note",
      code: "vitrine.processor.output",
      path: "",
      start: -1,
      end: -1,
      caret: -1,
    } as const;
    // Without a processor, it is javac's own word on something that the response reports.
    if (message && response.generated) response.problems.push({ ...printed, message });
    return response;
  }
}
