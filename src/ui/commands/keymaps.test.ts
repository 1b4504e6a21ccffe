import { expect, test } from "vitest";
import { COMMANDS } from "./commands.ts";
import { bindKeys, keyLabel } from "./keymaps.ts";

const titles = (keymap, key) =>
  bindKeys(Object.values(COMMANDS), keymap)
    .get(key)
    .map(({ title }) => title);

test("both IDEs' keys work, and the chosen one wins F9", () => {
  expect([titles("vscode", "F8"), titles("intellij", "F10")]).toEqual([["Step over"], ["Step over"]]);
  expect([titles("vscode", "F9"), titles("intellij", "F9")]).toEqual([["Toggle breakpoint"], ["Resume"]]);
});

test("a key is spelled for the platform", () => {
  const { keys } = COMMANDS.palette;
  expect([keyLabel(keys, "intellij", false), keyLabel(keys, "intellij", true)]).toEqual(["Ctrl+Shift+A", "⌘⇧A"]);
});
