import { writeSync } from "node:fs";
import { ImageError } from "../vm-worker/host/image-file-system.ts";
import { VmFailure } from "../vm-worker/index.ts";
import type { ImportModule } from "./agents.ts";
import { execute } from "./execute.ts";
import { CommandError, LauncherError } from "./failure.ts";
import { Mailbox, type WorkerData } from "./mail.ts";

/** The status of a process that aborted, as HotSpot's does on a fatal error. */
const crashStatus = 134;

/** All that the VM's thread does. Gives the exit status. */
export function runCommand(data: WorkerData, importModule: ImportModule): Promise<number> {
  const { command } = data;
  const mailbox = new Mailbox(data);
  if (command.kind !== "explore") return execute(command, mailbox, importModule).catch(report);
  return import("./explore.ts").then(({ explore }) => explore(command, mailbox)).catch(report);
}

function report(error: unknown): number {
  const causes = [error];
  for (let last = error; last instanceof Error && last.cause !== undefined; last = last.cause) causes.push(last.cause);
  const explained = causes.find((cause) => cause instanceof CommandError || cause instanceof ImageError);
  if (explained) {
    writeSync(2, `${explained instanceof LauncherError ? "" : "vitrine: "}${explained.message}\n`);
    return 1;
  }
  const lines = causes.map((cause) => (cause instanceof VmFailure ? cause.message : ((cause as Error).stack ?? cause)));
  writeSync(2, `vitrine: the VM stopped: ${lines.join("\nCaused by: ")}\n`);
  return crashStatus;
}
