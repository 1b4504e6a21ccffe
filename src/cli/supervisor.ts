import { writeSync } from "node:fs";
import { MessageChannel, Worker } from "node:worker_threads";
import { workerScript } from "./installation.ts";
import { type FromVm, type SignalName, sendToVm, type ToVm, type WorkerData } from "./mail.ts";

/** A VM that takes longer to notice a signal is stuck in a system call, such as a write that nobody reads. */
const signalPatienceMs = 3000;

/** Runs a command in a worker thread, passes signals and standard input on to it, and gives its exit status. */
export function supervise(command: WorkerData["command"]): Promise<number> {
  const { port1: port, port2 } = new MessageChannel();
  const sent = new Int32Array(new SharedArrayBuffer(4));
  const send = (message: ToVm) => sendToVm(port, sent, message);
  const worker = new Worker(workerScript, {
    workerData: { command, port: port2, sent } satisfies WorkerData,
    transferList: [port2],
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
    // Otherwise Node opens process.stdout, which makes a pipe non-blocking for every process that shares it.
    stdout: true,
    stderr: true,
  });
  for (const stream of [worker.stdout, worker.stderr]) stream.on("data", (text: Buffer) => writeSync(2, text));

  let readInput: (() => void) | undefined;
  let impatience: NodeJS.Timeout | undefined;
  const forward = (name: SignalName) =>
    process.on(`SIG${name}`, () => {
      send({ kind: "signal", name });
      impatience ??= setTimeout(
        () => process.removeAllListeners(`SIG${name}`).kill(process.pid, `SIG${name}`),
        signalPatienceMs,
      );
    });

  return new Promise((resolve, reject) => {
    // An agent can end the thread with process.exit.
    worker.on("error", reject).on("exit", resolve);
    port.on("message", (message: FromVm) => {
      switch (message.kind) {
        case "started":
          process.on("SIGQUIT", () => send({ kind: "dump" }));
          return (["INT", "TERM", "HUP"] as const).forEach(forward);
        case "signalTaken":
          clearTimeout(impatience);
          impatience = undefined;
          return;
        case "readInput":
          readInput ??= inputReader(send);
          return readInput();
        case "exited":
          return resolve(message.status);
      }
    });
  });
}

/** Standard input is left alone until the program first asks, and then read one part for each request. */
function inputReader(send: (message: ToVm) => void): () => void {
  const { stdin } = process;
  let wanted = false;
  let ended = false;
  const answer = (message: ToVm) => {
    if (wanted) send(message);
    wanted = false;
  };
  const end = () => {
    ended = true;
    answer({ kind: "endOfInput" });
  };
  stdin.pause().on("end", end).on("error", end);
  stdin.on("data", (bytes: Buffer) => {
    stdin.pause();
    answer({ kind: "input", bytes });
  });
  return () => {
    wanted = true;
    if (ended) return end();
    stdin.resume();
    // Two turns of the event loop have a poll between them, which finds any input that is already there.
    setImmediate(() => setImmediate(() => wanted && send({ kind: "noInputYet" })));
  };
}
