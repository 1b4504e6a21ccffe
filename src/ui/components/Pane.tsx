import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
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

export function EmptyState({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <div className="empty-state">
      <Icon aria-hidden />
      <p>{children}</p>
    </div>
  );
}
