import type { ReactNode } from "react";
import { app } from "../app-store.ts";
import { Check, Field } from "../components/Field.tsx";
import { DialogForm, Modal } from "../components/Modal.tsx";

function save(field: (name: string) => string): void {
  app().setStepFilters({
    jdk: field("jdk") !== "",
    classes: field("classes")
      .split(/[\s,;]+/)
      .filter(Boolean),
  });
}

export function StepFiltersDialog(): ReactNode {
  const { jdk, classes } = app().stepFilters;
  return (
    <Modal
      title="Step filters"
      description="A step passes through filtered code, and still stops in any other code that it calls."
    >
      <DialogForm action="Save" onSubmit={save}>
        <Field
          name="classes"
          label="Classes to pass through"
          help="Such as com.google.*, Logger or *Proxy."
          defaultValue={classes.join(", ")}
        />
        <div className="checks">
          <Check name="jdk" label="Pass through the JDK" defaultChecked={jdk} />
        </div>
      </DialogForm>
    </Modal>
  );
}
