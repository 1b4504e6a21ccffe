import type { UserAgent, WatchingEvent, WatchingUpdate } from "../../protocol/index.ts";
import { AGENT_TEMPLATE } from "../agents/template.ts";
import type { StoredAgent } from "../workspace/format.ts";
import { freePath } from "../workspace/paths.ts";
import { editableText } from "../workspace/text.ts";
import { mainClassOf } from "./main-class.ts";
import type { AppState, Slice } from "./state.ts";

const MAX_MESSAGES = 10_000;

type AgentEvent = Extract<WatchingEvent, { type: "agent" }>;
type Messages = NonNullable<WatchingUpdate["agentMessages"]>;

export interface AgentsSlice {
  /** The workspace's files that the user has chosen to load. */
  agents: StoredAgent[];
  /** By path, how each fared in this run. */
  agentOutcomes: ReadonlyMap<string, AgentEvent["outcome"]>;
  agentMessages: Messages;
  /** Loads it at each start, and into the running program at once. */
  loadAgent(path: string, options: string): void;
  unloadAgent(path: string): void;
  createAgent(): void;
  applyAgentOutcome(event: AgentEvent): void;
  applyAgentMessages(batch: Messages): void;
  resetAgents(): void;
}

export function userAgent({ files }: Pick<AppState, "files">, { path, options }: StoredAgent): UserAgent {
  const content = files.get(path);
  const source = content === undefined ? undefined : editableText(content);
  if (source === undefined) throw new Error(`The agent ${path} is missing, or is not UTF-8 text.`);
  return { path, source, options };
}

export const agentRefusal = (path: string, error: string): string => `The agent ${path} could not be loaded: ${error}`;

export const agentsSlice: Slice<AgentsSlice> = ({ set, get }) => {
  function forget(path: string): void {
    const agentOutcomes = new Map(get().agentOutcomes);
    agentOutcomes.delete(path);
    set({ agentOutcomes, agents: get().agents.filter((agent) => agent.path !== path) });
  }

  return {
    agents: [],
    agentOutcomes: new Map(),
    agentMessages: { dropped: 0, messages: [] },

    loadAgent(path, options) {
      const agent = userAgent(get(), { path, options });
      forget(path);
      set({ agents: [...get().agents, { path, options }] });
      get().post({ type: "attachAgent", agent });
    },

    unloadAgent(path) {
      forget(path);
      get().post({ type: "detachAgent", path });
    },

    createAgent() {
      const path = freePath("agent.ts", get().files);
      const fields: Record<string, string> = {
        NAME: path.replace(/\.ts$/, ""),
        PATTERN: `${mainClassOf(get()) ?? "Main"}*`,
      };
      get().putFiles(new Map([[path, AGENT_TEMPLATE.replace(/NAME|PATTERN/g, (field) => fields[field])]]));
      set({ edited: true });
      get().loadAgent(path, "");
      get().openFile(path, { focus: true });
    },

    applyAgentOutcome({ path, outcome }) {
      set({ agentOutcomes: new Map(get().agentOutcomes).set(path, outcome) });
      // A refusal at the start ends the run, and the dialog shows its own.
      const unseen = get().phase !== "starting" && get().dialog?.kind !== "agents";
      if ("error" in outcome && unseen) get().notify({ tone: "error", message: agentRefusal(path, outcome.error) });
    },

    applyAgentMessages({ dropped, messages }) {
      const before = get().agentMessages;
      const all = before.messages.concat(messages);
      const excess = Math.max(all.length - MAX_MESSAGES, 0);
      set({ agentMessages: { dropped: before.dropped + dropped + excess, messages: all.slice(excess) } });
    },

    resetAgents: () => set({ agentOutcomes: new Map(), agentMessages: { dropped: 0, messages: [] } }),
  };
};
