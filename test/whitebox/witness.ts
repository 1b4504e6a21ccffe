import type { Agent } from "../../src/agents/api/index.ts";

/** Implements the natives of `Witness.java`, through the agent interface alone. */
export const witness: Agent = {
  name: "witness",
  onLoad(env) {
    env.addCapabilities({ canGenerateCompiledMethodLoadEvents: true });
    const events: string[] = [];
    let inlined: string[] = [];
    const filter = { classes: "Subject" };
    const onCode = ({ method, level, loopBci, inlining }) => {
      events.push(`+${method.name} ${level}${loopBci === undefined ? "" : `@${loopBci}`}`);
      inlined = inlining.filter(({ isInlined }) => isInlined).map(({ callee }) => callee.name);
    };
    env.on("CompiledMethodLoad", onCode, filter);
    env.on("CompiledMethodUnload", ({ method }) => events.push(`-${method.name}`), filter);
    const words = (name, list) => env.bindNative("Witness", name, "()Ljava/lang/String;", () => list().join(" "));
    words("events", () => events.splice(0));
    words("inlined", () => inlined);
    words("queue", () => env.getCompilerState().queue.map(({ method }) => method.name));
  },
};
