import { type Agent, EVENT_CAPABILITIES, type EventName } from "../api/index.ts";
import { RECORDS } from "./records.ts";
import { makeRequests } from "./requests.ts";
import { parseTraceSettings } from "./settings.ts";

/** `-agentlib:trace`: one JSON object a line for each event. */
export const traceAgent: Agent = {
  name: "trace",
  onLoad(env, options) {
    const settings = parseTraceSettings(options);
    const file = settings.file === undefined ? undefined : env.createFile(settings.file);
    const write = (line: string): void => (file ? file.write(`${line}\n`) : env.log(line));
    const trace = <Name extends EventName>(name: Name): void => {
      const capability = EVENT_CAPABILITIES[name];
      if (capability) env.addCapabilities({ [capability]: true });
      const record = RECORDS[name];
      env.on(name, (event) => write(JSON.stringify({ event: name, ...record(event) })), { classes: settings.include });
    };
    env.addCapabilities({ canGenerateAllClassHookEvents: true });
    for (const name of settings.events) trace(name);
    makeRequests(env, settings);
  },
};
