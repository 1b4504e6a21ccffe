import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ThreadId } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { LinkedValue } from "../variables/ValueText.tsx";

export function Deadlocks(): ReactNode {
  const cycles = useApp((state) => state.pause?.deadlocks);
  const threads = useApp((state) => state.threads);
  if (!cycles?.length) return null;
  const threadOf = (id: ThreadId) => threads.find((thread) => thread.id === id);
  const link = (id: ThreadId): ReactNode => (
    <button type="button" className="link" onClick={() => app().selectThread(id)}>
      {threadOf(id)?.name}
    </button>
  );
  return (
    <div role="alert" className="deadlocks">
      {cycles.map((cycle) => (
        <div key={cycle[0]}>
          <strong className="with-icon tone-error">
            <TriangleAlert aria-hidden />
            Deadlock of {cycle.length} threads
          </strong>
          <ol aria-label="The deadlock's cycle">
            {cycle.map((id, i) => {
              const awaited = threadOf(id)?.awaitedMonitor ?? threadOf(id)?.awaitedLock;
              return (
                <li key={id}>
                  {link(id)} <span>waits for</span> {link(cycle[(i + 1) % cycle.length])}{" "}
                  {awaited && (
                    <span className="clip">
                      to free <LinkedValue name="lock" value={awaited.object} />
                    </span>
                  )}
                </li>
              );
            })}
          </ol>
        </div>
      ))}
    </div>
  );
}
