import type { CompileResult, WorkspaceFile } from "../../protocol/index.ts";
import type { Host } from "../host/host.ts";
import { sortInputs } from "./inputs.ts";
import { failure, toResult } from "./result.ts";
import { CompileService } from "./service.ts";

export { formatDiagnostic } from "./format.ts";

const SLICE_TICKS = 100_000;

export interface CompileOptions {
  /** For sources without a byte-order mark. The default is UTF-8. */
  readonly encoding?: string;
  /** Absolute paths in the host's files. */
  readonly classPath?: readonly string[];
  readonly enablePreview?: boolean;
}

/** Compiles the `.java` files once, in a VM of its own. It writes nothing to the host. */
export function compile(host: Host, files: readonly WorkspaceFile[], options: CompileOptions = {}): CompileResult {
  const { sources, errors } = sortInputs(files, options.encoding);
  if (errors.length > 0) return failure(errors);
  const service = new CompileService(host, { warmUp: false, enablePreview: options.enablePreview });
  service.submit({ sources, classPath: options.classPath ?? [] });
  while (service.run(SLICE_TICKS));
  // A library's Main-Class is not what the user means to run.
  return toResult({ ...service.takeResponse(), jarMainClasses: [] }, sources, [], service.release);
}
