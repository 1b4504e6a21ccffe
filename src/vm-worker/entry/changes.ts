import type { ChangingCommand } from "../recording/shared.ts";
import type { Program } from "./program.ts";
import type { Change } from "./recorder.ts";

const TEXTS = {
  input: "Input",
  endOfInput: "End of input",
  hotSwap: "HotSwap",
  dropFrame: "Drop frame",
  forceReturn: "Force return",
  throwException: "Throw",
  callToString: "toString()",
  collect: "Collection",
};

/** Before the program gets the command, whose refs may be gone afterwards. */
export function describeChange(command: ChangingCommand, { vm, agents }: Program): Omit<Change, "moment"> {
  const deed = { command, wasPaused: vm.paused };
  if (command.type !== "request") return { ...deed, text: TEXTS[command.type] };
  switch (command.query) {
    case "freeze":
      return { ...deed, text: command.params.frozen ? "Freeze" : "Thaw" };
    case "evaluate":
      return { ...deed, text: command.params.expression };
    case "runCommand":
      return { ...deed, text: command.params.line };
    case "callToString":
      return { ...deed, text: TEXTS.callToString, subject: agents.addressOfId(command.params.objectId) };
    case "setVariable": {
      const { target } = command.params;
      if ("name" in target) return { ...deed, text: `Set ${target.name}` };
      try {
        const { name, raw, parent } = agents.locate(target);
        const params = { ...command.params, target: { ...target, raw } };
        return { ...deed, command: { ...command, params }, text: `Set ${name}`, subject: parent };
      } catch {
        // The debugger is going to refuse it too, and says why.
        return { ...deed, text: "Set" };
      }
    }
    default:
      return { ...deed, text: TEXTS[command.query] };
  }
}
