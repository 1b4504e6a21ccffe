import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import { SAMPLES } from "../samples/catalog.ts";
import type { PanelName } from "../shell/focus.ts";

interface PaneProps {
  name: PanelName;
  /** Stands in place of the title. */
  header?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Pane({ name, header, actions, children }: PaneProps): ReactNode {
  return (
    <section className="pane" aria-label={name} data-panel={name} tabIndex={-1}>
      <div className="pane-header">
        {header ?? <h2>{name}</h2>}
        <div className="pane-actions">{actions}</div>
      </div>
      {children}
    </section>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  /** The id of the sample that shows the panel at its best. */
  sampleId?: string;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, sampleId, children }: EmptyStateProps): ReactNode {
  const sample = useApp(({ phase, name }) =>
    phase === "idle" ? SAMPLES.find(({ id, title }) => id === sampleId && title !== name) : undefined,
  );
  return (
    <div className="empty-state">
      <Icon aria-hidden />
      <p>{children}</p>
      {sample && (
        <button type="button" className="link small" onClick={() => app().openSample(sample)}>
          Sample: {sample.title}
        </button>
      )}
    </div>
  );
}
