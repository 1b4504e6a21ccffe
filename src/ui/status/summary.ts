import type { ProgressEvent } from "../../protocol/index.ts";
import { formatBytes, formatCount } from "../format.ts";
import { placeOfFrame } from "../stack/rows.ts";
import { isArbitrary } from "../store/stack.ts";
import type { AppState } from "../store/state.ts";

export interface Summary {
  look: "ready" | "busy" | "running" | "paused" | "input" | "done" | "error";
  text: string;
}

export function describeProgress({ phase, bytes }: ProgressEvent, what: "the VM" | "javac"): string {
  if (phase === "download") {
    const amount = bytes ? `: ${formatBytes(bytes.done)} of ${formatBytes(bytes.total)}` : "";
    return `Downloading ${what === "javac" ? what : "the class library"}${amount}`;
  }
  return { boot: `Booting ${what}`, warmUp: "Warming up javac", compile: "Compiling" }[phase];
}

/** Where the program stands, in a few words. */
export function summarize(state: AppState): Summary {
  const { phase, vmProgress, pause } = state;
  if (phase === "compiling") return { look: "busy", text: "Compiling" };
  if (phase === "starting") return { look: "busy", text: "Starting" };
  if (state.journey) return { look: "busy", text: "Travelling" };
  if (phase === "paused") {
    const own =
      pause && isArbitrary(pause.reason) && state.stacks.get(pause.thread)?.frames.find(({ library }) => !library);
    const frame = own || pause?.frame;
    return { look: "paused", text: frame ? `Paused at ${placeOfFrame(frame)}` : "Paused" };
  }
  if (phase !== "idle") {
    return state.waitingForInput ? { look: "input", text: "Waiting for input" } : { look: "running", text: "Running" };
  }

  switch (state.outcome?.kind) {
    case "exited":
      return {
        look: state.outcome.status === 0 ? "done" : "error",
        text: `Exited with status ${state.outcome.status}`,
      };
    case "stopped":
      return { look: "ready", text: "Stopped" };
    case "failed":
      return { look: "error", text: "Failed" };
    case "refused":
      return { look: "error", text: "Not started" };
    case "compileErrors": {
      const errors = state.build?.result.diagnostics.filter(({ severity }) => severity === "error").length;
      return errors ? { look: "error", text: formatCount(errors, "compile error") } : { look: "ready", text: "Ready" };
    }
    default:
      return vmProgress ? { look: "busy", text: "Getting ready" } : { look: "ready", text: "Ready" };
  }
}
