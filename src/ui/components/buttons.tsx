import type { LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import type { CommandId } from "../commands/commands.ts";
import { useCommand } from "../commands/hooks.ts";

interface ToolButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  /** The button's name, and its tooltip. */
  label: string;
  shortcut?: string;
}

/** A disabled one keeps the focus, so that stepping by Enter goes on after the program has run for a moment. */
export function ToolButton(props: ToolButtonProps): ReactNode {
  const { icon: Icon, label, shortcut, disabled, onClick, className = "", children, ...rest } = props;
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>
        <button
          type="button"
          className={`tool-button ${className}`}
          aria-label={label}
          aria-disabled={disabled}
          onClick={disabled ? undefined : onClick}
          {...rest}
        >
          <Icon aria-hidden />
          {children && <span className="clip">{children}</span>}
        </button>
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {label}
          {shortcut && <kbd>{shortcut}</kbd>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

type CommandButtonProps = { id: CommandId } & Pick<ToolButtonProps, "icon" | "className" | "children">;

export function CommandButton({ id, ...rest }: CommandButtonProps): ReactNode {
  const { title, shortcut, enabled, run } = useCommand(id);
  return <ToolButton label={title.replace("…", "")} shortcut={shortcut} disabled={!enabled} onClick={run} {...rest} />;
}

/** For a `button-row`. The command's title is its name, so its text should be a part of that. */
export function CommandTextButton({ id, children }: { id: CommandId; children: string }): ReactNode {
  const { title, enabled, run } = useCommand(id);
  return (
    <button type="button" className="button" title={title} aria-label={title} aria-disabled={!enabled} onClick={run}>
      {children}
    </button>
  );
}

/** A link inside a row. The row's own keys reach it, so it is no tab stop. */
export function RowLink({ onFollow, children }: { onFollow(): unknown; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: see above
    <span
      className="link"
      onClick={(event) => {
        event.stopPropagation();
        onFollow();
      }}
    >
      {children}
    </span>
  );
}

/** Shows under the pointer. The row's menu and keys do the same, so it is hidden from the keyboard and from readers. */
export function RowButton({
  icon: Icon,
  title,
  onClick,
}: {
  icon: LucideIcon;
  title: string;
  onClick(): unknown;
}): ReactNode {
  return (
    <span className="row-button" title={title} aria-hidden>
      <RowLink onFollow={onClick}>
        <Icon />
      </RowLink>
    </span>
  );
}
