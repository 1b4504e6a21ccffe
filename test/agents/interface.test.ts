import { expect, test } from "vitest";
import { nodeHost, Tooling, Vm } from "../../dist/node/vm.js";
import { compilePrograms } from "./support/javac.ts";

const { folder } = compilePrograms(["Calls", "Throws", "Workers"]);
const stepping = {
  canGenerateBreakpointEvents: true,
  canGenerateFramePopEvents: true,
  canGenerateSingleStepEvents: true,
};

/** Runs a program with agents that are given by their `onLoad`. A failed expectation in a callback lands in `log`. */
function run(mainClass, agents) {
  const result = { output: "", log: [] };
  const write = (_, bytes) => {
    result.output += Buffer.from(bytes);
  };
  const console = { write, read: () => -1, available: () => -1 };
  const vm = new Vm({ host: nodeHost({ console }), options: { classPath: folder } });
  const tooling = new Tooling(vm, { log: (line) => result.log.push(line), post: () => {} });
  for (const [name, onLoad] of Object.entries(agents)) tooling.load({ name, onLoad });
  vm.launch({ mode: "class", name: mainClass, args: [] });
  while (vm.run(100_000).kind === "running");
  return result;
}

function breakAtEntry(env, className, methodName) {
  env.addCapabilities(stepping);
  const find = (event) => event.class.methods.find(({ name }) => name === methodName);
  env.on("ClassPrepare", (event) => env.setBreakpoint(find(event), 0), { classes: className });
}

function codeOf(action) {
  try {
    action();
  } catch (error) {
    return error.code;
  }
}

test("sends the life cycle's and the classes' events in order", () => {
  const { log } = run("Workers", {
    life(env) {
      for (const name of ["VMStart", "VMInit", "VMDeath"]) env.on(name, () => env.log(`${name} ${env.phase}`));
      for (const name of ["ThreadStart", "ThreadEnd"]) {
        env.on(name, ({ thread }) => ["main", "first"].includes(thread.name) && env.log(`${name} ${thread.name}`));
      }
      for (const name of ["ClassLoad", "ClassPrepare"]) {
        env.on(name, (event) => env.log(`${name} ${event.class.name} ${event.class.isPrepared}`), {
          classes: "Workers",
        });
      }
    },
  });
  expect(log).toEqual([
    "VMStart start",
    "VMInit live",
    "ThreadStart main",
    "ClassLoad Workers false",
    "ClassPrepare Workers true",
    "ThreadStart first",
    "ThreadEnd first",
    "ThreadEnd main",
    "VMDeath live",
  ]);
});

test("two agents mark different frames of one recursion, and each hears only of its own", () => {
  const marker = (levels) => (env) => {
    env.addCapabilities({ canAccessLocalVariables: true });
    breakAtEntry(env, "Throws", "fail");
    const argument = (thread) => env.getLocals(thread, 0)[0].value;
    env.on("Breakpoint", ({ thread }) => argument(thread) === levels && env.notifyFramePop(thread, 0));
    env.on("FramePop", ({ thread, byException }) => env.log(`${levels} heard ${argument(thread)} ${byException}`));
  };
  expect(run("Throws", { outer: marker(2), inner: marker(0) }).log).toEqual(["0 heard 0 true", "2 heard 2 true"]);
});

test("a disposed environment hears nothing more, and leaves another's breakpoint alone", () => {
  const { log } = run("Calls", {
    once(env) {
      breakAtEntry(env, "Calls", "fib");
      env.on("FramePop", () => env.log("popped"));
      env.on("Breakpoint", ({ thread }) => {
        env.notifyFramePop(thread, 1);
        env.dispose();
        env.log(codeOf(() => env.getAllThreads()));
      });
    },
    always(env) {
      breakAtEntry(env, "Calls", "fib");
      env.on("Breakpoint", () => env.log("fib"));
    },
  });
  expect(log).toEqual(["INVALID_ENVIRONMENT", ...Array(5).fill("fib")]);
});

test("refuses a call under JVMTI's names", () => {
  const { log } = run("Calls", {
    clumsy(env) {
      const attempt = (...actions) => env.log(actions.map(codeOf).join(" "));
      attempt(
        () => env.getAllThreads(),
        () => env.on("SingleStep", () => {}),
        () => env.on("Sunrise", () => {}),
        () => env.addCapabilities({ canFly: true }),
      );
      breakAtEntry(env, "Calls", "main");
      env.on("Breakpoint", ({ thread, method }) =>
        attempt(
          () => env.setBreakpoint(method, 0),
          () => env.setBreakpoint(method, 2),
          () => env.clearBreakpoint(method, 1),
          () => env.notifyFramePop(thread, 1),
          () => env.notifyFramePop(env.getAllThreads()[1], 0),
          () => env.getFrameCount({ ...thread }),
        ),
      );
    },
  });
  expect(log).toEqual([
    "WRONG_PHASE MUST_POSSESS_CAPABILITY INVALID_EVENT_TYPE NOT_AVAILABLE",
    "DUPLICATE INVALID_LOCATION NOT_FOUND NO_MORE_FRAMES THREAD_NOT_SUSPENDED INVALID_THREAD",
  ]);
});

test("a callback that throws is reported with its agent's name, and the program goes on", () => {
  const { log, output } = run("Throws", {
    faulty(env) {
      breakAtEntry(env, "Throws", "main");
      env.on("Breakpoint", () => {
        throw new Error("oops");
      });
    },
  });
  expect(log).toEqual([expect.stringMatching(/^The agent faulty failed on Breakpoint: Error: oops/)]);
  expect(output).toBe("9\n");
});
