import { History } from "lucide-react";
import type { ReactNode } from "react";
import type { Moment } from "../../protocol/index.ts";
import { app, useApp } from "../app-store.ts";
import { canTravel } from "../store/recording.ts";
import "./timeline.css";

interface MomentButtonProps {
  /** Completes "Go to": "the load of Cart". */
  what: string;
  to: Moment | undefined;
  /** Stops at the program's own line that caused it. */
  inProgram?: boolean;
}

/** In a table's row, it leads to when that happened. It is there only where the recording holds that moment. */
export function MomentButton({ what, to, inProgram = false }: MomentButtonProps): ReactNode {
  const start = useApp((state) => (canTravel(state) ? state.recording?.startTicks : undefined));
  if (!to || start === undefined || to.ticks < start) return null;
  const label = `Go to ${what}`;
  return (
    <button
      type="button"
      className="moment-button"
      aria-label={label}
      title={label}
      onClick={() => app().goTo(to, { inProgram })}
    >
      <History aria-hidden />
    </button>
  );
}
