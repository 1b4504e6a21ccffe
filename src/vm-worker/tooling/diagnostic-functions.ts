import type * as api from "../../agents/api/index.ts";
import { AgentError } from "../../agents/api/index.ts";
import { COMMANDS, CommandError, runCommand } from "../diagnostics/commands.ts";
import type { AgentState } from "./agent-state.ts";

export function diagnosticFunctions(agent: AgentState): api.DiagnosticFunctions {
  return {
    getDiagnosticCommands: () =>
      COMMANDS.map(({ name, description, parameters }) => ({
        name,
        description,
        options: parameters.flatMap((each) =>
          each.isPositional ? [] : [{ name: each.name, description: each.description }],
        ),
      })),

    runDiagnosticCommand(line) {
      const { vm } = agent.allow();
      try {
        return runCommand(vm, String(line), (cause) => {
          agent.requireNoCallback("a command that collects");
          agent.collect(cause, "full");
        });
      } catch (error) {
        throw error instanceof CommandError ? new AgentError("ILLEGAL_ARGUMENT", error.message) : error;
      }
    },
  };
}
