import { Check, ChevronDown, Settings } from "lucide-react";
import { DropdownMenu as Menu } from "radix-ui";
import type { ReactNode } from "react";
import { app, useApp } from "../app-store.ts";
import type { CommandId } from "../commands/commands.ts";
import { useCommand } from "../commands/hooks.ts";
import { menuLayer } from "../components/ContextMenu.tsx";
import { SAMPLES } from "../samples/catalog.ts";
import { inScratch } from "../share/commands.ts";
import { type Preferences, usePreferences } from "../store/preferences.ts";

/** Lets the menu close and give the focus back first, so that a dialog can take it and return it. */
const afterClosing = (action: () => unknown) => (): void => void setTimeout(action, 10);

export function WorkspaceMenu(): ReactNode {
  const scratch = useApp(inScratch);
  return (
    <DropDown label="Workspace">
      <CommandItem id="newFile" />
      <CommandItem id="openFiles" />
      <CommandItem id="openFolder" />
      <Menu.Separator className="menu-separator" />
      <CommandItem id="newWorkspace" />
      <CommandItem id="export" />
      {scratch && (
        <>
          <Menu.Separator className="menu-separator" />
          <CommandItem id="keepScratch" />
          <CommandItem id="leaveScratch" />
        </>
      )}
    </DropDown>
  );
}

export function SamplesMenu(): ReactNode {
  return (
    <DropDown label="Samples">
      <div className="menu-columns">
        {SAMPLES.map((sample) => (
          <Menu.Item
            key={sample.id}
            className="menu-item two-lines"
            onSelect={afterClosing(() => app().openSample(sample))}
          >
            {sample.title} <span className="tone-muted small">{sample.summary}</span>
          </Menu.Item>
        ))}
      </div>
    </DropDown>
  );
}

export function SettingsMenu(): ReactNode {
  return (
    <DropDown label="Settings" icon={<Settings aria-hidden />}>
      <Choice name="theme" title="Theme" options={{ system: "System", light: "Light", dark: "Dark" }} />
      <Menu.Separator className="menu-separator" />
      <Choice name="keymap" title="Keys" options={{ vscode: "VS Code", intellij: "IntelliJ" }} />
      <Menu.Separator className="menu-separator" />
      <CommandItem id="stepFilters" />
      <CommandItem id="about" />
    </DropDown>
  );
}

export function DropDown({
  label,
  icon,
  children,
}: {
  label: string;
  icon?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="tool-button" aria-label={label}>
        {icon ?? (
          <>
            {label}
            <ChevronDown aria-hidden className="tone-muted" />
          </>
        )}
      </Menu.Trigger>
      <Menu.Portal container={menuLayer()}>
        <Menu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
          {children}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

export function CommandItem({ id }: { id: CommandId }): ReactNode {
  const { title, shortcut, run } = useCommand(id);
  return (
    <Menu.Item className="menu-item" onSelect={afterClosing(run)}>
      {title}
      {shortcut && <kbd>{shortcut}</kbd>}
    </Menu.Item>
  );
}

interface ChoiceProps<Name extends "theme" | "keymap"> {
  name: Name;
  title: string;
  options: Record<Preferences[Name], string>;
}

function Choice<Name extends "theme" | "keymap">({ name, title, options }: ChoiceProps<Name>): ReactNode {
  const chosen = usePreferences((preferences) => preferences[name]);
  return (
    <Menu.RadioGroup
      aria-label={title}
      value={chosen}
      onValueChange={(value) => usePreferences.setState({ [name]: value })}
    >
      <Menu.Label className="menu-label">{title}</Menu.Label>
      {Object.entries<string>(options).map(([value, label]) => (
        <Menu.RadioItem key={value} value={value} className="menu-item">
          {label}
          <Menu.ItemIndicator className="push tone-accent">
            <Check aria-hidden />
          </Menu.ItemIndicator>
        </Menu.RadioItem>
      ))}
    </Menu.RadioGroup>
  );
}
