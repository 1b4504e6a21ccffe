import type { Agent } from "../../src/agents/api/index.ts";
import { parseProfileOptions } from "../../src/agents/profile/options.ts";
import { CAPABILITIES, Session } from "../../src/agents/profile/session.ts";

/** Takes the profiler's options. It profiles `WarmJavac`'s first compile, and then removes the instrumentation. */
// biome-ignore lint/style/noDefaultExport: an agent is its module's default export
export default {
  name: "removing",
  onLoad(env, options) {
    env.addCapabilities({ ...CAPABILITIES, canGenerateMethodExitEvents: true });
    env.on("VMInit", () => {
      const session = new Session(env, parseProfileOptions(options).settings);
      const remove = env.on(
        "MethodExit",
        ({ method }) => {
          if (method.name !== "call") return;
          if (session.wholeProfile().instrumented.length < 1000) env.setExitStatus(1);
          session.dispose();
          remove.dispose();
        },
        { classes: "WarmJavac" },
      );
    });
  },
} satisfies Agent;
