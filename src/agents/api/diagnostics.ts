/** The commands that `jcmd` would send. */

export interface DiagnosticCommand {
  /** Such as `GC.heap_info`. */
  readonly name: string;
  readonly description: string;
  /** Its named options. */
  readonly options: readonly { readonly name: string; readonly description: string }[];
}

export interface DiagnosticFunctions {
  getDiagnosticCommands(): DiagnosticCommand[];
  /** Gives what it prints. A line that cannot be run is `ILLEGAL_ARGUMENT`. One that collects is not for a callback. */
  runDiagnosticCommand(line: string): string;
}
