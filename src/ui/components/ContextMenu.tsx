import { ContextMenu as Menu } from "radix-ui";
import type { ReactNode } from "react";
import type { CommandId } from "../commands/commands.ts";
import { useCommand } from "../commands/hooks.ts";

/** Outside the resizable panels, whose handles would take the clicks of a menu that covers them. */
export const menuLayer = (): Element | null => document.querySelector("main");

/** Gives `children` a menu, for the right button and the menu key. */
export function ContextMenu({ items, children }: { items: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <div className="fill">{children}</div>
      </Menu.Trigger>
      {items && (
        <Menu.Portal container={menuLayer()}>
          <Menu.Content className="menu" collisionPadding={8}>
            {items}
          </Menu.Content>
        </Menu.Portal>
      )}
    </Menu.Root>
  );
}

interface MenuItemProps {
  shortcut?: string;
  disabled?: boolean;
  onSelect(): unknown;
  children: ReactNode;
}

export function MenuItem({ shortcut, disabled, onSelect, children }: MenuItemProps): ReactNode {
  // The menu gives the focus back as it closes, and the action may want it elsewhere.
  return (
    <Menu.Item className="menu-item" disabled={disabled} onSelect={() => setTimeout(onSelect, 10)}>
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </Menu.Item>
  );
}

export function CommandMenuItem({ id }: { id: CommandId }): ReactNode {
  const { title, shortcut, enabled, run } = useCommand(id);
  return (
    <MenuItem shortcut={shortcut} disabled={!enabled} onSelect={run}>
      {title}
    </MenuItem>
  );
}

export function MenuSeparator(): ReactNode {
  return <Menu.Separator className="menu-separator" />;
}
