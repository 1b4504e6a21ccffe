import { closeSync, openSync, writeFileSync } from "node:fs";
import { Vm } from "../vm-worker/index.ts";
import type { JavacCommand, RunCommand } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { nodeHost, processConsole } from "./host/node-host.ts";
import { javacPlan, runPlan } from "./launch-plan.ts";
import type { Mailbox } from "./mail.ts";
import { StandardInput } from "./standard-input.ts";

const sliceTicks = 100_000;

/** Runs a command to its end, and gives its exit status. */
export async function execute(command: RunCommand | JavacCommand, mailbox: Mailbox): Promise<number> {
  // Opened first, so that a bad path is found before the program has run for an hour.
  const stats = command.statsPath === undefined ? undefined : statsFile(command.statsPath);
  const machine = nodeHost({ console: processConsole(new StandardInput(mailbox)) });
  const { host, options, launch } =
    command.kind === "run" ? await runPlan(command, machine) : javacPlan(command, machine);
  const vm = new Vm({ host, options });
  vm.launch(launch);
  const status = runToExit(vm, mailbox);
  stats?.write(vm.stats());
  return status;
}

function runToExit(vm: Vm, mailbox: Mailbox): number {
  // A signal can arrive while a native reads input, and has to wait for the end of the slice.
  const signals: Parameters<Vm["signal"]>[0][] = [];
  mailbox.listen((message) => message.kind === "signal" && signals.push(message.name));
  mailbox.send({ kind: "started" });
  for (;;) {
    for (const name of signals.splice(0)) {
      mailbox.send({ kind: "signalTaken" });
      vm.signal(name);
    }
    const delivered = mailbox.delivered;
    const status = vm.run(sliceTicks);
    if (status.kind === "exited") return status.status;
    if (status.kind === "idle" && mailbox.delivered === delivered) mailbox.wait(status.wakeInMs);
    mailbox.deliver();
  }
}

function statsFile(path: string): { write(stats: object): void } {
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw new CommandError(`Cannot write --stats to ${path}: ${reasonOf(error)}.`);
    }
  };
  const descriptor = attempt(() => openSync(path, "w"));
  return {
    write(stats) {
      attempt(() => writeFileSync(descriptor, `${JSON.stringify(stats)}\n`));
      closeSync(descriptor);
    },
  };
}
