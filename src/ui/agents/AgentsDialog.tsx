import { type ReactNode, useRef } from "react";
import { useShallow } from "zustand/shallow";
import { app, useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { closeDialog, Modal } from "../components/Modal.tsx";
import { formatCount } from "../format.ts";
import { isScript } from "../workspace/paths.ts";
import "./agents.css";

export function AgentsDialog(): ReactNode {
  const paths = useApp(useShallow((state) => [...state.files.keys()].filter(isScript)));
  const open = useCommand("openFiles");
  function create(): void {
    closeDialog();
    app().createAgent();
  }
  return (
    <Modal
      title="Agents"
      variant="wide"
      description="An agent is a JavaScript or TypeScript file that watches and steers the VM. It is not sandboxed as Java is, so load only one that you trust."
    >
      {paths.length === 0 ? (
        <p className="agent tone-muted">The workspace has no .js or .ts file yet.</p>
      ) : (
        paths.map((path) => <Agent key={path} path={path} />)
      )}
      <div className="dialog-buttons">
        <button type="button" className="button" onClick={create}>
          New agent
        </button>
        <button type="button" className="button" onClick={open.run}>
          Open a file…
        </button>
        <button type="button" className="button primary push" onClick={closeDialog}>
          Done
        </button>
      </div>
    </Modal>
  );
}

function Agent({ path }: { path: string }): ReactNode {
  const agent = useApp(({ agents }) => agents.find((other) => other.path === path));
  const options = useRef<HTMLInputElement>(null);
  const load = (): unknown => app().attempt(() => app().loadAgent(path, options.current?.value ?? ""));
  return (
    <div className="agent">
      <label className="with-icon code">
        <input
          type="checkbox"
          aria-label={`Load ${path}`}
          checked={agent !== undefined}
          onChange={({ target }) => (target.checked ? load() : app().unloadAgent(path))}
        />
        {path}
      </label>
      <input
        ref={options}
        className="filter code"
        aria-label={`Options of ${path}`}
        placeholder="Options"
        defaultValue={agent?.options}
        onBlur={({ target }) => agent && agent.options !== target.value && load()}
      />
      {agent && <AgentState path={path} />}
    </div>
  );
}

function AgentState({ path }: { path: string }): ReactNode {
  const outcome = useApp(({ agentOutcomes }) => agentOutcomes.get(path));
  const { messages } = useApp((state) => state.agentMessages);
  if (!outcome) return <p className="tone-muted">Loads when the program starts.</p>;
  if ("error" in outcome) {
    return (
      <p role="alert" className="tone-error preserve">
        {outcome.error}
      </p>
    );
  }
  const own = messages.filter(({ name }) => name === outcome.name);
  return (
    <p className="tone-muted clip">
      Loaded as “{outcome.name}”.
      {own.length > 0 && ` ${formatCount(own.length, "message")} kept, the last: ${describe(own.at(-1)?.message)}`}
    </p>
  );
}

function describe(message: unknown): string {
  try {
    return JSON.stringify(message)?.slice(0, 200);
  } catch {
    return String(message); // It has a cycle or a BigInt.
  }
}
