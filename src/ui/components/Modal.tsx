import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { app } from "../app-store.ts";
import { messageOf } from "../format.ts";

interface ModalProps {
  title: string;
  description?: ReactNode;
  variant?: "palette" | "wide";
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
  /** May throw a message for the user, which keeps the dialog open. */
  onSubmit(field: (name: string) => string): void;
  extra?: ReactNode;
  children?: ReactNode;
}

export function DialogForm({ action, onSubmit, extra, children }: FormProps): ReactNode {
  const [error, setError] = useState<string>();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        try {
          onSubmit((name) => String(data.get(name) ?? ""));
          closeDialog();
        } catch (problem) {
          setError(messageOf(problem));
        }
      }}
    >
      {children}
      {error && (
        <p role="alert" className="form-error">
          {error}
        </p>
      )}
      <div className="dialog-buttons">
        {extra}
        <button type="button" className="button push" onClick={closeDialog}>
          Cancel
        </button>
        <button type="submit" className="button primary">
          {action}
        </button>
      </div>
    </form>
  );
}
