import { defineAgent, type JavaLoader } from "../api/index.ts";
import { buffersOf } from "../support/batches.ts";
import { Timeline } from "./timeline.ts";

export type ClassesCommand =
  /** The boot is over, and the program begins. */
  | { readonly type: "launch" }
  /** For an agent that joins later: how far the clock is ahead of the batches' times. */
  | { readonly type: "join"; readonly waitedMs: number }
  /** Posts a `ClassesBatch`, if anything changed. */
  | { readonly type: "flush" };

/** Records the life of every class, for the page's Classes panel. It is loaded before the VM starts. */
export const classesAgent = defineAgent({
  name: "classes",
  onLoad(env) {
    env.addCapabilities({
      canGenerateAllClassHookEvents: true,
      canGenerateEarlyVMStart: true,
      canGetBytecodes: true,
      canGetLineNumbers: true,
    });
    const timeline = new Timeline(env);
    const loadOf = (name: string | undefined, loader: JavaLoader): string => `${loader.id} ${name}`;

    env.on("VMStart", () => {
      timeline.phase("VMStart");
      // These precede the first thread, and so every event.
      for (const type of env.getLoadedClasses()) {
        timeline.loaded({ class: type, origin: "jrt:/java.base", size: env.getClassFileBytes(type).length });
        timeline.end(undefined, undefined, "load", type);
      }
    });
    env.on("VMInit", () => timeline.phase("VMInit"));
    env.on("VMDeath", () => timeline.phase("VMDeath"));

    // A load lasts from when its bytes are at hand until its supertypes are loaded too.
    env.on("ClassFileLoadHook", ({ thread, name, loader, classBeingRedefined }) => {
      if (!classBeingRedefined && name !== undefined) timeline.begin(thread, loadOf(name, loader));
    });
    env.on("ClassLoad", (event) => {
      timeline.loaded(event);
      timeline.end(event.thread, loadOf(event.class.name, event.class.loader), "load", event.class);
    });
    env.on("ClassLoadFailed", ({ thread, name, loader, error }) => {
      const reason = error.message === undefined ? error.className : `${error.className}: ${error.message}`;
      timeline.end(thread, loadOf(name, loader), "loadFailed", undefined, `${name ?? "a class"}: ${reason}`);
    });
    env.on("ClassPrepare", ({ thread, class: type }) => timeline.end(thread, undefined, "prepare", type));
    env.on("ClassInitialize", ({ thread, class: type, stage }) => {
      if (stage === "start") timeline.begin(thread, type);
      else timeline.end(thread, type, stage === "done" ? "initialize" : "initializeFailed", type);
    });
    env.on("ClassRedefine", ({ thread, class: type }) => timeline.redefined(thread, type));
    env.on("ClassUnload", ({ id, name }) => timeline.unloaded(id, name));

    env.onCommand((message) => {
      const command = message as ClassesCommand;
      if (command.type === "launch") return timeline.phase("launch");
      if (command.type === "join") return timeline.join(command.waitedMs);
      const batch = timeline.take();
      if (batch) env.post(batch, buffersOf(batch.spans, batch.frames));
    });
  },
});
