import type { Agent, JavaObject, NativeCall } from "../api/index.ts";
import { HOTSWAP_MODES, parseStressSettings, type StressSettings } from "./settings.ts";
import { Stress } from "./stress.ts";

export { eventsAtLevel } from "./settings.ts";

export type StressCommand =
  | ({ readonly type: "configure" } & Pick<StressSettings, "level" | "hotswap" | "tested">)
  /** Posts a `StressState`. */
  | { readonly type: "status" };

const SUCCESS = 0;
const FAILURE = 1;

/** `-agentlib:stress`: turns events on wholesale, and redefines classes with their own bytes as they run. */
export const stressAgent: Agent = {
  name: "stress",
  onLoad(env, options) {
    const settings = parseStressSettings(options);
    const stress = new Stress(env, settings);
    env.onCommand((message) => {
      const command = message as StressCommand;
      if (command.type === "status") env.post(stress.state);
      else stress.configure({ level: command.level, hotswap: command.hotswap, tested: command.tested });
    });

    // The program declares this native itself, in a class of that name.
    env.bindNative("nsk.share.RASagent", "setHotSwapMode", "(ZILjava/lang/String;)I", ({ args }: NativeCall) => {
      const [verbose, hotswap, name] = args.slice(-3) as [boolean, number, JavaObject | null];
      const tested = name?.stringValue;
      if (!HOTSWAP_MODES.has(hotswap) || (tested === undefined && hotswap !== 0)) {
        env.log(
          `stress: setHotSwapMode was given ${HOTSWAP_MODES.has(hotswap) ? "no class name" : `the unknown mode ${hotswap}`}`,
        );
        return FAILURE;
      }
      stress.configure({ hotswap, tested: tested ?? "", verbosity: settings.verbosity || (verbose ? 1 : 0) });
      return SUCCESS;
    });
  },
};
