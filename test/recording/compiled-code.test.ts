import { expect, test } from "vitest";
import { MemoryFileSystem, nodeHost, Vm, writeFile } from "../../dist/node/vm.js";
import { compiled } from "./support.ts";

test("a restored VM runs its checkpoint's compiled code, but not what has lost its grounds since", async () => {
  const root = new MemoryFileSystem();
  for (const { name, bytes } of await compiled("Shapes")) writeFile(root, `/work/${name}.class`, bytes);
  let output = "";
  const hostThatReads = (count) => {
    const console = { write: (_, bytes) => (output += Buffer.from(bytes)), read: () => count, available: () => count };
    return nodeHost({ root, workingDirectory: "/work", environment: {}, console });
  };
  const idsOf = (vm, name) => vm.compiler.units().flatMap(({ method, id }) => (method.name === name ? [id] : []));
  const first = new Vm({ host: hostThatReads(0), options: { classPath: "/work" } });
  first.launch({ mode: "class", name: "Shapes", args: [] });
  while (first.run(100_000).kind === "running");
  expect(first.wantsInput).toBe(true);

  const second = new Vm({ host: hostThatReads(-1), checkpoint: first.checkpoint() });
  const linked = [];
  second.hooks.compiledMethodLoad = ({ id }) => linked.push(id);
  while (second.run(100_000).kind === "running");
  expect(output).toBe("9850638890\n59103138890\n");
  expect(linked).toEqual(expect.arrayContaining([idsOf(first, "digits")[0]]));
  expect(idsOf(first, "areas")).not.toEqual([]);
  expect(linked.filter((id) => idsOf(first, "areas").includes(id))).toEqual([]);
});
