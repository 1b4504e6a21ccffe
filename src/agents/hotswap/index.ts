import type { CompiledClass, HotSwapCommand, HotSwappedEvent, ObsoleteFrame } from "../../protocol/index.ts";
import { type Agent, AgentError, defineAgent, type JavaClass, type JavaLoader } from "../api/index.ts";
import { findObsoleteFrames } from "./obsolete-frames.ts";
import { Swapper } from "./swapper.ts";

export type HotSwapAgentCommand =
  | HotSwapCommand
  | { readonly type: "status" }
  /** The VM has had this swap from another agent. */
  | { readonly type: "inherit"; readonly command: HotSwapCommand; readonly classes: CompiledClass[] };

export type HotSwapAgentMessage =
  /** `classes` are all of the workspace's now, under the names that the VM knows. */
  | {
      readonly event: HotSwappedEvent;
      readonly command: HotSwapCommand;
      readonly classes: CompiledClass[];
      readonly uninitialized: JavaClass[];
    }
  /** A fault of Vitrine's, which may have changed a part of the program. */
  | { readonly failure: unknown }
  /** Answers `status` where they have changed. */
  | { readonly obsoleteFrames: ObsoleteFrame[] };

/** Applies the page's edits, and follows the frames that they make obsolete. */
export function hotSwapAgent(launched: readonly CompiledClass[]): Agent {
  return defineAgent({
    name: "hotswap",
    onLoad(env) {
      env.addCapabilities({ canGetBytecodes: true, canRedefineClasses: true, canRedefineStructure: true });
      const swapper = new Swapper(env, launched);
      const post = (message: HotSwapAgentMessage): void => env.post(message);
      let obsoleteFrames: ObsoleteFrame[] = [];

      function outcomeOf(command: HotSwapCommand, home: JavaLoader): HotSwappedEvent["outcome"] {
        try {
          const changes = swapper.swap(command, home);
          obsoleteFrames = findObsoleteFrames(env, swapper.versions);
          return { changes, obsoleteFrames };
        } catch (error) {
          if (!(error instanceof AgentError)) {
            post({ failure: error });
            throw error;
          }
          return { refusal: { code: error.code, message: error.message.slice(`${error.code}: `.length) } };
        }
      }

      function swap(command: HotSwapCommand): void {
        const home = env
          .getLoadedClasses()
          .find(({ loader, isPrepared }) => isPrepared && loader.name === "app")?.loader;
        if (home) {
          const initialized = env.getLoadedClasses().filter(({ status }) => status === "initialized");
          const event: HotSwappedEvent = { type: "hotSwapped", outcome: outcomeOf(command, home) };
          post({
            event,
            command,
            classes: [...swapper.versions.latest.values()],
            uninitialized: initialized.filter(({ status }) => status === "prepared"),
          });
          return;
        }
        // The launcher has yet to load the main class.
        const waiting = env.on("ClassPrepare", ({ class: type }) => {
          if (type.loader.name !== "app") return;
          waiting.dispose();
          swap(command);
        });
      }

      env.onCommand((message) => {
        const command = message as HotSwapAgentCommand;
        if (command.type === "hotSwap") swap(command);
        else if (command.type === "inherit") {
          swapper.inherit(command.command, command.classes);
          obsoleteFrames = findObsoleteFrames(env, swapper.versions);
          post({ obsoleteFrames });
        } else if (obsoleteFrames.length > 0 && env.phase === "live") {
          const before = JSON.stringify(obsoleteFrames);
          obsoleteFrames = findObsoleteFrames(env, swapper.versions);
          if (JSON.stringify(obsoleteFrames) !== before) post({ obsoleteFrames });
        }
      });
    },
  });
}
