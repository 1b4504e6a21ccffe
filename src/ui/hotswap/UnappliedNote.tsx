import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { useApp } from "../app-store.ts";
import { useCommand } from "../commands/hooks.ts";
import { isLive } from "../store/session.ts";

/** Under a source that has been edited since the program got it. */
export function UnappliedNote(): ReactNode {
  const isDue = useApp((state) => {
    const edit = state.edits.get(state.view.active ?? "");
    return isLive(state) && edit !== undefined && !edit.before.eq(edit.after);
  });
  const { enabled, shortcut, run } = useCommand("hotSwap");
  if (!isDue) return null;
  return (
    <p className="source-note with-icon">
      <Info aria-hidden />
      {enabled ? "The program runs the code from before your edits." : "Applying your edits…"}
      {enabled && (
        <button type="button" className="link push" title={shortcut} onClick={run}>
          Apply them
        </button>
      )}
    </p>
  );
}
