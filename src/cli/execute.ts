import { closeSync, openSync, writeFileSync } from "node:fs";
import { Pacer } from "../vm-worker/entry/pacer.ts";
import { type RunStatus, Vm } from "../vm-worker/index.ts";
import type { VmStats } from "../vm-worker/vm.ts";
import type { ImportModule } from "./agents.ts";
import type { JavacCommand, RunCommand } from "./arguments.ts";
import { CommandError, reasonOf } from "./failure.ts";
import { nodeHost, processConsole } from "./host/node-host.ts";
import { javacPlan, type LaunchPlan, runPlan } from "./launch-plan.ts";
import type { Mailbox, ToVm } from "./mail.ts";
import { StandardInput } from "./standard-input.ts";

/** Imported late: a run that nobody watches does not load the agents. */
const agents = () => import("./agents.ts");

/** Runs a command to its end, and gives its exit status. */
export async function execute(
  command: RunCommand | JavacCommand,
  mailbox: Mailbox,
  importModule: ImportModule,
): Promise<number> {
  // These come first, so that a bad path is found before anything has compiled or run.
  const stats = command.statsPath === undefined ? undefined : statsFile(command.statsPath);
  const found = command.agents.length > 0 ? await (await agents()).findAgents(command.agents, importModule) : [];

  const console = processConsole(new StandardInput(mailbox));
  let counts: VmStats | undefined;
  const perform = async (plan: LaunchPlan): Promise<number> => {
    const vm = new Vm({ host: plan.host, options: plan.options });
    let tooling = found.length > 0 ? (await agents()).attachAgents(vm, found) : undefined;
    vm.launch(plan.launch);
    try {
      const status = await runToExit(vm, mailbox, async () => {
        tooling ??= (await agents()).attachAgents(vm, []);
        tooling.requestDataDump();
      });
      counts = stats && vm.stats();
      return tooling?.exitStatus ?? status;
    } finally {
      // After a crash, the end of a trace is the part that matters.
      tooling?.flush();
    }
  };
  const status =
    command.kind === "run"
      ? await perform(await runPlan(command, (release) => nodeHost({ release, console })))
      : await (await import("./javac-release.ts")).compileOnFittingRelease(command, console, (release, console) =>
          perform(javacPlan(command, nodeHost({ release, console }))),
        );
  if (counts) stats?.write(counts);
  return status;
}

async function runToExit(vm: Vm, mailbox: Mailbox, dump: () => Promise<void>): Promise<number> {
  // A signal can arrive while a native reads input, and has to wait for the end of the slice.
  const pending: Extract<ToVm, { kind: "signal" | "dump" }>[] = [];
  mailbox.listen((message) => (message.kind === "signal" || message.kind === "dump") && pending.push(message));
  mailbox.send({ kind: "started" });
  // A slice must end soon for a signal to be heard.
  const pacer = new Pacer();
  for (;;) {
    for (const message of pending.splice(0)) {
      if (message.kind === "dump") {
        await dump();
      } else if (!vm.paused) {
        // While an agent holds every thread no shutdown hook can run, so the main thread is left to end the process.
        mailbox.send({ kind: "signalTaken" });
        vm.signal(message.name);
      }
    }
    const delivered = mailbox.delivered;
    let status = { kind: "running" } as RunStatus;
    pacer.slice((ticks) => {
      status = vm.run(ticks, true);
      return status.kind === "running";
    });
    if (status.kind === "exited") return status.status;
    if (status.kind !== "running" && mailbox.delivered === delivered) {
      mailbox.wait(status.kind === "idle" ? status.wakeInMs : undefined);
    }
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
