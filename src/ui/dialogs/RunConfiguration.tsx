import { type ReactNode, useId } from "react";
import { app, useApp } from "../app-store.ts";
import { Field } from "../components/Field.tsx";
import { DialogForm, Modal } from "../components/Modal.tsx";
import { parseSeed, splitWords } from "../workspace/run-configuration.ts";

function save(field: (name: string) => string): void {
  splitWords(field("arguments"), "arguments");
  splitWords(field("vmOptions"), "VM options");
  app().configureRun({
    mainClass: field("mainClass").trim() || undefined,
    arguments: field("arguments"),
    vmOptions: field("vmOptions"),
    seed: parseSeed(field("seed")),
  });
}

export function RunConfiguration(): ReactNode {
  const run = useApp((state) => state.run);
  const mainClasses = useApp((state) => state.build?.result.mainClasses);
  const list = useId();
  return (
    <Modal title="Run configuration">
      <DialogForm action="Save" onSubmit={save}>
        <Field
          name="mainClass"
          label="Main class"
          help="Left empty, it is the only one, or you are asked."
          list={list}
          placeholder={mainClasses?.length === 1 ? mainClasses[0] : undefined}
          defaultValue={run.mainClass}
        />
        <datalist id={list}>
          {mainClasses?.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Field
          name="arguments"
          label="Arguments"
          help={'As in a shell: one "two words".'}
          defaultValue={run.arguments}
        />
        <Field
          name="vmOptions"
          label="VM options"
          help="As for java: -ea -Xmx64m -Dkey=value."
          defaultValue={run.vmOptions}
        />
        <Field
          name="seed"
          label="Seed"
          help="Decides when threads switch. The same seed gives the same schedule."
          inputMode="numeric"
          defaultValue={run.seed}
        />
      </DialogForm>
    </Modal>
  );
}
