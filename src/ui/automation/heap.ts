import * as v from "valibot";
import { classRows } from "../heap/growth.ts";
import type { AppStore } from "../store/state.ts";
import type { Heap } from "./api.ts";
import { checked } from "./arguments.ts";
import { liveProgram } from "./settle.ts";

const kindSchema = v.picklist(["young", "marking", "full", "fullClearingSoft"]);

export function heapActions(store: AppStore): Heap {
  const app = store.getState;

  return {
    async heap() {
      const { status, collections } = app().heap;
      if (!status) throw new Error("No program has run yet.");
      return { ...status, log: collections };
    },

    heapRegions: async () => (await liveProgram(store)).ask("regions", null),

    async collectGarbage(kind = "full") {
      return (await liveProgram(store)).collectGarbage(checked("The collection", kindSchema, kind));
    },

    async histogram() {
      const histogram = await (await liveProgram(store)).takeHistogram();
      return classRows(histogram, app().earlierHistogram);
    },

    async instances(className) {
      const { classes } = await (await liveProgram(store)).ask("histogram", null);
      const type = classes.find(({ name }) => name === className);
      return type ? app().showInstances(type) : [];
    },

    nativeMemory: async () => (await liveProgram(store)).readNativeMemory(),

    dumpHeap: async () => new Uint8Array(await (await (await liveProgram(store)).dumpHeap()).arrayBuffer()),

    async diagnosticCommand(line) {
      return (await liveProgram(store)).runCommand(checked("The command", v.string(), line));
    },
  };
}
