import { beforeAll, expect, test } from "vitest";
import { nodeHost, Vm } from "../../dist/node/vm.js";
import { ObjectLayout } from "../../src/vm-worker/memory/layout.ts";
import { verifyHeap } from "../../src/vm-worker/memory/verifier.ts";

let checkpoint: ReturnType<Vm["checkpoint"]>;

beforeAll(() => {
  const vm = new Vm({ host: nodeHost() });
  while (vm.run(100_000).kind === "running");
  vm.collector.collect("test");
  checkpoint = vm.checkpoint();
});

/** A booted VM, and an array in it that holds one string. */
function booted() {
  const vm = new Vm({ host: nodeHost(), checkpoint });
  const array = vm.arrays.ofStrings(["text"]);
  return { vm, array, text: vm.arrays.get(array, 0) };
}

test("a sound heap passes", () => {
  expect(() => verifyHeap(booted().vm)).not.toThrow();
});

test.each([
  [
    "an element that points into an object",
    /a \[Ljava.lang.String; holds .* which is no object/,
    ({ vm, array, text }) => vm.arrays.set(array, 0, text + 8),
  ],
  [
    "a field that holds an int",
    /a java.lang.String holds 0x2a/,
    ({ vm, text }) => vm.objects.setReference(text, "value", 42),
  ],
  ["a root that points nowhere", /a root holds/, ({ vm, text }) => vm.cells.create(text + 4)],
  [
    "a store into an old object that went round the barrier",
    /a java.lang.Thread holds .* but its card does not say so/,
    ({ vm, text }) => {
      const { object } = [...vm.threads.all()][0];
      vm.memory.setWord(object + vm.classes.core.Thread.field("name").offset, text);
    },
  ],
  ["an overwritten header", /has no class/, ({ vm, text }) => vm.memory.setWord(text, text)],
  ["a wrong length", /overruns its region/, ({ vm, array }) => vm.memory.setWord(array + ObjectLayout.length, 1000)],
])("the verifier finds %s", (_, message, corrupt) => {
  const state = booted();
  corrupt(state);
  expect(() => verifyHeap(state.vm)).toThrow(message);
});
