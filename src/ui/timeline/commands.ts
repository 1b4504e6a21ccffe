import type { StepKind } from "../../protocol/index.ts";
import type { Command } from "../commands/commands.ts";
import { canTravel, inPast } from "../store/recording.ts";
import type { AppState } from "../store/state.ts";

/** Paused, or ended. */
export const standsInRecording = (state: AppState): boolean => canTravel(state) && state.phase !== "running";

function stepBack(title: string, kind: StepKind, key?: string): Command {
  return { title, keys: { both: key ? [key] : [] }, enabled: standsInRecording, run: (state) => state.stepBack(kind) };
}

export const travelCommands = {
  stepBack: stepBack("Step back", "over", "Alt+Shift+F10"),
  stepBackInto: stepBack("Step back into", "into", "Alt+Shift+F11"),
  stepBackOut: stepBack("Step back out", "out", "Alt+Shift+F12"),
  stepBackInstruction: stepBack("Step back one instruction", "instruction"),
  runBack: {
    title: "Run back to a breakpoint",
    keys: { both: ["Alt+Shift+F5"] },
    enabled: standsInRecording,
    run: (state) => state.travel({ type: "runBack" }),
  },
  goToStart: {
    title: "Go to the start of the run",
    enabled: canTravel,
    run: ({ recording, goTo }) => recording && goTo({ ticks: recording.startTicks }),
  },
  goToPresent: {
    title: "Return to the present",
    enabled: inPast,
    run: ({ recording, goTo }) => recording && goTo(recording.end),
  },
} satisfies Record<string, Command>;
