import { app } from "../app-store.ts";
import { classOfType } from "../source/declarations.ts";
import type { Dialog } from "../store/shell.ts";
import type { ValueRow } from "./tree.ts";

export interface RowAction {
  label: string;
  /** As `KeyboardEvent.key` has it. */
  key?: string;
  run(): unknown;
}

export const classOf = ({ value }: ValueRow): string | undefined =>
  value && classOfType(value.type, app().sources.keys());

export function askForValue({ name, value, target }: ValueRow): void {
  const isLiteral =
    value?.kind === "primitive" || value?.kind === "box" || (value?.kind === "string" && !value.text.endsWith('…"'));
  const dialog: Dialog = {
    kind: "expression",
    title: `Set ${name}`,
    label: "New value",
    action: "Set",
    initial: isLiteral ? value.text : "",
    submit: (expression) => app().setVariable(target, expression),
  };
  void app().afterWarning(() => app().showDialog(dialog));
}

export const runBackToWrite = ({ target }: ValueRow): unknown =>
  "ref" in target && app().phase === "paused" && app().travel({ type: "runBackToWrite", target });

export const removeWatch = ({ name }: ValueRow): void =>
  app().setWatches(app().watches.filter((watch) => watch !== name));

function editWatch({ name }: ValueRow): void {
  const submit = (text: string): void =>
    app().setWatches(app().watches.map((watch) => (watch === name ? text : watch)));
  app().showDialog({
    kind: "expression",
    title: "Edit the watch",
    label: "Expression",
    action: "Save",
    initial: name,
    submit,
  });
}

/** What a row's menu offers, and its keys do. */
export function actionsOf(row: ValueRow): RowAction[] {
  const { name, role, value, entryKey, level, settable, raw, key } = row;
  const [className, objectId] = [classOf(row), value?.objectId];
  const isWatch = role === "watch";
  const actions: (RowAction | false | undefined)[] = [
    settable && { label: "Set value…", key: "F2", run: () => askForValue(row) },
    row.traceable && { label: "Who last wrote this?", key: "w", run: () => runBackToWrite(row) },
    isWatch && { label: "Edit the watch…", key: "F2", run: () => editWatch(row) },
    isWatch && { label: "Remove the watch", key: "Delete", run: () => removeWatch(row) },
    level === 1 &&
      (role === "local" || role === "parameter") && {
        label: "Add as a watch",
        run: () => app().setWatches([...app().watches, name]),
      },
    value?.rawChildren && {
      label: raw ? "Show its content" : "Show its raw fields",
      key: "r",
      run: () => app().toggleRaw(key),
    },
    entryKey && { label: "Inspect the key", run: () => app().inspect("key", entryKey) },
    // The panel shows why a call failed.
    objectId !== undefined &&
      value?.plain === undefined && {
        label: "Call toString()",
        run: () =>
          app()
            .callToString(name, objectId)
            .catch(() => {}),
      },
    value &&
      role !== "statics" && {
        label: "Copy the value",
        run: () => navigator.clipboard.writeText(value.plain ?? value.text),
      },
    className !== undefined && { label: "Go to its class", key: "F4", run: () => app().openDeclaration(className) },
  ];
  return actions.filter((action) => typeof action === "object");
}
