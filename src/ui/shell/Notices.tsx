import { CircleAlert, Info, X } from "lucide-react";
import { Toast } from "radix-ui";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";

export function Notices(): ReactNode {
  const notices = useApp((state) => state.notices);
  return (
    <Toast.Provider label="Notice">
      {notices.map(({ id, tone, message, action }) => (
        <Toast.Root
          key={id}
          className="toast"
          duration={tone === "error" || action ? Number.POSITIVE_INFINITY : 8000}
          onOpenChange={() => app().dismissNotice(id)}
        >
          {tone === "error" ? (
            <CircleAlert aria-hidden className="tone-error" />
          ) : (
            <Info aria-hidden className="tone-accent" />
          )}
          <Toast.Description>{message}</Toast.Description>
          {action && (
            <Toast.Action className="button" altText={action.label} onClick={action.run}>
              {action.label}
            </Toast.Action>
          )}
          <Toast.Close className="tool-button" aria-label="Dismiss">
            <X aria-hidden />
          </Toast.Close>
        </Toast.Root>
      ))}
      {/* Its usual key, F8, steps. */}
      <Toast.Viewport className="toasts" label="Notices" hotkey={["altKey", "Digit0"]} />
    </Toast.Provider>
  );
}
