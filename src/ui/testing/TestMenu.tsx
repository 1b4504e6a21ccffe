import { Bug, Gauge, type LucideIcon, Play, Shuffle } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import type { ReactNode } from "react";
import { app } from "../app-store.ts";
import { MenuItem, menuLayer } from "../components/ContextMenu.tsx";
import type { TestTarget } from "./discovery.ts";
import { useTestMenu } from "./test-menu.ts";
import "./testing.css";

const ACTIONS: { verb: string; icon: LucideIcon; start(selectors: string[]): unknown }[] = [
  { verb: "Run", icon: Play, start: (selectors) => app().startTests("run", selectors) },
  { verb: "Debug", icon: Bug, start: (selectors) => app().startTests("debug", selectors) },
  { verb: "Profile", icon: Gauge, start: (selectors) => app().startTests("profile", selectors) },
  { verb: "Find a failing schedule in", icon: Shuffle, start: (tests) => app().startSearch({ tests }) },
];

/** Opens beside the gutter's mark that was clicked. */
export function TestMenu(): ReactNode {
  const open = useTestMenu((state) => state.open);
  if (!open) return null;
  const { target, anchor } = open;
  const { left, top, width, height } = anchor;
  return (
    <Menu.Root open modal={false} onOpenChange={() => useTestMenu.setState({ open: undefined })}>
      <Menu.Trigger aria-label={target.name} tabIndex={-1} style={{ position: "fixed", left, top, width, height }} />
      <Menu.Portal container={menuLayer()}>
        <Menu.Content className="menu" align="start" collisionPadding={8}>
          {ACTIONS.map(({ verb, icon: Icon, start }) => (
            <Menu.Item key={verb} className="menu-item" onSelect={() => app().attempt(() => start(target.selectors))}>
              <span className="with-icon">
                <Icon aria-hidden className="tone-muted" />
                {verb} {target.name}
              </span>
            </Menu.Item>
          ))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

/** The same, for the menu of a right click. */
export function TestItems({ name, selectors }: Pick<TestTarget, "name" | "selectors">): ReactNode {
  return ACTIONS.map(({ verb, start }) => (
    <MenuItem key={verb} onSelect={() => app().attempt(() => start(selectors))}>
      {verb} {name}
    </MenuItem>
  ));
}
