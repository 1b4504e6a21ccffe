import type { DiagnosticQueries } from "../../protocol/index.ts";
import { defineAgent } from "../api/index.ts";
import { answerRequests } from "../support/requests.ts";

/** Serves the page's prompt for diagnostic commands. */
export const diagnosticsAgent = defineAgent({
  name: "vitrine:diagnostics",
  onLoad(env) {
    answerRequests<keyof DiagnosticQueries>(env, {
      diagnosticCommands: () => env.getDiagnosticCommands().map((each) => ({ ...each, options: [...each.options] })),
      runCommand: ({ line }) => env.runDiagnosticCommand(line),
    });
  },
});
