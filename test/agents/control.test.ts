import { describe, expect, test } from "vitest";
import { breakAtEntry, codeOf, named, runner, whenPrepared } from "./support/agents.ts";
import { compilePrograms } from "./support/javac.ts";

const { folder, classes } = compilePrograms(["Account"]);
const run = runner(folder);

const original = named(classes, "Account").bytes;
const edited = (bytes, from, to) =>
  new Uint8Array(Buffer.from(Buffer.from(bytes).toString("latin1").replace(from, to), "latin1"));

/** An agent that acts on each call of one method. */
const onEntry = (methodName, act) => (env) => {
  breakAtEntry(env, "Account", methodName);
  env.on("Breakpoint", (event) => act(env, event));
};

describe("frames", () => {
  test("a local can be set, but only to a value of its type", () => {
    const agent = onEntry("describe", (env, { thread }) => {
      const set = (slot, type, value) => codeOf(() => env.setLocal(thread, 0, slot, { type, value }));
      const array = env.getLocals(thread, 1)[0].value;
      const results = [
        set(0, "int", 7),
        set(0, "long", 7n),
        set(0, "int", 0.5),
        set(1, "reference", array),
        set(2, "int", 1),
      ];
      env.log(results.join());
    });
    expect(run("Account plain", { agent })).toMatchObject({
      output: "described 7kg 1 false",
      log: [",TYPE_MISMATCH,TYPE_MISMATCH,TYPE_MISMATCH,INVALID_SLOT"],
    });
  });

  test.each(["Breakpoint", "MethodEntry"])("an early return from %s skips finally, unlocks, and pops", (name) => {
    const agent = (env) => {
      const values = { describe: "forced", locked: 5 };
      whenPrepared(env, "Account", ({ methods }) => {
        for (const method of Object.keys(values)) env.setBreakpoint(named(methods, method), 0);
      });
      const force = ({ thread, method }) => {
        if (!(method.name in values)) return;
        env.log(codeOf(() => env.forceEarlyReturn(thread, true)));
        env.notifyFramePop(thread, 0);
        env.forceEarlyReturn(thread, values[method.name]);
      };
      env.on(name, force, { classes: "Account" });
      env.on("FramePop", ({ returnValue }) => env.log(`popped ${returnValue.stringValue ?? returnValue}`));
    };
    expect(run("Account plain", { agent })).toMatchObject({
      output: "forced 5 false",
      log: ["TYPE_MISMATCH", "popped forced", "TYPE_MISMATCH", "popped 5"],
    });
  });

  test("a popped frame sends no FramePop, and its call is made again", () => {
    let calls = 0;
    const agent = (env) => {
      onEntry("describe", (_, { thread }) => {
        env.log(`call ${++calls}`);
        if (calls > 1) return;
        env.notifyFramePop(thread, 0);
        env.suspendThread(thread);
        env.log(codeOf(() => env.popFrame(thread)));
        env.onCommand(() => {
          env.popFrame(thread);
          env.log(`${env.getStackTrace(thread)[0].method.name} ${env.isThreadSuspended(thread)}`);
          env.resumeThread(thread);
        });
      })(env);
      env.on("FramePop", () => env.log("FramePop"));
    };
    const onceHeld = ({ tooling }) => calls > 0 && (tooling.command("agent") ?? "done");
    expect(run("Account plain", { agent }, onceHeld)).toMatchObject({
      output: "described 1kg 1 false",
      log: ["call 1", "THREAD_NOT_SUSPENDED", "main true", "call 2"],
    });
  });
});

describe("threads", () => {
  test("a suspended thread runs Java for an agent, and then goes on where it stood", () => {
    const agent = onEntry("locked", (env, { thread, method }) => {
      const call = (name, args, onDone) =>
        env.callMethod(thread, named(method.declaringClass.methods, name), args, onDone);
      env.log(codeOf(() => call("refuse", [], () => {})));
      env.suspendThread(thread);
      call("describe", [2, "m"], ({ value }) => {
        env.log(value.stringValue);
        call("refuse", [], ({ exception }) => {
          env.log(exception.class.name);
          env.resumeThread(thread);
        });
      });
    });
    expect(run("Account plain", { agent })).toMatchObject({
      output: "described described 1kg 1 false",
      log: ["THREAD_NOT_SUSPENDED", "2m", "java.lang.IllegalStateException"],
    });
  });

  test("an agent can interrupt", () => {
    const agent = onEntry("swap", (env, { thread }) => env.interruptThread(thread));
    expect(run("Account sleep", { agent })).toMatchObject({ output: "interrupted", log: [] });
  });

  test("an agent can implement a native", () => {
    const descriptor = "(Ljava/lang/String;JZ)Ljava/lang/String;";
    const agent = (env) => {
      whenPrepared(env, "Account", () => {});
      env.on("NativeMethodBind", ({ method }) => env.log(method.name), { classes: "Account" });
      env.bindNative(
        "Account",
        "greet",
        descriptor,
        ({ args: [name, times, loud] }) => `${name.stringValue} ${times + 1n} ${loud}`,
      );
    };
    expect(run("Account native", { agent })).toMatchObject({ output: "you 3 true", log: ["greet"] });
  });
});

test("the heap can be searched, and a path to an object found", () => {
  let visits = 0;
  const agent = onEntry("swap", (env) => {
    if (visits++ > 0) return;
    const token = named(env.getLoadedClasses(), "Account$Token");
    env.iterateThroughHeap((object) => env.setTag(object, 1), { class: token });
    const [object, ...others] = env.getObjectsWithTags([1]);
    env.log(`${others.length} others`);
    env.followReferences(({ from, to, kind, field, index }) => {
      if (to.isSameObject(object)) env.log(`${kind} ${index} of ${from.class.name}`);
      else if (to.class.componentType === token) env.log(`${kind} ${field?.name ?? to.length}`);
    });
    env.forceGarbageCollection();
    const finish = env.on("GarbageCollectionFinish", () => {
      env.log(`${codeOf(() => env.getTag(object))} ${env.getObjectsWithTags([1]).length}`);
      finish.dispose();
    });
  });
  expect(run("Account heap", { agent }).log).toEqual([
    "0 others",
    "frame 3",
    "static kept",
    "element 0 of [LAccount$Token;",
    "INVALID_OBJECT 1",
  ]);
});

describe("redefinition", () => {
  test("lets an active frame finish its old code, and keeps the breakpoints and marks that still apply", () => {
    let swaps = 0;
    const agent = (env) => {
      whenPrepared(env, "Account", ({ methods }) => env.setBreakpoint(named(methods, "version"), 0));
      onEntry("swap", (_, { thread, method }) => {
        env.log(method.name);
        if (method.name !== "swap" || swaps++ > 0) return;
        env.notifyFramePop(thread, 1);
        env.redefineClasses([{ class: method.declaringClass, bytes: edited(original, "version one", "version two") }]);
        const stack = env.getStackTrace(thread).map((frame) => `${frame.method.name} ${frame.method.isObsolete}`);
        env.log(stack.join());
      })(env);
      env.on("ClassRedefine", ({ changedMethods }) => env.log(`changed ${changedMethods.map(({ name }) => name)}`));
      env.on("FramePop", ({ method, returnValue }) => env.log(`${method.isObsolete} ${returnValue.stringValue}`));
    };
    expect(run("Account versions", { agent })).toMatchObject({
      output: "version one, version one, version two, version two",
      log: [
        "version",
        "swap",
        "changed version,during",
        "swap false,during true,main false",
        "true version one",
        "swap",
      ],
    });
  });

  test("is refused whole, under JVMTI's names", () => {
    const agent = onEntry("main", (env, { method: { declaringClass: account } }) => {
      const token = named(env.getLoadedClasses(), "Account$Token");
      const tokenBytes = env.getClassFileBytes(token);
      const good = { class: account, bytes: edited(original, "version one", "version two") };
      for (const bad of [
        { class: token, bytes: tokenBytes.subarray(0, 40) },
        { class: token, bytes: original },
        { class: token, bytes: edited(tokenBytes, "java/lang/Object", "java/lang/Number") },
        { class: token, bytes: "text" },
        { class: token, bytes: Uint8Array.from(tokenBytes).fill(65, 7, 8) },
        // Its constructor's `aload_0` becomes an `iconst_0`.
        { class: token, bytes: edited(tokenBytes, "\x2a\xb7", "\x03\xb7") },
        { class: env.getStaticField(named(account.fields, "kept")).class, bytes: original },
      ]) {
        env.log(codeOf(() => env.redefineClasses([good, bad])));
      }
    });
    expect(run("Account versions", { agent })).toMatchObject({
      output: "version one, version one, version one, version one",
      log: [
        "INVALID_CLASS_FORMAT",
        "NAMES_DONT_MATCH",
        "UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED",
        "ILLEGAL_ARGUMENT",
        "UNSUPPORTED_VERSION",
        "FAILS_VERIFICATION",
        "UNMODIFIABLE_CLASS",
      ],
    });
  });

  test("hooks chain, and a retransformation starts again from what the others made", () => {
    const hook = (env, edit) =>
      env.on("ClassFileLoadHook", ({ bytes, replace }) => replace(edit(bytes)), { classes: "Account" });
    let word = "two";
    const retransforming = (env) => {
      hook(env, (bytes) => edited(bytes, "VERSION one", `VERSION ${word}`));
      onEntry("swap", (_, { method }) => {
        word = "six";
        env.retransformClasses([method.declaringClass]);
      })(env);
    };
    const once = (env) => hook(env, (bytes) => env.log("once") ?? edited(bytes, "version one", "VERSION one"));
    expect(run("Account versions", { retransforming, once })).toMatchObject({
      output: "VERSION two, VERSION two, VERSION six, VERSION six",
      log: ["once"],
    });
  });
});

test("a global reference outlasts collections until it is deleted, and writes are checked", () => {
  const agent = onEntry("balance", (env, { thread, method }) => {
    const account = env.newGlobalRef(env.getLocal(thread, 0, 0).value);
    const [kept, balance] = method.declaringClass.fields;
    env.suspendThread(thread);
    env.onCommand(() => {
      env.forceGarbageCollection();
      env.setField(account, balance, 5n);
      const tokens = env.getStaticField(kept);
      const refusals = [
        () => env.setField(account, balance, "five"),
        () => env.setField(tokens, balance, 5n),
        () => env.setElement(tokens, 0, account),
        () => env.setElement(tokens, 1, null),
        () => env.setStaticField(balance, 5n),
        () => env.stopThread(thread, account),
        () => env.abortCall(thread),
      ];
      env.log(`${account.getField(balance)} ${refusals.map(codeOf)}`);
      env.deleteGlobalRef(account);
      env.log(codeOf(() => account.getField(balance)));
      env.resumeThread(thread);
    });
  });
  const command = ({ vm, tooling }) => {
    if (!vm.threads.some(({ suspensions }) => suspensions > 0)) return undefined;
    tooling.command("agent", {});
    return "done";
  };
  expect(run("Account fields", { agent }, command).log).toEqual([
    "5 TYPE_MISMATCH,INVALID_FIELDID,TYPE_MISMATCH,ILLEGAL_ARGUMENT,INVALID_FIELDID,TYPE_MISMATCH,NOT_FOUND",
    "INVALID_OBJECT",
  ]);
});
