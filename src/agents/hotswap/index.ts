import type { ClassChange, CompiledClass, HotSwapCommand, HotSwappedEvent } from "../../protocol/index.ts";
import { type Agent, AgentError, defineAgent } from "../api/index.ts";

/** Applies the page's edits. It takes `HotSwapCommand`s and posts `HotSwappedEvent`s. */
export function hotSwapAgent(launched: readonly CompiledClass[]): Agent {
  let running = new Map(launched.map(({ name, bytes }) => [name, bytes]));
  return defineAgent({
    name: "hotswap",
    onLoad(env) {
      env.addCapabilities({ canRedefineClasses: true });
      const answer = (outcome: HotSwappedEvent["outcome"]): void => env.post({ type: "hotSwapped", outcome });
      env.onCommand((command) => {
        const { classes } = command as HotSwapCommand;
        const changed = classes.filter(({ name, bytes }) => running.get(name)?.join() !== bytes.join());
        const loaded = env.getLoadedClasses().filter(({ isBoot }) => !isBoot);
        const definitions = changed.flatMap(({ name, bytes }) =>
          loaded.filter((type) => type.name === name).map((type) => ({ class: type, bytes })),
        );
        try {
          env.redefineClasses(definitions);
        } catch (error) {
          if (!(error instanceof AgentError)) throw error;
          return answer({ refusal: { code: error.code, message: error.message } });
        }
        running = new Map(classes.map(({ name, bytes }) => [name, bytes]));
        const changes = changed.map(
          ({ name, sourcePath }): ClassChange => ({
            name,
            sourcePath,
            kind: "redefined",
            changed: [],
            added: [],
            removed: [],
          }),
        );
        answer({ changes });
      });
    },
  });
}
