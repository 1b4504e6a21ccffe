import { isatty } from "node:tty";
import { LaunchFailure, search } from "../vm-worker/exploring/search.ts";
import type { Console } from "../vm-worker/host/host.ts";
import type { ExploreCommand } from "./arguments.ts";
import { formatResult } from "./explore-report.ts";
import { LauncherError } from "./failure.ts";
import { nodeHost, processConsole } from "./host/node-host.ts";
import { runPlan } from "./launch-plan.ts";
import type { Mailbox } from "./mail.ts";
import { StandardInput } from "./standard-input.ts";

const CLEAR_LINE = "\r\x1b[K";

/** `vitrine explore`. Gives the exit status. */
export async function explore(command: ExploreCommand, mailbox: Mailbox): Promise<number> {
  const console = processConsole(new StandardInput(mailbox));
  const print = (stream: 1 | 2, text: string): void => console.write(stream, Buffer.from(text));
  const showProgress = (text: string): unknown => isatty(2) && print(2, CLEAR_LINE + text);
  const plan = await runPlan(command, (release) => nodeHost({ console, release }));
  let typed: Uint8Array | undefined;
  const input = (): Uint8Array => {
    if (typed === undefined && isatty(0)) print(2, "\nThe program reads input. Type all of it, and then Ctrl+D.\n");
    typed ??= readAll(console, mailbox);
    return typed;
  };
  try {
    const result = search({ ...plan, input }, command.settings, ({ tried, switches }) =>
      showProgress(switches === undefined ? `Schedules tried: ${tried}` : `One fails. Switches left: ${switches}`),
    );
    showProgress("");
    print(1, formatResult(result));
    return result.finding ? 1 : 0;
  } catch (error) {
    throw error instanceof LaunchFailure ? new LauncherError(error.message) : error;
  }
}

function readAll(console: Console, mailbox: Mailbox): Uint8Array {
  const parts: Uint8Array[] = [];
  for (let count = console.available(); count >= 0; count = console.available()) {
    const part = new Uint8Array(count);
    if (count === 0) mailbox.wait();
    else parts.push(part.subarray(0, console.read(part)));
  }
  return Buffer.concat(parts);
}
