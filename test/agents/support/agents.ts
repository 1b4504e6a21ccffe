import { nodeHost, Tooling, Vm } from "../../../dist/node/vm.js";

/**
 * Runs a program (`"Main arg"`) with agents that are given by their `onLoad`. What a callback throws lands in `log`.
 * `between` is called between slices, once the program has been launched, until it returns "done".
 */
export const runner =
  (classPath) =>
  (command, agents, between = () => "done") => {
    const result = { output: "", log: [], status: undefined };
    const write = (_, bytes) => {
      result.output += Buffer.from(bytes);
    };
    const host = nodeHost({ console: { write, read: () => -1, available: () => -1 } });
    const vm = new Vm({ host, options: { classPath, clock: "virtual", verifyHeap: true } });
    const tooling = new Tooling(vm, { log: (line) => result.log.push(line), post: () => {} });
    for (const [name, onLoad] of Object.entries(agents)) tooling.load({ name, onLoad });
    while (vm.run(100_000).kind === "running");
    const [name, ...args] = command.split(" ");
    vm.launch({ mode: "class", name, args });
    for (let isDone = false, slices = 0; slices < 1000; slices++) {
      const status = vm.run(isDone ? 100_000 : 200);
      if (status.kind === "exited") return { ...result, status: status.status };
      if (isDone && status.kind !== "running") throw new Error(`The VM is ${status.kind}: ${JSON.stringify(result)}`);
      isDone ||= between({ vm, tooling }) === "done";
    }
    throw new Error(`The program does not end: ${JSON.stringify(result)}`);
  };

export const named = (members, name) => members.find((member) => member.name === name);

/** Adds every capability. */
export function whenPrepared(env, className, callback) {
  env.addCapabilities({ ...env.getPotentialCapabilities(), canGenerateEarlyVMStart: false });
  env.on("ClassPrepare", (event) => callback(event.class), { classes: className });
}

export function breakAtEntry(env, className, methodName) {
  whenPrepared(env, className, (type) => env.setBreakpoint(named(type.methods, methodName), 0));
}

export function codeOf(action) {
  try {
    action();
  } catch (error) {
    return error.code ?? error.message;
  }
}
