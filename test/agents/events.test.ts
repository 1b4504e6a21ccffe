import { expect, test } from "vitest";
import { named, runner, whenPrepared } from "./support/agents.ts";
import { compilePrograms } from "./support/javac.ts";

const run = runner(compilePrograms(["Account"]).folder);

/** Logs these events of the program's own classes, in the words that `describe` gives. */
const logger =
  (names, describe, prepare = () => {}) =>
  (env) => {
    whenPrepared(env, "Account", (type) => prepare(env, type));
    for (const name of names) {
      const callback = (event) => {
        const text = describe(event, env, name);
        if (text !== undefined) env.log(`${name} ${text}`.trim());
      };
      env.on(name, callback, { classes: ["Account*", "Missing"] });
    }
  };

test("the events of one location come in JVMTI's order, with their values", () => {
  const names = [
    "FramePop",
    "MethodExit",
    "FieldModification",
    "FieldAccess",
    "Breakpoint",
    "SingleStep",
    "MethodEntry",
  ];
  const describe = ({ thread, method, bci, field, newValue, returnValue }, env, name) => {
    if (!["balance", "deposit"].includes(method.name)) return undefined;
    if (name === "MethodEntry") env.notifyFramePop(thread, 0);
    return [bci ?? method.name, field?.name, newValue, returnValue].filter((part) => part !== undefined).join(" ");
  };
  const prepare = (env, { methods, fields }) => {
    env.setBreakpoint(named(methods, "balance"), 1);
    env.setBreakpoint(named(methods, "balance"), 4);
    env.setFieldAccessWatch(named(fields, "balance"));
    env.setFieldModificationWatch(named(fields, "balance"));
  };
  const deaf = logger(["FieldAccess", "FieldModification", "Breakpoint", "FramePop"], () => "of another agent");
  expect(run("Account fields", { order: logger(names, describe, prepare), deaf }).log).toEqual([
    "MethodEntry deposit",
    "SingleStep 0",
    "SingleStep 1",
    "SingleStep 2",
    "FieldModification 2 balance 1099511627776",
    "SingleStep 5",
    "MethodExit deposit",
    "FramePop deposit",
    "MethodEntry balance",
    "SingleStep 0",
    "SingleStep 1",
    "Breakpoint 1",
    "FieldAccess 1 balance",
    "SingleStep 4",
    "Breakpoint 4",
    "MethodExit balance 1099511627776",
    "FramePop balance 1099511627776",
  ]);
});

test("a throw names its catch, leaves each frame, and is thrown anew by finally", () => {
  const describe = ({ method, exception, catchMethod }) =>
    exception && `${method.name}${catchMethod === undefined ? "" : ` to ${catchMethod?.name ?? "nobody"}`}`;
  expect(
    run("Account throws", { throws: logger(["Exception", "ExceptionCatch", "MethodExit"], describe) }).log,
  ).toEqual([
    "Exception refuse to tidy",
    "MethodExit refuse",
    "ExceptionCatch tidy",
    "Exception tidy to main",
    "MethodExit tidy",
    "ExceptionCatch main",
    "Exception refuse to nobody",
    "MethodExit refuse",
    "MethodExit main",
  ]);
});

test("a class's life has its events, failures too", () => {
  const names = ["ClassFileLoadHook", "ClassLoad", "ClassPrepare", "ClassInitialize", "ClassLoadFailed"];
  const describe = (event) => {
    const { name, loader } = event.class ?? event;
    const detail = event.stage ?? event.error?.className ?? event.origin?.slice(0, 5) ?? "";
    return ["Missing", "Account$Broken"].includes(name) ? `${name} ${loader.name} ${detail}` : undefined;
  };
  expect(run("Account classes", { classes: logger(names, describe) }).log).toEqual([
    "ClassLoadFailed Missing app java.lang.ClassNotFoundException",
    "ClassFileLoadHook Account$Broken app",
    "ClassLoad Account$Broken app file:",
    "ClassPrepare Account$Broken app",
    "ClassInitialize Account$Broken app start",
    "ClassInitialize Account$Broken app failed",
  ]);
});

test("monitors report waits and contention", () => {
  const names = ["MonitorWait", "MonitorWaited", "MonitorContendedEnter", "MonitorContendedEntered"];
  const describe = ({ thread, timeoutMs, timedOut }) => `${thread.name} ${timeoutMs ?? timedOut ?? ""}`;
  expect(run("Account monitors", { monitors: logger(names, describe) }).log).toEqual([
    "MonitorWait main 5",
    "MonitorWaited main true",
    "MonitorContendedEnter other",
    "MonitorWait main 0",
    "MonitorContendedEntered other",
    "MonitorWaited main false",
  ]);
});

test("a tagged object is reported free to the agent that tagged it, during the collection", () => {
  const tagger = (env) => {
    whenPrepared(env, "Account", () => {
      for (const name of ["GarbageCollectionStart", "GarbageCollectionFinish"]) env.on(name, () => env.log(name));
    });
    env.on("VMObjectAlloc", ({ object, size }) => env.setTag(object, size), { classes: "[LAccount$Token;" });
    env.on("ObjectFree", ({ tag }) => env.log(`freed ${tag > 12}`));
  };
  const other = logger(["ObjectFree"], () => "of another agent");
  expect(run("Account heap", { tagger, other }).log).toEqual([
    "GarbageCollectionStart",
    "freed true",
    "GarbageCollectionFinish",
  ]);
});

test("a subscription for one thread hears no other, and one made by a callback waits for the next event", () => {
  const { log } = run("Account monitors", {
    picky(env) {
      whenPrepared(env, "Account", () => {});
      env.on("ThreadStart", ({ thread }) => {
        if (thread.name !== "other") return;
        const steps = env.on(
          "SingleStep",
          (event) => {
            env.log(`${event.thread.name} ${event.bci}`);
            steps.dispose();
            const next = env.on("SingleStep", ({ bci }) => [env.log(`then ${bci}`), next.dispose()], { thread });
          },
          { thread, classes: "Account" },
        );
      });
    },
  });
  expect(log).toEqual(["other 0", "then 1"]);
});
