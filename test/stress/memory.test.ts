import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { afterAll, expect, test } from "vitest";
import swapping from "../../bench/agents/swapping.ts";
import { nodeHost, Tooling, Vm } from "../../dist/node/vm.js";
import { root } from "../../tools/paths.ts";
import { compile, isExhaustive, removeFolder, temporaryFolder } from "../harness/commands.ts";

const SWAPS = isExhaustive ? 100_000 : 20_000;
const SETTLED_AFTER = 10_000;

const classes = temporaryFolder();
afterAll(() => removeFolder(classes));

setFlagsFromString("--expose-gc");
const collectHostGarbage = runInNewContext("gc");

function usage(vm) {
  vm.collector.collect("test");
  const own = vm.checkpoint().pieces.reduce((sum, { length }) => sum + length, 0);
  collectHostGarbage();
  collectHostGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { own, host: heapUsed + arrayBuffers };
}

test(`memory is flat over ${SWAPS} redefinitions that alternate two bodies`, async () => {
  await compile(
    ["Measure", "Swapping"].map((name) => join(root, `bench/workloads/${name}.java`)),
    classes,
  );
  let output = "";
  const console = { write: (_, bytes) => (output += Buffer.from(bytes)), read: () => -1, available: () => -1 };
  const options = { classPath: classes, properties: { swaps: String(SETTLED_AFTER + SWAPS + 2) }, clock: "virtual" };
  const vm = new Vm({ host: nodeHost({ console }), options });
  const tooling = new Tooling(vm, { log: (line) => expect.unreachable(line), post() {} });
  let redefinitions = 0;
  tooling.load(swapping, "");
  tooling.load({ name: "counting", onLoad: (env) => void env.on("ClassRedefine", () => redefinitions++) }, "");
  vm.launch({ mode: "class", name: "Measure", args: ["Swapping", "0"] });
  const usageAfter = (count) => {
    while (redefinitions < count)
      expect(vm.run(redefinitions > 0 && count - redefinitions < 2000 ? 10 : 2000).kind).toBe("running");
    return usage(vm);
  };

  const before = usageAfter(SETTLED_AFTER);
  const after = usageAfter(SETTLED_AFTER + SWAPS);
  // A leak of one word for each redefinition would be twice this.
  expect(after.own - before.own).toBeLessThan(2 * SWAPS);
  expect(after.host - before.host).toBeLessThan(2_000_000);
  while (vm.run(100_000).kind === "running");
  expect(output.split(" ")[0]).toBe(String(((SETTLED_AFTER + SWAPS + 2) / 2) * (200_000 + 0x1234 + 0x4321)));
});
