import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { nodeHost, Tooling, Vm } from "../../dist/node/vm.js";
import { compile, removeFolder, temporaryFolder } from "../harness/commands.ts";

const PROGRAMS = join(import.meta.dirname, "programs");

const REFUSED = "UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED: Refusals$Child: its";

/** What each program prints. */
const EXPECTED = {
  Fields: [
    "1 7 5 text 7",
    "removed field in an obsolete frame: 6",
    "true true true",
    "1 7 0 null 0.0 own Point[x=4, tag=null] Point[x=5, tag=new]",
    "1 7 -29999 label29998 0.0 1 8 -2 label1 0.0 own 8 1 7 -1 label0 0.0 9",
    "[flag, wide, label, count, changes]",
    "label1",
    "1 7 -1 label0 0.0 9 hidden by a new field: 0",
  ],
  Methods: [
    "base | named | down | own | final | plain [filledIn, pulledUp, removed] Named",
    "old code calls: removed sub static helper",
    "sub, base | renamed | up | filled in | overridden | a sub [added, greet, name, opened, toString] Sub",
    "added, overridden | extra | required | added | secret | sub, base | instance helper",
    "late sub, base up",
    "sub, base late added, overridden",
    "new 8 2",
    "base | named | down | own | final | plain [filledIn, pulledUp, removed] base",
  ],
  Lambdas: [
    "[first, second of the lambdas, captures 1, nested!]",
    "[1, 2, dropped]",
    "[call 1., word, local]",
    "[plain] [inserted, plain 1]",
    "live [first, second of the lambdas, edited, captures 1, nested!]",
    "live [2, 3, dropped]",
    "live [call 2!, word, local, edited]",
    "new [inserted, first, second of the lambdas, edited, captures 2y, nested!]",
    "new [1, 2, 3]",
    "new [inserted, call 1!, word2, local, edited]",
    "live [first, second of the lambdas, captures 1, nested!]",
    "live [1, 2, dropped]",
    "live [call 3., word, local]",
    "new [inserted, first, second of the lambdas, captures 2y, nested!]",
    "new [1, 1, 2]",
    "new [inserted, call 2., word2, local]",
    "true",
  ],
  Statics: [
    "2 6 [initializer] nothing Unused",
    "2 6 [initializer] {k0=0, k1=1} 77 200 3 1 had no initializer not yet initialized either loaded as new",
    "20 constant",
    "2 6 [initializer] {k0=0, k1=1} 77 200 3",
  ],
  Enums: [
    "high high LOW",
    "other high other low",
    "[LOW, MEDIUM, HIGH, EXTREME] true 2 5 medium high",
    "{MEDIUM=m, HIGH=h} [HIGH, EXTREME] [LOW, MEDIUM] [LOW, MEDIUM, HIGH, EXTREME]",
    "[LOW, HIGH] {HIGH=h} 1 [HIGH] high high other",
    "true 1",
  ],
  OldCode: ["1 peer lambda, helper", "2 private peer lambda, helper"],
  Crowd: ["OUT_OF_MEMORY: Crowd: the heap has no room for its objects' new fields", "0 200000"],
  Refusals: [
    "as it was class java.lang.Object",
    `${REFUSED} superclass would change from java.lang.Object to Refusals$Parent`,
    `${REFUSED} interfaces would change from none to java.lang.Cloneable`,
    "as it was 0 as it was",
  ],
};

const folder = temporaryFolder();
afterAll(() => removeFolder(folder));

beforeAll(() =>
  Promise.all(
    ["v1", "v2", "v3"].map((version) => {
      mkdirSync(join(folder, version));
      const isIn = (line) => /\/\/ (v\d.*)$/.exec(line)?.[1].includes(version) ?? true;
      const sources = readdirSync(PROGRAMS).map((name) => {
        const lines = readFileSync(join(PROGRAMS, name), "utf8").split("\n");
        writeFileSync(join(folder, version, name), lines.filter(isIn).join("\n"));
        return join(folder, version, name);
      });
      return compile(sources, join(folder, version));
    }),
  ),
);

/** Swaps where a program asks: in that callback, or else in a pause, and then goes on from a checkpoint in a new VM. */
function runAll(inCallback) {
  const written = { 1: "", 2: "" };
  const write = (stream, bytes) => {
    written[stream] += Buffer.from(bytes);
  };
  const host = nodeHost({ console: { write, read: () => -1, available: () => -1 } });
  let outcome: string;
  let swap: () => void;

  function start(setup) {
    const vm = new Vm({ host, ...setup });
    const onLoad = (env) => {
      env.addCapabilities({ canRedefineClasses: true, canRedefineStructure: true, canSuspend: true });
      env.bindNative("Swap", "outcome", "()Ljava/lang/String;", () => outcome);
      env.bindNative("Swap", "apply", "(Ljava/lang/String;Ljava/lang/String;)V", ({ args }) => {
        const [scenario, versions] = args.map(({ stringValue }) => stringValue);
        const { loader } = env.getLoadedClasses().find(({ name }) => name === "Swap");
        const definitionsOf = (version) =>
          readdirSync(join(folder, version))
            .filter((name) => name.startsWith(scenario) && name.endsWith(".class"))
            .map((name) => ({ loader, bytes: readFileSync(join(folder, version, name)) }));
        swap = () => {
          try {
            for (const version of versions.split(" ")) env.redefineClasses(definitionsOf(version));
            outcome = "done";
          } catch (error) {
            outcome = error.code ? error.message : error.stack;
          }
        };
        if (inCallback) swap();
        else env.suspendAllThreads();
      });
    };
    new Tooling(vm, { log: (line) => write(1, `${line}\n`), post: () => {} }).load({ name: "swapper", onLoad });
    return vm;
  }

  let vm = start({
    options: { classPath: join(folder, "v1"), clock: "virtual", verifyHeap: true, maxHeapBytes: 32 << 20 },
  });
  vm.launch({ mode: "class", name: "Swap", args: Object.keys(EXPECTED) });
  for (let { kind } = vm.run(1e6); kind !== "exited"; { kind } = vm.run(1e6)) {
    if (kind === "running") continue;
    expect(kind).toBe("suspended");
    swap();
    vm.resume();
    vm = start({ checkpoint: vm.checkpoint() });
  }
  const sections = written[1].split("# ").map((section) => section.trim().split("\n"));
  return { errors: written[2], outputs: Object.fromEntries(sections.map(([name, ...lines]) => [name, lines])) };
}

describe.each([
  ["in a callback", true],
  ["in a pause, with a checkpoint after each", false],
])("changes of structure %s", (_, inCallback) => {
  let result: ReturnType<typeof runAll>;
  beforeAll(() => {
    result = runAll(inCallback);
  });

  test.each(Object.entries(EXPECTED))("%s", (name, lines) =>
    expect(result.outputs[name], result.errors).toEqual(lines),
  );

  test("an initializer that fails is reported, and nothing else is", () => {
    expect(result.errors.replace(/\tat .*\n/g, "")).toBe(
      'HotSwap could not initialize the new static fields of Statics$Config: java.lang.NumberFormatException: For input string: "x"\n',
    );
  });
});
