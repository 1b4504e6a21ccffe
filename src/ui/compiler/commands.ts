import type { Command } from "../commands/commands.ts";
import { inSource, placeOfCursor } from "../profiler/commands.ts";
import { isLive } from "../store/session.ts";

export const compilerCommands = {
  findMethod: {
    title: "Find a method to compile…",
    enabled: isLive,
    run: (state) => state.showDialog({ kind: "findMethod", text: "" }),
  },
  compileHere: {
    title: "Compile or deoptimize this method…",
    enabled: (state) => isLive(state) && inSource(state),
    run(state) {
      const { className, method = "" } = placeOfCursor(state);
      state.showDialog({ kind: "findMethod", text: `${className}.${method}` });
    },
  },
  deoptimizeAll: { title: "Deoptimize all", enabled: isLive, run: (state) => state.ask("deoptimizeAll", null) },
} satisfies Record<string, Command>;
