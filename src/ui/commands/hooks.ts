import { useEffect } from "react";
import { tinykeys } from "tinykeys";
import { app, drawing, useApp } from "../app-store.ts";
import { usePreferences } from "../store/preferences.ts";
import { COMMANDS, type Command, type CommandId, execute, isEnabled } from "./commands.ts";
import { bindKeys, keyLabel, MAC } from "./keymaps.ts";

export function useCommand(id: CommandId): { title: string; shortcut?: string; enabled: boolean; run(): void } {
  const command = COMMANDS[id];
  const keymap = usePreferences((preferences) => preferences.keymap);
  return {
    title: command.title,
    shortcut: keyLabel(command.keys, keymap, MAC),
    enabled: useApp((state) => isEnabled(command, state)),
    run: () => execute(command, app()),
  };
}

export function useKeyboard(): void {
  const keymap = usePreferences((preferences) => preferences.keymap);
  useEffect(() => {
    const handler = (candidates: Command[]) => (event: KeyboardEvent) => {
      // Even a disabled command keeps its key from the browser: F5 at the wrong moment would reload the page.
      event.preventDefault();
      event.stopPropagation();
      drawing.onKey(() => {
        const command = candidates.find((candidate) => isEnabled(candidate, app()));
        if (command && !app().dialog) execute(command, app());
      });
    };
    const bindings = [...bindKeys(Object.values(COMMANDS), keymap)].map(([key, commands]) => [key, handler(commands)]);
    return tinykeys(window, Object.fromEntries(bindings), { capture: true });
  }, [keymap]);
}
