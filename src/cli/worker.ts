// The start of the VM's thread.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { ImageError } from "../vm-worker/host/image-file-system.ts";
import { VmFailure } from "../vm-worker/index.ts";
import { execute } from "./execute.ts";
import { CommandError } from "./failure.ts";
import { Mailbox, type WorkerData } from "./mail.ts";

/** The status of a process that aborted, as HotSpot's does on a fatal error. */
const crashStatus = 134;

function report(error: unknown): number {
  if (error instanceof CommandError || error instanceof ImageError) {
    writeSync(2, `vitrine: ${error.message}\n`);
    return 1;
  }
  const lines: string[] = [];
  for (let cause = error; cause !== undefined; cause = cause instanceof Error ? cause.cause : undefined) {
    lines.push(cause instanceof VmFailure ? cause.message : String((cause as Error).stack ?? cause));
  }
  writeSync(2, `vitrine: the VM stopped: ${lines.join("\nCaused by: ")}\n`);
  return crashStatus;
}

const data: WorkerData = workerData;
const mailbox = new Mailbox(data);
let status: number;
try {
  status = execute(data.command, mailbox);
} catch (error) {
  status = report(error);
}
mailbox.send({ kind: "exited", status });
