import { LoaderCircle } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { app } from "../app-store.ts";
import { messageOf } from "../format.ts";

interface ModalProps {
  title: string;
  description?: ReactNode;
  variant?: "palette" | "medium" | "wide";
  children: ReactNode;
}

export const closeDialog = (): void => app().showDialog(undefined);

export function Modal({ title, description, variant, children }: ModalProps): ReactNode {
  // Dialogs open from keys and menus, so there is no trigger for the focus to go back to.
  const [opener] = useState(document.activeElement);
  const restoreFocus = (event: Event): void => {
    event.preventDefault();
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className={`dialog ${variant ?? ""}`}
          onCloseAutoFocus={restoreFocus}
          {...(description ? {} : { "aria-describedby": undefined })}
        >
          <Dialog.Title className={variant === "palette" ? "visually-hidden" : undefined}>{title}</Dialog.Title>
          {description && <Dialog.Description className="dialog-description">{description}</Dialog.Description>}
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface FormProps {
  action: string;
  /** May throw or reject with a message for the user, which keeps the dialog open. */
  onSubmit(field: (name: string) => string): unknown;
  extra?: ReactNode;
  children?: ReactNode;
}

export function DialogForm({ action, onSubmit, extra, children }: FormProps): ReactNode {
  const [error, setError] = useState<string>();
  const [busy, setBusy] = useState(false);
  return (
    <form
      onSubmit={async (event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const { dialog } = app();
        if (busy) return;
        try {
          const outcome = onSubmit((name) => String(data.get(name) ?? ""));
          if (outcome instanceof Promise) {
            setBusy(true);
            await outcome;
          }
          if (app().dialog === dialog) closeDialog();
        } catch (problem) {
          setError(messageOf(problem));
          setBusy(false);
        }
      }}
    >
      {children}
      {error && (
        <p role="alert" className="form-error preserve">
          {error}
        </p>
      )}
      <div className="dialog-buttons">
        {extra}
        <button type="button" className="button push" onClick={closeDialog}>
          Cancel
        </button>
        <button type="submit" className="button primary" aria-busy={busy}>
          {busy && <LoaderCircle aria-hidden />}
          {action}
        </button>
      </div>
    </form>
  );
}
