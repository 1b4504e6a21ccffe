import { expect, test } from "vitest";
import { breakAtEntry, codeOf, runner } from "./support/agents.ts";
import { compilePrograms } from "./support/javac.ts";

const run = runner(compilePrograms(["Calls", "Overriding", "Throws", "Workers"]).folder);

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
      env.on("VMDeath", () => {
        throw Object.assign(new Error("as in Firefox"), { stack: "onLoad/<@agent.js:3:9\n" });
      });
    },
  });
  expect(log).toEqual([
    expect.stringMatching(/^The agent faulty failed on Breakpoint: Error: oops\n +at /),
    "The agent faulty failed on VMDeath: Error: as in Firefox\nonLoad/<@agent.js:3:9",
  ]);
  expect(output).toBe("9\n");
});

test("an agent that starts early hears of the boot's classes, and one that does not begins later", () => {
  const counter = (capabilities) => (env) => {
    const seen = [];
    env.addCapabilities(capabilities);
    env.on("VMStart", () => seen.push(...env.getLoadedClasses().map(({ name }) => name)));
    env.on("ClassLoad", (event) => seen.push(event.class.name));
    env.on("ClassInitialize", ({ thread }) => env.log(`String on ${thread.name}`), { classes: "java.lang.String" });
    env.on("DynamicCodeGenerated", ({ name }) => name === "interpreter" && env.log(name));
    env.on("VMDeath", () =>
      env.log(
        `each class once: ${
          seen.join() ===
          env
            .getLoadedClasses()
            .map(({ name }) => name)
            .join()
        }`,
      ),
    );
  };
  expect(run("Calls", { early: counter({ canGenerateEarlyVMStart: true }), late: counter({}) }).log).toEqual([
    "interpreter",
    "String on main",
    "String on main",
    "interpreter",
    "each class once: true",
    "each class once: true",
  ]);
});

test("an agent attaches to a running VM, takes commands, and can be taken off again", () => {
  const { log } = run("Workers", {}, ({ vm, tooling }) => {
    if (!vm.threads.some((thread) => vm.strings.read(vm.objects.getReference(thread.object, "name")) === "second"))
      return;
    const agent = tooling.load({
      name: "late",
      onLoad(env) {
        env.on("DataDumpRequest", () => env.log(`dump in ${env.phase}`));
        env.on("VMDeath", () => env.log("still here"));
        env.onCommand((command) => env.log(command));
      },
    });
    tooling.command("late", "hello");
    tooling.command("another", "not for it");
    tooling.requestDataDump();
    agent.dispose();
    return "done";
  });
  expect(log).toEqual(["hello", "dump in live"]);
});

test("a raw monitor belongs to the thread that entered it", () => {
  const { log } = run("Workers", {
    locker(env) {
      const monitor = env.createRawMonitor("lock");
      const attempt = (action) => env.log(codeOf(action) ?? "ok");
      env.on(
        "ThreadStart",
        ({ thread }) => ["first", "second"].includes(thread.name) && attempt(() => monitor.enter()),
      );
      env.on("ThreadEnd", ({ thread }) => thread.name === "first" && [attempt(monitor.exit), attempt(monitor.exit)]);
    },
  });
  expect(log).toEqual(["ok", "NOT_MONITOR_OWNER", "ok", "NOT_MONITOR_OWNER"]);
});

test("tells what is compiled and inlined, and why a new subclass drops it", () => {
  const inUse = new Map();
  const seen = { drops: [] };
  const { output, log } = run("Overriding", {
    code(env) {
      env.addCapabilities({ canGenerateCompiledMethodLoadEvents: true });
      env.on("CompiledMethodLoad", (code) => inUse.set(code.id, code));
      env.on("CompiledMethodUnload", ({ id, method, level, cause, reason }) => {
        const calls = inUse
          .get(id)
          .inlining.map(({ at, callee, isInlined }) => [at.method.name, callee.name, isInlined]);
        if (method.name === "sum" && level === 4) seen.drops.push({ cause, reason, calls });
        inUse.delete(id);
      });
      env.on("VMDeath", () => Object.assign(seen, { listed: env.getCompiledCode(), state: env.getCompilerState() }));
    },
  });
  expect([output, log]).toEqual(["2000200\n", []]);
  expect(seen.drops).toContainEqual({
    cause: "subclass",
    reason: expect.stringContaining("Overriding$Late"),
    calls: [["sum", "side", true]],
  });
  expect(new Set(seen.listed.map(({ id }) => id))).toEqual(new Set(inUse.keys()));
  expect(seen.state.codeCache.usedBytes).toBeGreaterThanOrEqual(
    seen.listed.reduce((bytes, { size }) => bytes + size, 0),
  );
});
